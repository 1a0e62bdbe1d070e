/* Episodes on a fast engine: one at a time for fast_episodes.py, and many for batches.py. */

#include "engines/kernels/kernel.h"
#include "engines/kernels/seeds.h"
#include "agents/observing.h"

TABLE(int32_t, ACTION_AT); /* the action at each place in the mask */

/* Wherever a function gives the seat to move, it may give one of these instead. */
enum { FINISHED = -1, ILLEGAL = -2, FAULTED = -3, NEEDS_CARDS = -4 };

/* A position is a State and then a Memory. After an Episode come its legal actions, its position,
 * and the position in which the last whole deal ended. */
typedef struct {
    Value status, is_over, has_moved, has_decided;
    Value fixed_deals, last_deal; /* A last deal of 0 stands for that of the first decision. */
    Value first_scores[MOST_SEATS];
    Seed seed;
    Chance later_seeds;
} Episode;

#define POSITION_BYTES (STATE_BYTES + MEMORY_BYTES)
#define EPISODE_BYTES (sizeof(Episode) + ACTIONS_BYTES + 2 * POSITION_BYTES)

INLINE Actions *open_in(const Episode *e) { return (Actions *)(e + 1); }
INLINE State *state_of(const Episode *e) { return (State *)((uintptr_t)open_in(e) + ACTIONS_BYTES); }
INLINE Memory *memory_of(const Episode *e) { return (Memory *)((uintptr_t)state_of(e) + STATE_BYTES); }
INLINE void *last_deal_of(const Episode *e) { return (void *)((uintptr_t)state_of(e) + POSITION_BYTES); }
INLINE Episode *episode_at(const void *all, int n) { return (Episode *)((uintptr_t)all + (size_t)n * EPISODE_BYTES); }

RUNNER(advance, began=forget, moved=remember_move, put=remember_put, shown=remember_show);

LOCAL void note_first_decision(Episode *e) {
    State *s = state_of(e);
    e->has_decided = 1;
    if (!e->last_deal) e->last_deal = s->slot[DEAL_NUMBER];
    for (int team = 0; team < TEAMS; team++) e->first_scores[team] = s->slot[SCORE + team];
}

/* An episode that has ended shows its last deal as that ended, and not the next. */
LOCAL int run_to_decision(Episode *e, int action) {
    State *s = state_of(e);
    for (int stops = 0; stops < 2 * LOOP_ROUNDS; stops++, action = GO_ON) {
        Value stop = advance(s, memory_of(e), action);
        if (stop == FAULT) break;
        if (stop == CARDS && s->slot[DEAL_NUMBER] <= e->fixed_deals) return NEEDS_CARDS;
        if (stop == CARDS) deal_cards_from(s, &e->seed);
        if (stop == DEAL_OVER) __builtin_memcpy(last_deal_of(e), s, POSITION_BYTES);
        if (stop != ASK && stop != MATCH_OVER) continue;
        if (!e->has_decided) note_first_decision(e);
        if ((e->is_over = stop == MATCH_OVER)) return FINISHED;
        if (legal(s, open_in(e))) break;
        if (s->slot[DEAL_NUMBER] <= e->last_deal || !e->has_moved) return (int)s->slot[PLAYER];
        __builtin_memcpy(s, last_deal_of(e), POSITION_BYTES);
        return FINISHED;
    }
    return FAULTED;
}

LOCAL int go_on(Episode *e, int action) { return (int)(e->status = run_to_decision(e, action)); }

LOCAL int begin(Episode *e, Value fixed_deals, Value last_deal) {
    e->is_over = e->has_moved = e->has_decided = 0;
    e->fixed_deals = fixed_deals;
    e->last_deal = last_deal;
    return go_on(e, GO_ON);
}

INLINE int is_legal(const Episode *e, Value index) {
    return e->status >= 0 && (Mask)index < (Mask)MOVES && has_action(open_in(e), ACTION_AT[index]);
}

EXPORT Value episode_bytes(void) { return (Value)EPISODE_BYTES; }

