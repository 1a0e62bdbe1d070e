/* Samples fresh deals, as sampling.py does on the interpreter. A fault stays in the state. */

#include "engines/kernels/kernel.h"

enum { GIVEN, CONDITION };

/* Adds to found[0] and found[1] how often the condition is false and true for the player. */
EXPORT int sample_deals(State *s, Mask seed, Value first, Value deals, int player, Value *found) {
    const Value hand_size = s->slot[HAND_SIZE];
    for (Value number = first; number < first + deals; number++) {
        shuffle_and_lay_out(s, chance_of2(seed, FOR_DEAL, (uint64_t)number));
        for (int seat = 0; seat < SEATS && hand_size; seat++) {
            const Value *queue = &s->slot[ORDER + seat * hand_size];
            Mask hand = 0;
            for (Value i = 0; i < hand_size; i++) hand |= (Mask)1 << queue[i];
            s->slot[HAND + seat] = (Value)hand;
            s->slot[LAST_DEALT + seat] = queue[hand_size - 1];
        }
        Value applies = evaluate(s, GIVEN, player, 0);
        if (RARELY(s->fault)) return FAULT;
        if (applies) found[evaluate(s, CONDITION, player, 0) != 0]++;
        if (RARELY(s->fault)) return FAULT;
    }
    return DONE;
}
