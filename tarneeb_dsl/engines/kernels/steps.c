/* The single steps of engines/compiled_engine.py, with the interpreter's log. */

#include "engines/kernels/kernel.h"

/* Each entry is its length, then its values. `used` counts on when there is no more room. */
typedef struct { Value *words, room, used; } Log;

LOCAL void log_words(Log *log, const Value *words, int n) {
    for (int i = 0; i < n; i++, log->used++)
        if (log->used < log->room) log->words[log->used] = words[i];
}
LOCAL void log_emit(Log *log, State *s, int at, const Value *values, int n) {
    (void)s;
    log_words(log, (const Value[]){n + 1, at}, 2);
    log_words(log, values, n);
}
LOCAL void log_move(Log *log, State *s, int at, int action) {
    log_emit(log, s, at, (const Value[]){s->slot[PLAYER], action}, 2);
}
LOCAL void log_put(Log *log, State *s, int at, Mask cards, int from, int to) {
    log_emit(log, s, at, (const Value[]){(Value)cards, from, to}, 3);
}
LOCAL void log_show(Log *log, State *s, int at, Mask cards, int slot) {
    log_emit(log, s, at, (const Value[]){(Value)cards, slot}, 2);
}
LOCAL void log_deal(Log *log, State *s, int at, int seat, const Value *cards, int n) {
    (void)s;
    log_words(log, (const Value[]){n + 2, at, seat}, 3);
    log_words(log, cards, n);
}

RUNNER(run_logging, moved=log_move, emit=log_emit, put=log_put, shown=log_show, dealt=log_deal);

/* Gives the number of words that the log needs. Here and below, a fault stays in the state. */
EXPORT Value step(State *s, int action, Value *words, Value room) {
    Log log = {words, room, 0};
    run_logging(s, &log, action);
    return log.used;
}

EXPORT int step_legal(State *s, Actions *out) { return legal(s, out); }

EXPORT Value step_worth(State *s, int action) { return worth(s, action); }
