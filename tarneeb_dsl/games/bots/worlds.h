/* A random walk through the worlds that a seat cannot tell apart, which favours those in which the
 * others' moves make sense. A world is a renaming of the cards of one confirmed sample. */

enum { PLAIN, NAMES_A_SECRET_CARD, OPEN_CALL, OPEN_CARD };
enum { UNSEEN, SEEN };

/* The sample: `made` actions of these `kinds` from `start`, with the cards in this `order`.
 * `loose` cards may take the name of any card that `fits` them. `sight` is by slot. */
typedef struct {
    const State *start;
    const uint8_t *order, *loose, *kinds, *sight;
    const Mask *fits;
    const int32_t *actions;
    int seat, made, loose_count, is_long_walk;
} Deal;

/* How likely a seat's moves are. A player follows the advice or strays from it, and is either a
 * careful one or a careless one, so little is read into the moves of one who keeps straying.
 * A short walk trusts the advice less, or it would linger in the first few worlds that fit well. */

typedef struct { double if_careful, if_careless; } Likelihood;

INLINE double careful_share(const Deal *deal) { return deal->is_long_walk ? 0.9 : 0.5; }
INLINE double careful_straying(const Deal *deal) { return deal->is_long_walk ? 0.35 : 0.5; }
#define CARELESS_STRAYING 0.85
/* A player who strays picks among so many plausible moves at most. */
enum { PLAUSIBLE_MOVES = 4 };

/* A call is the less likely the further its worth falls short of the best. */
INLINE double nearness(Value shortfall) { return 12.0 / (6 + (shortfall < 42 ? shortfall : 42)); }

LOCAL void weigh_move(const Deal *deal, Likelihood *so_far, State *s, const Actions *open, int action, int kind) {
    int choices = count_actions(open);
    NEW_ACTIONS(best);
    if (choices == 1 || advised(s, open, best)) return;
    double by_advice = 0, by_straying = 1.0 / (choices < PLAUSIBLE_MOVES ? choices : PLAUSIBLE_MOVES);
    if (has_action(best, action)) by_advice = 1.0 / count_actions(best);
    else if (kind == OPEN_CALL) by_straying *= nearness(worth(s, nth_action(best, 0)) - worth(s, action)) / 2;
    so_far->if_careful *= (1 - careful_straying(deal)) * by_advice + careful_straying(deal) * by_straying;
    so_far->if_careless *= (1 - CARELESS_STRAYING) * by_advice + CARELESS_STRAYING * by_straying;
}

INLINE double likelihood_of_all(const Likelihood *by_seat) {
    double product = 1;
    for (int seat = 0; seat < SEATS; seat++) product *= by_seat[seat].if_careful + by_seat[seat].if_careless;
    return product;
}

/* Replaying a world. Its mark sums up all that the seat would have seen of it. Each move can only
 * make it less likely, so the replay gives up as soon as it is less likely than `least`. */

typedef struct {
    const Deal *deal;
    const uint8_t *name;
    Likelihood *by_seat;
    double least;
    int made;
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
    int is_legal = has_action(open, action);
    if (is_legal && (kind == OPEN_CALL || kind == OPEN_CARD)) weigh_move(c->deal, &c->by_seat[s->slot[PLAYER]], s, open, action, kind);
    if (!is_legal || likelihood_of_all(c->by_seat) < c->least) {
        c->made = -1;
        return -1;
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
    double likelihood;
    uint64_t mark;
    State *state;
} World;

/* Whether every move so far is legal in the world, and they are at least so likely. */
static int replay(const Deal *deal, World *world, double least) {
    uint8_t order[64];
    for (int n = 0; n < DECK_SIZE; n++) order[n] = world->name[deal->order[n]];
    copy_state(world->state, deal->start);
    lay_out(world->state, order);
    Likelihood by_seat[SEATS];
    for (int seat = 0; seat < SEATS; seat++) by_seat[seat] = (Likelihood){careful_share(deal), 1 - careful_share(deal)};
    Retrace c = {deal, world->name, by_seat, least, 0, 0};
    if (retrace(world->state, &c, GO_ON) != ASK || c.made != deal->made) return 0;
    for (int n = 0; n < SLOTS; n++)
        if (deal->sight[n] == SEEN) notice(&c, world->state->slot[n]);
    world->mark = c.mark;
    world->likelihood = likelihood_of_all(by_seat);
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

/* Walks on by Metropolis steps: a less likely world is taken only so much the less often.
   Strides shorten while they are refused. The more cards are loose, the more steps it may take. */
static void wander(const Deal *deal, World *world, World *next, int *stride, Chance *chance) {
    int far = 4 * deal->loose_count, gone = 0;
    for (int tries = 2 + deal->loose_count / 6; tries && gone < far; tries--) {
        for (int n = 0; n < 64; n++) next->name[n] = world->name[n];
        stir(deal, next->name, *stride, chance);
        double least = world->likelihood * below(chance, 1 << 30) / (1 << 30);
        if (replay(deal, next, least) && next->mark == world->mark) {
            World left = *world;
            *world = *next;
            *next = left;
            gone += *stride;
            *stride = *stride * 2 < far ? *stride * 2 : far;
        } else {
            *stride -= *stride / 3;
        }
    }
}

/* Writes the states of the next so many worlds, and gives their number: all or none.
   `name` and `stride` carry the walk from one call to the next. */
EXPORT int sample_worlds(const State *start, const uint8_t *order, const uint8_t *loose, int loose_count,
                         const Mask *fits, const int32_t *actions, const uint8_t *kinds, int made,
                         int seat, const uint8_t *sight, int is_long_walk,
                         uint8_t *name, int32_t *stride, Mask seed, State *states, int worlds) {
    const Deal *deal = &(Deal){start, order, loose, kinds, sight, fits, actions, seat, made, loose_count, is_long_walk};
    Chance chance = seed;
    NEW_STATE(one);
    NEW_STATE(other);
    World world = {.state = one}, next = {.state = other};
    for (int n = 0; n < 64; n++) world.name[n] = name[n];
    if (!replay(deal, &world, 0)) return 0;
    for (int n = 0; n < worlds; n++) {
        wander(deal, &world, &next, stride, &chance);
        copy_state(state_at(states, n), world.state);
    }
    for (int n = 0; n < 64; n++) name[n] = world.name[n];
    return worlds;
}
