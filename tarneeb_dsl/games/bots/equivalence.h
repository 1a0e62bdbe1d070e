/* Finds out whether two cards of a hand are as good as each other, by trying them in random play. */

enum { MOST_RECORDED = 256 };

/* One run of random moves, or the same run again with two cards exchanged. */
typedef struct {
    Chance chance;
    int32_t actions[MOST_RECORDED];
    int made, recorded, is_rerun, one, other;
    uint64_t mark;
} Trial;

INLINE int exchanged(const Trial *c, int action) {
    return action == c->one ? c->other : action == c->other ? c->one : action;
}

LOCAL int record_or_repeat(Trial *c, State *s, const Actions *open) {
    if (c->made == (c->is_rerun ? c->recorded : MOST_RECORDED)) return -1;
    c->mark = (c->mark + s->slot[PC] * SEATS + s->slot[PLAYER]) * CHANCE_STEP;
    if (!c->is_rerun) return c->actions[c->made++] = random_action(&c->chance, open);
    int action = exchanged(c, c->actions[c->made++]);
    return has_action(open, action) ? action : -1;
}

RUNNER(run_trial, choose=record_or_repeat);

/* Whether making `other` in place of `one`, and later `one` in place of `other`, leaves the turns
   and the scores as they were in each of the worlds. */
EXPORT int are_equivalent(const State *states, int worlds, int one, int other, Mask seed) {
    NEW_STATE(first);
    NEW_STATE(second);
    Trial c;
    c.chance = seed, c.one = one, c.other = other;
    for (int n = 0; n < worlds; n++) {
        copy_state(first, state_at(states, n));
        copy_state(second, first);
        c.made = c.is_rerun = 0, c.mark = 0;
        int stop = (int)run_trial(first, &c, one);
        uint64_t mark = c.mark;
        c.recorded = c.made, c.is_rerun = 1, c.made = 0, c.mark = 0;
        if (stop == FAULT || stop == ASK || run_trial(second, &c, other) != stop || c.mark != mark) return 0;
        for (int team = 0; team < TEAMS; team++)
            if (first->slot[SCORE + team] != second->slot[SCORE + team]) return 0;
    }
    return 1;
}
