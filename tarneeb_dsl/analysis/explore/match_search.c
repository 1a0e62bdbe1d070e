/* The search through real matches: play in bulk, and the pursuit of goals. See match_search.py.
 *
 * Every position that it visits is reached by play from a first deal. It counts its work and never
 * the time, so a seed gives one search on any engine. */

#include "engines/kernels/kernel.h"
#include "analysis/explore/distance.h"
#include "analysis/explore/kept_deals.h"
#include "analysis/explore/novelty.h"
#include "analysis/explore/deal_plans.h"
#include "analysis/explore/deal_play.h"

INLINE int may_go_on(const Explorer *e, Value until) {
    return e->search->work < until && !e->search->faulty && has_room(e, e->search->used);
}

/* A kept position, or NULL for the root. */
LOCAL const Deal *drawn_position(Explorer *e) {
    Value deal = e->search->root ? 0 : drawn_from_list(e->search, POSITIONS, &e->chance);
    return deal ? deal_at(e, deal) : NULL;
}

/* Mostly new cards. Otherwise a kept deal again, or the last one, which makes for streaks. */
LOCAL void plan_any_deal(Explorer *e, int repeats_in_8) {
    Chance *chance = &e->chance;
    Value earlier = 0;
    if (drawn(chance, 8) < repeats_in_8)
        earlier = e->parent && one_in(chance, 3) ? e->parent : drawn_from_list(e->search, SAMPLES, chance);
    if (!earlier) {
        plan_fresh_deal(&e->plan, chance, e->state, one_in(chance, 4));
        return;
    }
    plan_repeat(&e->plan, e->state, deal_at(e, earlier));
    if (one_in(chance, 2)) vary_plan(&e->plan, chance, MOST_MOVES);
}

LOCAL void play_stretch(Explorer *e, Value until) {
    static const int lengths[] = {1, 1, 2, 2, 4, 4, 8, 16}, repeats[] = {0, 0, 2, 6};
    Chance *chance = &e->chance;
    int deals = one_in(chance, 6) ? LONG_MATCH : lengths[drawn(chance, 8)];
    int repeats_in_8 = repeats[drawn(chance, 4)], is_steady = one_in(chance, 2);
    int is_on = go_to(e, one_in(chance, 3) ? NULL : drawn_position(e));
    e->most_moves = MOST_MOVES;
    plan_styles(&e->plan, chance);
    for (; is_on && deals && (e->search->root || e->state->slot[DEAL_NUMBER] <= LONG_MATCH) && may_go_on(e, until); deals--) {
        if (!is_steady) plan_styles(&e->plan, chance);
        plan_any_deal(e, repeats_in_8);
        is_on = play_deal(e);
    }
}

/* `best` is a copy of the deal that has come nearest to the aim, if `has_best`. */
typedef struct { Deal *best; int has_best, is_changed; } Pursuit;

/* Plays the plan. A deal that comes as near as the best replaces it, so as to cross level ground. */
LOCAL int try_deal(Explorer *e, Pursuit *pursuit) {
    Goal *aim = e->aim;
    Value own = e->top;
    int is_on = play_deal(e);
    if (e->distance > aim->distance || e->distance >= NEVER) return is_on;
    if (e->distance == aim->distance) {
        int is_later = pursuit->has_best && e->deal->start[ITS_NUMBER] > pursuit->best->start[ITS_NUMBER];
        int needs_room = own > e->search->used;
        if ((is_later || needs_room) && !one_in(&e->chance, 32)) return is_on;
    }
    e->search->used = op_max(e->search->used, own);
    copy_deal(pursuit->best, e->deal);
    pursuit->has_best = pursuit->is_changed = 1;
    aim->distance = e->distance, aim->moment = e->moment;
    return is_on && aim->distance;
}

/* The same start, with a small change to the cards or the moves. */
LOCAL void try_other_play(Explorer *e, Pursuit *pursuit) {
    go_to(e, pursuit->best);
    plan_repeat(&e->plan, e->state, pursuit->best);
    vary_plan(&e->plan, &e->chance, e->aim->moment + (one_in(&e->chance, 4) ? 2 * SEATS : 0));
    if (!one_in(&e->chance, 4)) e->most_moves = op_min(MOST_MOVES, e->aim->moment + 2 * SEATS);
    try_deal(e, pursuit);
}

/* The start of the best deal, or of one shortly before it. */
LOCAL const Deal *earlier_start(Explorer *e, const Deal *deal) {
    Value first = e->search->root ? deal_at(e, e->search->root)->start[ITS_NUMBER] : 1;
    while (deal->start[ITS_NUMBER] > first && one_in(&e->chance, 2)) deal = deal_at(e, deal->parent);
    return deal;
}

/* The same deal, after other deals: those are what change the totals and the match state. */
LOCAL void try_other_past(Explorer *e, Pursuit *pursuit) {
    Chance *chance = &e->chance;
    int is_elsewhere = !pursuit->has_best || one_in(chance, 4);
    const Deal *from = !is_elsewhere ? earlier_start(e, pursuit->best) : one_in(chance, 3) ? NULL : drawn_position(e);
    int between = is_elsewhere && pursuit->has_best ? 0 : one_in(chance, 16) ? 12 : 1 + drawn(chance, 2);
    int is_on = go_to(e, from);
    for (int made = 0; is_on && made < between; made++) {
        int is_repeat = !is_elsewhere && one_in(chance, 3);
        if (is_repeat) plan_repeat(&e->plan, e->state, made ? pursuit->best : from);
        else plan_any_deal(e, 4);
        if (is_repeat && one_in(chance, 2)) vary_plan(&e->plan, chance, MOST_MOVES);
        is_on = try_deal(e, pursuit);
    }
    if (!is_on || !pursuit->has_best) return;
    plan_repeat(&e->plan, e->state, pursuit->best);
    try_deal(e, pursuit);
}