EXPORT int episode_start(Episode *e, Mask seed, const uint8_t *key, int has_key, int dealer, const Value *scores, Value fixed_deals, Value last_deal) {
    e->seed = seed_of(seed, has_key ? key : NULL);
    start(state_of(e), dealer);
    for (int team = 0; team < TEAMS; team++) state_of(e)->slot[SCORE + team] = scores[team];
    return begin(e, fixed_deals, last_deal);
}

/* Answers NEEDS_CARDS. */
EXPORT int episode_lay_out(Episode *e, const uint8_t *order) {
    lay_out(state_of(e), order);
    return go_on(e, GO_ON);
}

EXPORT int episode_act(Episode *e, Value index) {
    if (!is_legal(e, index)) return ILLEGAL;
    e->has_moved = 1;
    return go_on(e, ACTION_AT[index]);
}

EXPORT int episode_observe(const Episode *e, float *observation, uint8_t *mask, int viewer) {
    write_observation(state_of(e), memory_of(e), viewer, observation);
    write_mask(e->status == viewer ? open_in(e) : NULL, mask);
    return 0;
}

EXPORT Value episode_slot(const Episode *e, int slot) { return state_of(e)->slot[slot]; }

/* Writes the winning seats and what each team has gained. It gives whether the match is over. */
EXPORT int episode_outcome(const Episode *e, Value *out) {
    out[0] = state_of(e)->slot[WINNING_SEATS];
    for (int team = 0; team < TEAMS; team++) out[1 + team] = state_of(e)->slot[SCORE + team] - e->first_scores[team];
    return (int)e->is_over;
}

/* ---- Batches. Each function gives the number of the game that it stopped at, or -1 if none. */

LOCAL int begin_from_seed(Episode *e, uint64_t seed, Value last_deal) {
    e->seed = seed_of(seed, NULL);
    return draw_places(state_of(e), seed) == FAULT ? (int)(e->status = FAULTED) : begin(e, 0, last_deal);
}

/* It passes over matches that end before anyone moves, and gives whether a seat is to move. */
LOCAL int begin_next_if_finished(Episode *e, Value last_deal) {
    for (int tries = 0; e->status == FINISHED && tries < LOOP_ROUNDS; tries++)
        begin_from_seed(e, word(&e->later_seeds) >> 32, last_deal);
    return e->status >= 0;
}

LOCAL void write_row(const Episode *e, int n, float *observations, uint8_t *masks, Value *seats) {
    size_t features = (size_t)((const Viewer *)VIEWERS)->features;
    seats[n] = e->status;
    episode_observe(e, observations + (size_t)n * features, masks + (size_t)n * (size_t)MOVES, (int)e->status);
}

EXPORT int batch_reset(void *all, int size, Mask seed, Value last_deal, float *observations, uint8_t *masks, Value *seats) {
    for (int n = 0; n < size; n++) {
        Episode *e = episode_at(all, n);
        uint64_t own = seed + (Mask)n;
        begin_from_seed(e, own, last_deal);
        e->later_seeds = word(&own);
        if (!begin_next_if_finished(e, last_deal)) return n;
        write_row(e, n, observations, masks, seats);
    }
    return -1;
}

/* If an action is illegal, no game moves. It gives SOME_ARE_DONE for -1 if an episode ended, and
 * writes `outcomes` only for those that did. */
enum { SOME_ARE_DONE = -2 };

EXPORT int batch_step(void *all, const Value *indexes, uint8_t *masks, Value *seats, Value *outcomes, uint8_t *done, float *observations, int size, Value last_deal) {
    int result = -1;
    for (int n = 0; n < size; n++)
        if (!is_legal(episode_at(all, n), indexes[n])) return n;
    for (int n = 0; n < size; n++) {
        Episode *e = episode_at(all, n);
        if ((done[n] = episode_act(e, indexes[n]) == FINISHED)) {
            episode_outcome(e, outcomes + n * (1 + TEAMS));
            result = SOME_ARE_DONE;
        }
        if (!begin_next_if_finished(e, last_deal)) return n;
        write_row(e, n, observations, masks, seats);
    }
    return result;
}

/* For a game that a batch stopped at: its state, whose `fault` says what went wrong, and its status. */
EXPORT int batch_inspect(const void *all, int n, State *out) {
    copy_state(out, state_of(episode_at(all, n)));
    return (int)episode_at(all, n)->status;
}
