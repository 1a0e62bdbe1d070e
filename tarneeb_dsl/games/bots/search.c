/* The search bot's inner loops. A world is a renaming of the cards of one confirmed sample. */

#include "engines/kernels/kernel.h"

CONSTANTS(DOUBT, TRIES, MOST_MOVES);

enum { PLAIN, NAMES_A_SECRET_CARD, TELLS_OF_THE_HAND };
enum { UNSEEN, SEEN };

/* The sample: `made` actions of these `kinds` from `start`, with the cards in this `order`.
 * `loose` cards may take the name of any card that `fits` them. `sight` is by slot. */
typedef struct {
    const State *start;
    const uint8_t *order, *loose, *kinds, *sight;
    const Mask *fits;
    const int32_t *actions;
    int seat, made, loose_count;
} Deal;

/* Replaying a world. Its mark sums up all that the seat would have seen of it. */

typedef struct {
    const Deal *deal;
    const uint8_t *name;
    int made, surprises;
    uint64_t mark;
} Retrace;

INLINE void notice(Retrace *c, uint64_t value) {
    Chance mixed = c->mark ^ value;
    c->mark = word(&mixed);
}

INLINE int repeat(Retrace *c, State *s, const Actions *open) {
    if (c->made == c->deal->made) return -1;
    int action = c->deal->actions[c->made], kind = c->deal->kinds[c->made++];
    if (kind == NAMES_A_SECRET_CARD) action = action / 64 * 64 + c->name[action % 64];
    if (!has_action(open, action)) {
        c->made = -1;
        return -1;
    }
    if (kind == TELLS_OF_THE_HAND) {
        NEW_ACTIONS(best);
        if (!advised(s, open, best)) c->surprises += !has_action(best, action);
    }
    notice(c, s->slot[PC] * SEATS + s->slot[PLAYER]);
    return s->fault ? -1 : action;
}

INLINE void notice_emit(Retrace *c, State *s, int at, const Value *values, int number) {
    notice(c, at);
    for (int n = 0; n < number; n++) notice(c, values[n]);
}

INLINE void notice_put(Retrace *c, State *s, int at, Mask cards, int from, int to) {
    notice(c, ((uint64_t)at * SLOTS + from) * SLOTS + to);
    notice(c, c->deal->sight[from] == SEEN || c->deal->sight[to] == SEEN ? cards : (Mask)count(cards));
}

INLINE void notice_dealt(Retrace *c, State *s, int at, int seat, const Value *cards, int number) {
    notice(c, ((uint64_t)at * SEATS + seat) * 65 + number);
    for (int n = 0; seat == c->deal->seat && n < number; n++) notice(c, cards[n]);
}

INLINE void notice_shown(Retrace *c, State *s, int at, Mask cards, int place) {
    notice(c, (uint64_t)at * SLOTS + place);
    notice(c, cards);
}

RUNNER(retrace, choose=repeat, emit=notice_emit, put=notice_put, dealt=notice_dealt, shown=notice_shown);

typedef struct {
    uint8_t name[64];
    int surprises;
    uint64_t mark;
    State *state;
} World;

/* Whether every move so far is legal in the world. */
static int replay(const Deal *deal, World *world) {
    uint8_t order[64];
    for (int n = 0; n < DECK_SIZE; n++) order[n] = world->name[deal->order[n]];
    copy_state(world->state, deal->start);
    lay_out(world->state, order);
    Retrace c = {deal, world->name, 0, 0, 0};
    if (retrace(world->state, &c, GO_ON) != ASK || c.made != deal->made) return 0;
    for (int n = 0; n < SLOTS; n++)
        if (deal->sight[n] == SEEN) notice(&c, world->state->slot[n]);
    world->mark = c.mark;
    world->surprises = c.surprises;
    return 1;
}

