/* A game of games/native.py, which makes whole moves without a log. Only the native engine has it. */

#include "engines/kernels/steps.c"
#include "engines/kernels/seeds.h"

/* `moves` holds Python's own object for each action, and `listed` gets those of the legal ones. */
typedef struct {
    State state;
    Actions open;
    Seed seed;
    Value fixed_deals;
    void *const *moves;
    void *listed[];
} Live;

EXPORT Value live_listed_offset(void) { return offsetof(Live, listed); }

RUNNER(advance);

/* These give the number of legal moves, or -1 for whatever is out of the ordinary. */
LOCAL int live_list(Live *live) {
    int n = 0;
    if (legal(&live->state, &live->open)) return -1;
    EACH_ACTION(action, &live->open) live->listed[n++] = live->moves[action];
    return n;
}

/* Runs on through the ends of deals. It leaves a fixed deal to Python, and deals without end. */
LOCAL int live_go_on(Live *live, int action) {
    State *s = &live->state;
    for (int stops = 0; stops < 2 * LOOP_ROUNDS; stops++, action = GO_ON) {
        Value stop = advance(s, NULL, action);
        if (stop == ASK || stop == MATCH_OVER) return live_list(live);
        if (stop == FAULT || (stop == CARDS && s->slot[DEAL_NUMBER] <= live->fixed_deals)) break;
        if (stop == CARDS) deal_cards_from(s, &live->seed);
    }
    return -1;
}

EXPORT int live_start(Live *live, void *const *moves, Mask seed, const uint8_t *key, Value fixed_deals, int dealer, const Value *scores) {
    live->moves = moves;
    live->seed = seed_of(seed, key);
    live->fixed_deals = fixed_deals;
    start(&live->state, dealer);
    for (int team = 0; team < TEAMS; team++) live->state.slot[SCORE + team] = scores[team];
    return live_go_on(live, GO_ON);
}

EXPORT int live_load(Live *live, const State *state) {
    copy_state(&live->state, state);
    return live_list(live);
}

LOCAL int live_act(Live *live, int action) { return has_action(&live->open, action) ? live_go_on(live, action) : -1; }

EXPORT int live_act_at(Value address, int action) { return live_act((Live *)(intptr_t)address, action); }

/* live_act as a built-in function of Python: see fast_calls.py. */
static void *(*python_to_address)(void *), *(*python_from_long)(long);
static long (*python_to_long)(void *);

LOCAL void *builtin_act(void *self, void *const *given, ptrdiff_t count) {
    (void)self, (void)count;
    return python_from_long(live_act(python_to_address(given[0]), (int)python_to_long(given[1])));
}

typedef struct {
    const char *name;
    void *(*function)(void *, void *const *, ptrdiff_t);
    int flags;
    const char *doc;
} PyMethodDef;

/* Python reads the description as it frees the built-in, by when this library may be gone. So
 * that lies in memory of its own, which is never freed. All five numbers are addresses. */
EXPORT Value describe_builtin(Value allocate, Value to_address, Value to_long, Value from_long) {
    enum { METH_FASTCALL = 0x80 };
    PyMethodDef *method = ((void *(*)(size_t))(intptr_t)allocate)(sizeof *method);
    if (method) *method = (PyMethodDef){"live_act", builtin_act, METH_FASTCALL, NULL};
    python_to_address = (void *(*)(void *))(intptr_t)to_address;
    python_to_long = (long (*)(void *))(intptr_t)to_long;
    python_from_long = (void *(*)(long))(intptr_t)from_long;
    return (Value)(uintptr_t)method;
}
