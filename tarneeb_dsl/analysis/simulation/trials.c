/* Plays and counts trials, as reference.py does on the interpreter. */

#include "engines/kernels/kernel.h"

CONSTANTS(WITH_ADVICE, ROLE_COUNT, MEASURE_COUNT, MOST_KEYS, KEY_SLOTS, LONGEST_MATCH);

/* The number of each counter, or of the first in its family. */
CONSTANTS(TRIALS, DEALS, VOID_DEALS, FINISHED, LENGTH, POINTS, POSITION_POINTS, WINS,
          POSITION_WINS, FINAL_SCORE, LASTING, ROLES, MEASURES);
TABLE(int32_t, COUNTER_OF_ACTION);

/* By instruction, for those that score. */
TABLE(int32_t, FIRST_CASE);
TABLE(int32_t, FIRST_ADJUSTMENT);

/* Each role, and then each measure, has three functions. One with no `by` gives NO_KEY for it. */
enum { WHEN, VALUE, BY, FUNCTIONS_OF_A_FIGURE };
#define NO_KEY INT64_MIN

/* To the compiler this is not a Value, so it knows that counting leaves the state as it was. */
typedef long long Count;

typedef struct { Value measure, key, times, sum; } Keyed;
typedef struct {
    Chance chance[MOST_SEATS];
    Mask advised_seats;
    Count *counts;
    Keyed *keyed;
    int used;
    int32_t *key_tables; /* for each measure: a hash table of places in `keyed`, then its size */
} Tally;

/* One key too many is kept, so that the caller sees that there are too many. */
LOCAL void count_keyed(Tally *c, int measure, Value key, Value amount) {
    int32_t *where = c->key_tables + measure * (KEY_SLOTS + 1), *keys = where + KEY_SLOTS;
    const int wrap = KEY_SLOTS - 1;
    int at = (int)(key & wrap);
    while (where[at] && c->keyed[where[at] - 1].key != key) at = (at + 1) & wrap;
    if (RARELY(!where[at])) {
        if (*keys > MOST_KEYS) return;
        ++*keys;
        c->keyed[c->used] = (Keyed){measure, key, 0, 0};
        where[at] = ++c->used;
    }
    c->keyed[where[at] - 1].times++;
    c->keyed[where[at] - 1].sum += amount;
}

INLINE int bot_choice(Tally *c, State *s, const Actions *open) {
    Value seat = s->slot[PLAYER];
    int is_advised = WITH_ADVICE && c->advised_seats >> seat & 1;
    int action = is_advised ? advised_action(&c->chance[seat], s, open) : random_action(&c->chance[seat], open);
    if (!is_advised || action >= 0) c->counts[COUNTER_OF_ACTION[action]]++;
    return action;
}

INLINE void count_scoring(Tally *c, State *s, int at, const Value *values, int n) {
    (void)s, (void)n;
    c->counts[FIRST_CASE[at] + values[1]]++;
    for (Mask left = (Mask)values[4]; left; left &= left - 1) c->counts[FIRST_ADJUSTMENT[at] + lowest(left)]++;
}

RUNNER(play_on, choose=bot_choice, scored=count_scoring);

INLINE int has_seat_of(Value seats, int team) {
    Value own = 0;
    for (int seat = team; seat < SEATS; seat += TEAMS) own |= (Value)1 << seat;
    return (seats & own) != 0;
}

INLINE int position_of(int team, Value dealer) { return (int)((unsigned)(team + SEATS - dealer) % (unsigned)TEAMS); }

/* A function that has failed gives nothing that may be used. */
#define PROBE(variable, figure, part) \
    Value variable = evaluate(s, FUNCTIONS_OF_A_FIGURE * (figure) + (part), 0, 0); \
    if (RARELY(s->fault)) return FAULT