/* A goal that is met in a late deal may not need the deals before it. */
LOCAL void try_as_first_deal(Explorer *e, Pursuit *pursuit) {
    if (e->search->root || !pursuit->best->parent || !go_to(e, NULL)) return;
    e->most_moves = MOST_MOVES;
    plan_repeat(&e->plan, e->state, pursuit->best);
    try_deal(e, pursuit);
}

/* Climbs towards one goal, until `patience` of work has brought it no nearer. */
LOCAL void pursue(Explorer *e, Goal *goal, Value patience, Value until) {
    Search *search = e->search;
    Value memory[deal_words(MOST_MOVES)], before = goal->distance, give_up = search->work + patience;
    Pursuit pursuit = {(Deal *)memory, goal->deal != 0, 0};
    if (goal->deal) copy_deal(pursuit.best, deal_at(e, goal->deal));
    e->aim = goal;
    /* Whichever of the two kinds of change last brought it nearer is tried more. */
    for (int past_in_8 = 2; goal->distance && may_go_on(e, op_min(until, give_up));) {
        Value was = goal->distance;
        int is_past = !pursuit.has_best || drawn(&e->chance, 8) < past_in_8;
        e->most_moves = MOST_MOVES;
        plan_styles(&e->plan, &e->chance);
        if (is_past) try_other_past(e, &pursuit);
        else try_other_play(e, &pursuit);
        if (goal->distance < was) give_up = search->work + 3 * patience, past_in_8 = is_past ? 4 : 1;
    }
    if (!goal->distance && pursuit.has_best && !search->faulty) try_as_first_deal(e, &pursuit);
    goal->stalls = goal->distance < before ? 0 : goal->stalls + 1;
    e->aim = NULL;
    if (!pursuit.is_changed) return;
    copy_deal(deal_at(e, goal->deal = search->used), pursuit.best);
    search->used += deal_words(pursuit.best->moves);
    if (before && !goal->distance) note_met(e, goal), add_to_list(search, SAMPLES, goal->deal);
}

enum { LONGEST_PATIENCE = 10000000 };

/* Climbs again from nothing, in case the best deal is a dead end. That stays if it is still best. */
LOCAL void pursue_afresh(Explorer *e, Goal *goal, Value patience, Value until) {
    Goal before = *goal;
    goal->distance = NEVER, goal->deal = 0;
    pursue(e, goal, patience, until);
    if (goal->distance > before.distance) *goal = before;
    goal->stalls = goal->distance < before.distance ? 0 : before.stalls + 1;
}

/* Takes the open goals in turn. */
LOCAL void pursue_in_turn(Explorer *e, Value goal_count, Value patience, Value until) {
    Search *search = e->search;
    while (search->open_goals && may_go_on(e, until)) {
        Goal *goal = e->goals + search->next_goal++ % goal_count;
        search->work++;
        if (!goal->distance || !goal->deal) continue;
        /* Its pursuit may run on past `until`, as it would otherwise lose the rest of its turn. */
        Value own = op_min(patience * goal->priority, LONGEST_PATIENCE), latest = until + 3 * LONGEST_PATIENCE;
        if (goal->stalls % 2) pursue_afresh(e, goal, own, latest);
        else pursue(e, goal, own, latest);
    }
}

/* Plays a kept deal again, and then any deal, which it keeps. Gives that, or 0 if the match is over. */
LOCAL Value play_one_more(Explorer *e, Value deal) {
    go_to(e, deal_at(e, deal));
    e->most_moves = MOST_MOVES;
    plan_styles(&e->plan, &e->chance);
    plan_repeat(&e->plan, e->state, deal_at(e, deal));
    if (!play_deal(e)) return 0;
    plan_any_deal(e, 0);
    play_deal(e);
    e->search->used = e->top;
    return e->parent;
}

enum { PLAY_MATCHES, PURSUE_IN_TURN, PURSUE_ONE, PLAY_ONE_MORE };

/* Does about `work` of a task. PURSUE_ONE takes the goal `number`, and PURSUE_IN_TURN those below it.
 * PLAY_ONE_MORE takes the deal `number`, and is the only one to give anything. */
EXPORT Value explore(Search *search, Value *arena, Goal *goals, Place *places, const Value *table, Value *locals,
                   int task, Value number, Value patience, Value work) {
    NEW_STATE(s);
    NEW_STATE(blank);
    int32_t guide[MOST_MOVES];
    Explorer e = {.search = search, .arena = arena, .goals = goals, .places = places, .state = s, .blank = blank,
                  .meter = {table, locals, s, 0, 0}, .chance = (Chance)search->chance, .plan = {.guide = guide}};
    Value until = search->work + work;
    start(blank, 0);
    if (run_on(blank, &e, GO_ON) != CARDS) return 0;
    Value given = task == PLAY_ONE_MORE ? play_one_more(&e, number) : 0;
    if (task == PURSUE_ONE) pursue(&e, goals + number, patience, until);
    if (task == PURSUE_IN_TURN) pursue_in_turn(&e, number, patience, until);
    while (task < PURSUE_ONE && may_go_on(&e, until)) play_stretch(&e, until);
    search->chance = (Value)e.chance;
    return given;
}
