/* Plays one deal by a plan, measures the goals on the way, and keeps the deal if it is of use. */

/* The work of one move, in units of one node of a distance. */
CONSTANTS(MOVE_WORK);

/* `distance` is the least so far, which `deal` reached after `moment` moves. `spent` is the work
 * of watching it, and `stalls` counts the pursuits in a row that came no nearer. */
typedef struct { Value node, place, priority, distance, deal, moment, spent, stalls, met_after; } Goal;

/* The goals of one instruction. `open` adds up the priorities of those not yet met. */
typedef struct { Value first, count, open, spent; } Place;

/* `state` waits for the cards of the deal after `parent`, which will be written at `top`. `aim` is
 * the goal that is pursued, and `distance` and `moment` say how near this deal has come to it. */
typedef struct {
    Search *search;
    Value *arena;
    Goal *goals, *aim;
    Place *places;
    State *state, *blank;
    Meter meter;
    Chance chance;
    Plan plan;
    Deal *deal;
    Value parent, top, distance, moment, most_moves;
    int is_novel, is_nearer;
} Explorer;

INLINE Deal *deal_at(const Explorer *e, Value offset) { return (Deal *)(e->arena + offset); }

LOCAL Value measured(Explorer *e, const Goal *goal) {
    e->meter.steps = 0;
    Value distance = distance_of(&e->meter, goal->node);
    e->search->work += e->meter.steps;
    return distance;
}

LOCAL void note_met(Explorer *e, Goal *goal) {
    goal->met_after = e->search->deals;
    e->places[goal->place].open -= goal->priority;
    e->search->open_goals -= goal->priority;
}

/* Watching takes about as much work as playing, shared among the open goals by priority. So a goal
 * whose instruction is seldom reached is measured every time. */
LOCAL void watch_goals(Explorer *e, Place *place) {
    Search *search = e->search;
    if (place->spent * search->open_goals > search->play_work * place->open) return;
    Value share = 2 * search->play_work / search->open_goals, before = search->work;
    for (Goal *goal = e->goals + place->first, *end = goal + place->count; goal < end; goal++) {
        if (!goal->distance || goal->spent > share * goal->priority || goal == e->aim) continue;
        Value distance = measured(e, goal);
        goal->spent += e->meter.steps;
        if (distance >= goal->distance) continue;
        goal->distance = distance, goal->deal = e->top, goal->moment = e->deal->moves;
        goal->stalls = 0;
        e->is_nearer = 1;
        if (!distance) note_met(e, goal), e->is_novel = 1;
    }
    search->work += place->count / 2;
    place->spent += search->work - before;
}

INLINE void on_probe(Explorer *e, State *s, int at, const Value *values, int n) {
    (void)s, (void)values, (void)n;
    if (!e->deal) return;
    if (e->aim && e->aim->place == at && e->distance) {
        Value distance = measured(e, e->aim);
        if (distance < e->distance) e->distance = distance, e->moment = e->deal->moves;
    }
    if (e->places[at].open) watch_goals(e, e->places + at);
}

INLINE void on_scored(Explorer *e, State *s, int at, const Value *values, int n) {
    (void)s, (void)n;
    e->is_novel |= is_new(e->search, CASE_SCORED, at * 64 + values[1], values[4]);
}

LOCAL int choose_action(Explorer *e, State *s, const Actions *open) {
    Deal *deal = e->deal;
    if (deal->moves >= (e->distance ? e->most_moves : MOST_MOVES)) return -1;
    Value work = MOVE_WORK;
    int action = planned_action(&e->plan, deal->moves, &e->chance, s, open, &work);
    e->search->work += work, e->search->play_work += work;
    if (action < 0) return -1;
    actions_of(deal)[deal->moves++] = action;
    if (!IS_CARD_LANE[action >> 6]) e->is_novel |= is_new(e->search, ACTION_MADE, action, 0);
    return action;
}

RUNNER(run_on, choose=choose_action, told=on_probe, scored=on_scored);

/* Begins a new line of play at the start of a deal, or with NULL, at the root. Gives whether it can. */
LOCAL int go_to(Explorer *e, const Deal *deal) {
    e->top = e->search->used;
    e->search->work += MOVE_WORK;
    if (!deal && e->search->root) deal = deal_at(e, e->search->root);
    e->parent = deal ? deal->parent : 0;
    if (!deal) {
        e->deal = NULL;
        start(e->state, drawn(&e->chance, SEATS));
        return run_on(e->state, e, GO_ON) == CARDS;
    }
    copy_state(e->state, e->blank);
    for (int i = 0; i < START_SIZE; i++) e->state->slot[START_SLOTS[i]] = deal->start[i];
    return 1;
}

INLINE int has_room(const Explorer *e, Value top) { return top + 2 * deal_words(MOST_MOVES) <= e->search->room; }

LOCAL void begin_deal(Explorer *e) {
    Deal *deal = e->deal = deal_at(e, e->top);
    Value *ranges = ranges_of(e->search);
    deal->parent = e->parent, deal->moves = 0;
    __builtin_memcpy(deal->order, e->plan.order, 64);
    for (int i = 0; i < START_SIZE; i++) {
        Value value = deal->start[i] = e->state->slot[START_SLOTS[i]];
        ranges[2 * i] = op_min(ranges[2 * i], value), ranges[2 * i + 1] = op_max(ranges[2 * i + 1], value);
    }
    e->distance = NEVER;
    e->is_novel = e->is_nearer = 0;
    lay_out(e->state, deal->order);
}

/* Plays the plan, and runs on to the next deal's cards. Gives whether the match can go on. */
LOCAL int play_deal(Explorer *e) {
    Search *search = e->search;
    State *s = e->state;
    Value own = e->top, overhead = 4 * MOVE_WORK + 2 * (START_SIZE + WATCHED_COUNT + DECK_SIZE);
    if (!has_room(e, own)) return e->distance = NEVER, 0;
    begin_deal(e);
    int stop = (int)run_on(s, e, GO_ON), keep = 0;
    if (stop == DEAL_OVER || stop == MATCH_OVER) {
        search->deals++, search->scored += !s->slot[DEAL_IS_VOID], search->won += stop == MATCH_OVER;
        if (ties_anew(search, s)) keep |= e->is_novel = add_to_list(search, TIES, own);
        e->is_novel |= ends_anew(search, s);
        if (stop == DEAL_OVER) stop = (int)run_on(s, e, GO_ON);
    }
    if (s->fault) keep = 1, search->faulty = own;
    if (e->deal->moves == MOST_MOVES && *list_of(search, OVERLONG) < 4) keep |= add_to_list(search, OVERLONG, own);
    if (starts_anew(search, e->deal)) keep |= add_to_list(search, POSITIONS, own);
    if (is_unwon_anew(search, e->deal)) keep |= add_to_list(search, UNFINISHED, own);
    if (e->is_novel) keep |= add_to_list(search, SAMPLES, own);
    search->moves += e->deal->moves, search->work += overhead, search->play_work += overhead;
    e->parent = own, e->top += deal_words(e->deal->moves);
    if (keep || e->is_nearer) search->used = e->top;
    return stop == CARDS;
}
