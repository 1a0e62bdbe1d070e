/* Sets of actions, and how the simple bots choose among them. */

#define EACH_ACTION(action, actions) \
    for (int lane = 0, action; lane < LANES; lane++) \
        for (Mask left = (actions)->lane[lane]; left && (action = 64 * lane + lowest(left), 1); left &= left - 1)

INLINE int has_action(const Actions *actions, int action) {
    return action >= 0 && action < 64 * LANES && (actions->lane[action >> 6] >> (action & 63) & 1);
}

INLINE int count_actions(const Actions *actions) {
    int total = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) total += count(actions->lane[lane]);
    return total;
}

/* The action that has n others below it. */
INLINE int nth_action(const Actions *actions, int n) {
#ifdef REGIONS
    /* Where this is inlined, lanes that the decision does not offer cost nothing. */
    Value set = 0, first = 0, skip = n, passed = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        Mask own = actions->lane[lane];
        if (__builtin_constant_p(own) && !own) continue;
        Value reached = (Mask)(unsigned)n >= (Mask)passed;
        set = either(reached, (Value)own, set);
        first = either(reached, 64 * lane, first);
        skip = either(reached, n - passed, skip);
        passed += count(own);
    }
    return (int)first + nth_member((Mask)set, (int)skip);
#else
    int lane = 0;
    while (n >= count(actions->lane[lane])) n -= count(actions->lane[lane++]);
    return 64 * lane + nth_member(actions->lane[lane], n);
#endif
}

/* The lane that holds all of the actions, as at most decisions, or else -1. */
INLINE int only_lane(const Actions *actions) {
    int found = 0, in_use = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        found += actions->lane[lane] ? lane : 0;
        in_use += actions->lane[lane] != 0;
    }
    return in_use == 1 ? found : -1;
}

/* It uses up a random number only when there is a choice. */
INLINE int random_index(Chance *chance, int choices) {
    Chance ahead = *chance;
    *chance += (Mask)either(choices > 1, (Value)CHANCE_STEP, 0);
    return (int)below(&ahead, (uint32_t)choices);
}

/* The choice of the random bot. */
INLINE int random_action(Chance *chance, const Actions *actions) {
    return nth_action(actions, random_index(chance, count_actions(actions)));
}

/* What the advice makes of an action, for the seat to move. It may set s->fault. */
LOCAL inline Value worth(State *s, int action) {
    Mask greatest = (Mask)NONE;
    machine_advice(s, &greatest, action >> 6, op_single(action & 63), NONE);
    return (Value)greatest;
}

/* Finds those of the actions that are worth most. It gives 0 unless the advice faults. */
LOCAL int advised(State *s, const Actions *actions, Actions *best) {
    Mask greatest = (Mask)NONE;
    for (int lane = 0; lane < LANES; lane++) {
        Mask before = greatest, own = actions->lane[lane];
        best->lane[lane] = own ? (Mask)machine_advice(s, &greatest, lane, (Value)own, (Value)before) : 0;
        if (RARELY(s->fault)) return FAULT;
        if (own)
            for (int earlier = 0; earlier < lane; earlier++) best->lane[earlier] &= -(Mask)(greatest == before);
    }
    return 0;
}

/* The choice of the basic bot, or -1 on a fault. */
INLINE int advised_action(Chance *chance, State *s, const Actions *actions) {
    int lane = only_lane(actions);
    if (lane >= 0) {
        Mask greatest = (Mask)NONE, best = actions->lane[lane];
        if (but_lowest((Value)best)) best = (Mask)machine_advice(s, &greatest, lane, (Value)best, NONE);
        if (RARELY(s->fault)) return -1;
        return 64 * lane + (but_lowest((Value)best) ? nth_member(best, random_index(chance, count(best))) : lowest(best));
    }
    NEW_ACTIONS(best);
    copy_actions(best, actions);
    return advised(s, best, best) ? -1 : random_action(chance, best);
}
