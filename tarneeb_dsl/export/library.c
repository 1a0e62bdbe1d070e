/* A match of the standalone library. It stands at a decision or at its end. */

#include "engines/kernels/kernel.h"

typedef struct {
    State state;
    Actions open;
    uint64_t seed;
} Match;

RUNNER(advance);

/* Runs on through the ends of deals. It gives ASK, MATCH_OVER or FAULT, or DEAL_OVER if deal after
 * deal goes by without a move. */
LOCAL int go_on(Match *match, int action) {
    State *s = &match->state;
    for (int stops = 0; stops <= 2 * LOOP_ROUNDS; stops++, action = GO_ON) {
        int stop = (int)advance(s, NULL, action);
        if (stop == ASK || stop == MATCH_OVER) return legal(s, &match->open) ? FAULT : stop;
        if (stop == FAULT) return FAULT;
        if (stop == CARDS) deal_cards(s, match->seed);
    }
    return DEAL_OVER;
}
