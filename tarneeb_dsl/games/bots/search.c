/* The search bot's inner loops: sampling worlds, and playing moves out in them by the advice. */

#include "engines/kernels/kernel.h"
#include "games/bots/worlds.h"
#include "games/bots/equivalence.h"

/* The rules' `future_value`, if they have one, is the only function that `evaluate` knows. */
CONSTANTS(HAS_UNADVISED_MOVES, HAS_FUTURE_VALUE);
/* By lane: whether no advice speaks of its move. */
TABLE(uint8_t, IS_UNADVISED);

enum { MOST_MOVES = 5000 };

/* If `awaits_reply`, it stops where a seat other than `seat` could make an unadvised move. */
typedef struct {
    Chance chance;
    int moves_left, seat, awaits_reply, reply;
} Playout;

/* One of the open actions that have no advice, or -1. */
LOCAL int unadvised_action(Chance *chance, const Actions *open) {
    NEW_ACTIONS(unadvised);
    for (int lane = 0; lane < LANES; lane++) unadvised->lane[lane] = IS_UNADVISED[lane] ? open->lane[lane] : 0;
    return count_actions(unadvised) ? random_action(chance, unadvised) : -1;
}

INLINE int follow_advice(Playout *c, State *s, const Actions *open) {
    if (HAS_UNADVISED_MOVES && c->awaits_reply && s->slot[PLAYER] != c->seat && count_actions(open) > 1) {
        c->reply = unadvised_action(&c->chance, open);
        if (c->reply >= 0) return -1;
    }
    return c->moves_left-- ? advised_action(&c->chance, s, open) : -1;
}

RUNNER(run_by_advice, choose=follow_advice);

/* What the scores are worth to a seat. `weights` has a row of teams for each seat. */
LOCAL double standing(const State *s, const double *weights, int seat) {
    double total = 0;
    for (int team = 0; team < TEAMS; team++) total += weights[seat * TEAMS + team] * s->slot[SCORE + team];
    return total;
}

/* The points that a seat can expect of later deals. It may set s->fault. */
LOCAL double future_points(State *s, const double *weights, int seat) {
    double hundredths = 0;
    if (HAS_FUTURE_VALUE && !s->slot[WINNING_SEATS])
        for (int team = 0; team < TEAMS; team++) hundredths += weights[seat * TEAMS + team] * evaluate(s, 0, team, 0);
    return hundredths / 100;
}

/* Makes an action and plays on to the end of the deal. It gives 0 unless the rules fail.
   The advice cannot say when others would make a move that it does not know. So in half the
   playouts, the first seat that could make one tries both ways and takes the better. */
LOCAL int play_to_the_end(State *s, int action, const double *weights, uint64_t luck) {
    Playout c = {luck, MOST_MOVES, (int)s->slot[PLAYER], luck & 1, -1};
    if (run_by_advice(s, &c, action) == FAULT) return FAULT;
    if (!HAS_UNADVISED_MOVES || c.reply < 0) return 0;
    int replier = (int)s->slot[PLAYER];
    NEW_STATE(replied);
    copy_state(replied, s);
    c.awaits_reply = 0;
    Playout twin = c;
    NEW_ACTIONS(open);
    if (legal(s, open)) return FAULT;
    int usual = advised_action(&c.chance, s, open);
    if (usual < 0 || run_by_advice(s, &c, usual) == FAULT || run_by_advice(replied, &twin, c.reply) == FAULT) return FAULT;
    if (standing(replied, weights, replier) > standing(s, weights, replier)) copy_state(s, replied);
    return 0;
}

/* Writes what the advice makes of each choice, and gives 0 unless the advice faults. */
EXPORT int worths(const State *state, const int32_t *choices, int choice_count, Value *out) {
    NEW_STATE(s);
    copy_state(s, state);
    for (int n = 0; n < choice_count; n++) out[n] = worth(s, choices[n]);
    return s->fault != 0;
}

/* Plays each choice out in each world, with the same luck. For each playout it writes down what it
   brought the seat to move, now and in later deals, and whether it won (1) or lost (-1) the match.
   Returns the number of worlds written, which leaves out any in which the rules failed. */
EXPORT int play_out(const State *states, int worlds, const int32_t *choices, int choice_count,
                    const double *weights, Mask seed, double *points, double *later, int32_t *wins) {
    Chance chance = seed;
    NEW_STATE(s);
    int written = 0;
    for (int world = 0; world < worlds; world++) {
        const State *start = state_at(states, world);
        int seat = (int)start->slot[PLAYER], n = 0;
        uint64_t luck = word(&chance);
        copy_state(s, start);
        double later_at_start = future_points(s, weights, seat);
        for (; n < choice_count; n++) {
            copy_state(s, start);
            if (play_to_the_end(s, choices[n], weights, luck)) break;
            double gain = 0;
            for (int team = 0; team < TEAMS; team++)
                gain += weights[seat * TEAMS + team] * (s->slot[SCORE + team] - start->slot[SCORE + team]);
            Mask winners = s->slot[WINNING_SEATS];
            points[written * choice_count + n] = gain;
            later[written * choice_count + n] = future_points(s, weights, seat) - later_at_start;
            if (s->fault) break;
            wins[written * choice_count + n] = !winners ? 0 : winners >> seat & 1 ? 1 : -1;
        }
        written += n == choice_count;
    }
    return written;
}
