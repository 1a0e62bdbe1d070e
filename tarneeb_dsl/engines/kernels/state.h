/* A State is all of a match. Its `fault` is 0, or the number of the place where the rules failed.
 * Actions are a set of actions, whose numbers are 64 * lane + bit.
 *
 * A kernel does not know their sizes. It makes them with NEW_STATE and NEW_ACTIONS, which declare
 * a pointer to one that lives to the end of the block, and copies them with the functions below. */

#ifdef REGIONS
typedef struct {
    Value fault;
    Mask blame;
    union {
        Value slot[SLOTS];
        struct { REGIONS };
    };
} State;
typedef struct { Mask lane[LANES]; } Actions;

#define NEW_STATE(name) State name##_memory, *const name = &name##_memory
#define NEW_ACTIONS(name) Actions name##_memory, *const name = &name##_memory
#define UNROLLED _Pragma("GCC unroll 16")
#else
/* These are too large to declare and cannot be assigned, so a kernel that tries does not compile. */
typedef struct { Value fault; Mask blame; Value slot[1 << 20]; const char no_assignment; } State;
typedef struct { Mask lane[1 << 20]; const char no_assignment; } Actions;

#define NEW_STATE(name) Value name##_memory[STATE_BYTES / sizeof(Value)]; State *const name = (State *)name##_memory
#define NEW_ACTIONS(name) Mask name##_memory[LANES]; Actions *const name = (Actions *)name##_memory
#define UNROLLED
#endif

#define STATE_BYTES (offsetof(State, slot) + sizeof(Value) * (size_t)SLOTS)
#define ACTIONS_BYTES (sizeof(Mask) * (size_t)LANES)

INLINE void copy_state(State *to, const State *from) { __builtin_memcpy(to, from, STATE_BYTES); }

INLINE void copy_actions(Actions *to, const Actions *from) {
    for (int lane = 0; lane < LANES; lane++) to->lane[lane] = from->lane[lane];
}

/* One of several in a row. */
INLINE State *state_at(const void *states, Value n) { return (State *)((uintptr_t)states + (size_t)n * STATE_BYTES); }
INLINE Actions *actions_at(const void *actions, Value n) { return (Actions *)((uintptr_t)actions + (size_t)n * ACTIONS_BYTES); }