INLINE int count_roles(State *s, Tally *c, const Value *points) {
    UNROLLED for (int role = 0; role < ROLE_COUNT; role++) {
        PROBE(applies, role, WHEN);
        if (!applies) continue;
        PROBE(seats, role, VALUE);
        for (int team = 0; seats && team < TEAMS; team++) {
            Count *side = &c->counts[ROLES + 4 * role + 2 * !has_seat_of(seats, team)];
            side[0]++;
            side[1] += points[team];
        }
    }
    return DONE;
}

INLINE int count_measures(State *s, Tally *c) {
    UNROLLED for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        PROBE(applies, ROLE_COUNT + measure, WHEN);
        if (!applies) continue;
        PROBE(amount, ROLE_COUNT + measure, VALUE);
        c->counts[MEASURES + 2 * measure]++;
        c->counts[MEASURES + 2 * measure + 1] += amount;
        PROBE(key, ROLE_COUNT + measure, BY);
        if (key != NO_KEY) count_keyed(c, measure, key, amount);
    }
    return DONE;
}

/* Gives DEAL_OVER, MATCH_OVER or FAULT. */
LOCAL int count_deal(State *s, Tally *c, uint64_t seed) {
    if (play_on(s, c, GO_ON) == FAULT) return FAULT;
    Value dealer = s->slot[DEALER], points[MOST_SEATS];
    for (int team = 0; team < TEAMS; team++) points[team] = -s->slot[SCORE + team];
    deal_cards(s, seed);
    int stop = (int)play_on(s, c, GO_ON);
    if (stop == FAULT) return FAULT;
    for (int team = 0; team < TEAMS; team++) {
        points[team] += s->slot[SCORE + team];
        c->counts[POINTS + team] += points[team];
        c->counts[POSITION_POINTS + position_of(team, dealer)] += points[team];
    }
    c->counts[DEALS]++;
    if (s->slot[DEAL_IS_VOID]) c->counts[VOID_DEALS]++;
    else if (count_roles(s, c, points) == FAULT) return FAULT;
    return count_measures(s, c) == FAULT ? FAULT : stop;
}

LOCAL int count_match(State *s, Tally *c, uint64_t seed, Value max_deals) {
    if (draw_places(s, seed) == FAULT) return FAULT;
    Value first_dealer = s->slot[DEALER], deals = 0;
    int stop = DEAL_OVER;
    for (; stop == DEAL_OVER && deals < max_deals; deals++) stop = count_deal(s, c, seed);
    if (stop != MATCH_OVER) return stop;
    c->counts[FINISHED]++;
    c->counts[LENGTH] += deals;
    c->counts[LASTING + op_min(deals, LONGEST_MATCH) - 1]++;
    for (int team = 0; team < TEAMS; team++) {
        int has_won = has_seat_of(s->slot[WINNING_SEATS], team);
        c->counts[WINS + team] += has_won;
        c->counts[POSITION_WINS + position_of(team, first_dealer)] += has_won;
        c->counts[FINAL_SCORE + team] += s->slot[SCORE + team];
    }
    return stop;
}

/* Gives how many of `keyed` it filled. A fault ends it early, and then it gives -1.
 * With `max_deals` 0, a trial is one deal. `counts` and `key_tables` start as zeros. */
EXPORT int count_trials(Mask seed, Value first, Value trials, Value max_deals, Mask advised_seats, Count *counts, Keyed *keyed, int32_t *key_tables) {
    Tally tally = {.advised_seats = advised_seats, .counts = counts, .keyed = keyed, .key_tables = key_tables};
    NEW_STATE(s);
    for (Value trial = first; trial < first + trials; trial++) {
        uint64_t own = chance_of(seed, (uint64_t)trial);
        for (int seat = 0; seat < SEATS; seat++) tally.chance[seat] = chance_of2(own, FOR_BOT, (uint64_t)seat);
        if (!max_deals) start(s, (int)(trial % SEATS));
        if ((max_deals ? count_match(s, &tally, own, max_deals) : count_deal(s, &tally, own)) == FAULT) return -1;
    }
    counts[TRIALS] = trials;
    return tally.used;
}
