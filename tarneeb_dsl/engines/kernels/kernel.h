/* What every kernel includes. A kernel is C that knows no ruleset, and calls no C library.
 *
 * The native engine compiles it together with the rules, so every size is a constant and every
 * hook is inlined. The wasm engine links the rules into a module that was compiled beforehand, so
 * there the sizes are variables. Each of these starts a line, and is filled in by source.py:
 *
 *   CONSTANTS(A, B);        ints that Python gives when it loads the kernel
 *   TABLE(int32_t, NAME);   likewise an array, of uint8_t, int32_t, Value or Text
 *   RUNNER(name, hook=function, ...);
 *       Defines name(state, context, action), which makes a legal action, or none for GO_ON, and
 *       runs on. It gives why it stopped: ASK, CARDS, DEAL_OVER, MATCH_OVER, DONE or FAULT.
 *   GENERATED prototype;    one of the procedures in engines/codegen/program.py
 *
 * A hook takes the context and the state, and then what is below. `at` is the number of the
 * instruction. It must not call its own runner.
 *
 *   choose(open)            gives one of the open actions, or -1 to stop at the decision
 *   moved(at, action)       put(at, cards, from, to)       shown(at, cards, slot)
 *   dealt(at, seat, cards, count)
 *   emit(at, values, count) for every event that has no hook of its own name, such as `scored`
 *
 * Python calls the functions marked EXPORT. They take int, Value, Mask or pointers, and give int
 * or Value. */

#include <stddef.h>
#include <stdint.h>

#define LOCAL static __attribute__((unused))
#define INLINE static inline __attribute__((always_inline, unused))
#define RARELY(condition) __builtin_expect((condition) != 0, 0)
#define BITS(mask) ((Value)UINT64_C(mask))
#define NONE ((Value)INT32_MIN)
enum { GO_ON = -1 };

typedef int64_t Value;
typedef uint64_t Mask;
typedef const char *Text;

/* OPENING is the first instruction of the draw for places, or -1. DECK has its cards in order. */
CONSTANTS(SEATS, TEAMS, DECK_SIZE, LANES, SLOTS, OPENING);
TABLE(uint8_t, DECK);

/* The first slot of each of these pieces of state. PC, PLAYER and ORDER are slots too. */
CONSTANTS(SCORE, DEALER, DEAL_NUMBER, DEAL_IS_VOID, WINNING_SEATS, SEAT_ORDER,
          HAND, HAND_SIZE, STOCK, LAST_DEALT, DEALT_COUNT);

#include "engines/kernels/state.h"
#include "engines/kernels/operations.h"
#include "engines/kernels/chance.h"

INLINE Value fail(State *s, Value site, Value blame) {
    s->fault = site;
    s->blame = (Mask)blame;
    return FAULT;
}

GENERATED Value machine_initialise(State *s);

GENERATED Value machine_opening(State *s, void *unused, Value action);

GENERATED Value machine_legal(State *s, Mask *out);

GENERATED Value machine_advice(State *s, Mask *greatest, Value lane, Value actions, Value so_far);

GENERATED Value machine_evaluate(State *s, Value number, Value first, Value second);

/* Finds the legal actions, of which there are none after the match. It gives 0, or FAULT, as it
 * does for a decision without a legal action. */
INLINE int legal(State *s, Actions *out) { return (int)machine_legal(s, out->lane); }

/* Calls one of the functions that Python gave, with as many of the two operands as it takes.
 * If that sets s->fault, the result means nothing. */
INLINE Value evaluate(State *s, int number, Value first, Value second) { return machine_evaluate(s, number, first, second); }

#include "engines/kernels/actions.h"
#include "engines/kernels/dealing.h"