/* Swaps two cards, or turns three, so many times, wherever they fit. */
static void stir(const Deal *deal, uint8_t *name, int rounds, Chance *chance) {
    const Mask *fits = deal->fits;
    while (rounds--) {
        uint64_t bits = word(chance);
        int a = deal->loose[(bits & 0xFFFF) * deal->loose_count >> 16];
        int b = deal->loose[(bits >> 16 & 0xFFFF) * deal->loose_count >> 16];
        int c = bits >> 63 ? deal->loose[(bits >> 32 & 0xFFFF) * deal->loose_count >> 16] : a;
        uint8_t of_a = name[a], of_b = name[b], of_c = name[c];
        if (a == c || b == c) {
            if (fits[a] >> of_b & fits[b] >> of_a & 1) name[a] = of_b, name[b] = of_a;
        } else if (a != b && fits[a] >> of_b & fits[b] >> of_c & fits[c] >> of_a & 1) {
            name[a] = of_b, name[b] = of_c, name[c] = of_a;
        }
    }
}

/* Walks on to another world that the seat cannot tell from this one. A world in which a call
   went against the advice is so much the less likely. Strides shorten while they are refused. */
static void wander(const Deal *deal, World *world, World *next, int *stride, Chance *chance) {
    int far = 4 * deal->loose_count, gone = 0;
    for (int tries = 0; tries < TRIES && gone < far; tries++) {
        for (int n = 0; n < 64; n++) next->name[n] = world->name[n];
        stir(deal, next->name, *stride, chance);
        int taken = replay(deal, next) && next->mark == world->mark;
        for (int n = world->surprises; taken && n < next->surprises; n++)
            taken = below(chance, (uint32_t)DOUBT) == 0;
        if (taken) {
            World left = *world;
            *world = *next;
            *next = left;
            gone += *stride;
            *stride = *stride * 2 < far ? *stride * 2 : far;
        } else {
            *stride -= *stride / 2;
        }
    }
}

/* Playing a world out. */

typedef struct {
    Chance chance;
    int moves_left;
} Playout;

INLINE int follow_advice(Playout *c, State *s, const Actions *open) {
    return c->moves_left-- ? advised_action(&c->chance, s, open) : -1;
}

RUNNER(play_out, choose=follow_advice);

/* Plays each choice out in so many worlds, with the same luck, and writes down for each playout
   what it brought the seat and whether it won (1) or lost (-1) the match. Returns the number of
   worlds written, which leaves out any in which the rules failed. */
EXPORT int explore(const State *start, const uint8_t *order, const uint8_t *loose, int loose_count,
                   const Mask *fits, const int32_t *actions, const uint8_t *kinds, int made,
                   int seat, const uint8_t *sight, const double *weights,
                   uint8_t *name, Mask seed, const int32_t *choices, int choice_count, int worlds,
                   double *points, int32_t *wins) {
    const Deal *deal = &(Deal){start, order, loose, kinds, sight, fits, actions, seat, made, loose_count};
    Chance chance = seed;
    NEW_STATE(one);
    NEW_STATE(other);
    World world = {.state = one}, next = {.state = other};
    for (int n = 0; n < 64; n++) world.name[n] = name[n];
    if (!replay(deal, &world)) return 0;
    int written = 0, stride = 4 * deal->loose_count;
    while (worlds--) {
        wander(deal, &world, &next, &stride, &chance);
        uint64_t luck = word(&chance);
        int n = 0;
        for (; n < choice_count; n++) {
            State *s = next.state;
            copy_state(s, world.state);
            Playout c = {luck, MOST_MOVES};
            if (play_out(s, &c, choices[n]) == FAULT) break;
            double gain = 0;
            for (int team = 0; team < TEAMS; team++) {
                int total = SCORE + team;
                gain += weights[team] * (s->slot[total] - world.state->slot[total]);
            }
            Mask winners = s->slot[WINNING_SEATS];
            points[written * choice_count + n] = gain;
            wins[written * choice_count + n] = !winners ? 0 : winners >> deal->seat & 1 ? 1 : -1;
        }
        written += n == choice_count;
    }
    for (int n = 0; n < 64; n++) name[n] = world.name[n];
    return written;
}
