/* Plans for one deal: its cards, the moves to follow, and each seat's style for the rest. */

/* For each lane: whether an action's bit is a card, and the work of advising on one action. */
TABLE(uint8_t, IS_CARD_LANE);
TABLE(int32_t, ADVICE_WORK);

enum { ANY, LEAST, MOST, ANY_KIND, CAUTIOUS, ADVISED, PICK_COUNT };

/* How a seat picks among calls and among cards. It takes from its `favourite` lane when it can. */
typedef struct { int calls, cards, favourite; } Style;

/* The first action of `guide` that is legal is made, and crossed out with -1. At the move
 * `change_at` another is made instead. */
typedef struct {
    uint8_t order[64];
    Style styles[MOST_SEATS];
    int32_t *guide;
    int guide_start, guide_end, change_at;
} Plan;

INLINE int one_in(Chance *chance, uint32_t n) { return !below(chance, n); }
INLINE int drawn(Chance *chance, Value n) { return (int)below(chance, (uint32_t)n); }

LOCAL Style drawn_style(Chance *chance) {
    static const int cards[] = {ANY, ANY, LEAST, MOST, ANY_KIND};
    Style style = {drawn(chance, PICK_COUNT), 0, -1};
    style.cards = one_in(chance, 16) ? ADVISED : cards[drawn(chance, 5)];
    if (one_in(chance, 4)) style.favourite = drawn(chance, LANES);
    return style;
}

/* A table that is random, cautious, advised, of one style, or mixed. */
LOCAL void plan_styles(Plan *plan, Chance *chance) {
    static const Style plain[] = {
        {ANY, ANY, -1}, {ANY_KIND, ANY_KIND, -1}, {CAUTIOUS, ANY, -1}, {CAUTIOUS, ANY, -1},
        {CAUTIOUS, ANY, -1}, {ADVISED, ANY, -1}, {ADVISED, ANY, -1}, {ADVISED, ADVISED, -1},
    };
    int table = drawn(chance, 14), different = table < 10 ? 1 : table < 12 ? TEAMS : SEATS;
    for (int seat = 0; seat < SEATS; seat++)
        plan->styles[seat] = table < 8 ? plain[table] : seat < different ? drawn_style(chance) : plan->styles[seat - different];
}

LOCAL int extreme_action(const Actions *open, int is_most) {
    int best = -1, best_key = 0;
    EACH_ACTION(action, open) {
        int key = IS_CARD_LANE[action >> 6] ? action & 15 : action + 16;
        if (best < 0 || (is_most ? key >= best_key : key < best_key)) best = action, best_key = key;
    }
    return best;
}

/* One lane is as likely as another. If `is_modest`, its first actions are the likeliest. */
LOCAL int action_of_any_lane(Chance *chance, const Actions *open, int is_modest) {
    int lanes = 0, chosen = 0;
    for (int lane = 0; lane < LANES; lane++)
        if (open->lane[lane] && one_in(chance, (uint32_t)++lanes)) chosen = lane;
    int choices = count(open->lane[chosen]);
    if (is_modest && !one_in(chance, 4)) choices = (int)op_min(choices, 3);
    return 64 * chosen + nth_member(open->lane[chosen], drawn(chance, choices));
}

/* Gives -1 if the advice faults. */
LOCAL int styled_action(Style style, Chance *chance, State *s, const Actions *open, Value *work) {
    if (style.favourite >= 0 && open->lane[style.favourite]) {
        Mask own = open->lane[style.favourite];
        return 64 * style.favourite + nth_member(own, drawn(chance, count(own)));
    }
    int first = nth_action(open, 0), choices = count_actions(open);
    if (choices == 1) return first;
    switch (IS_CARD_LANE[first >> 6] ? style.cards : style.calls) {
    case LEAST: return extreme_action(open, 0);
    case MOST: return extreme_action(open, 1);
    case ANY_KIND: return action_of_any_lane(chance, open, 0);
    case CAUTIOUS: return one_in(chance, 2) ? first : action_of_any_lane(chance, open, 1);
    case ADVISED:
        for (int lane = 0; lane < LANES; lane++) *work += (Value)count(open->lane[lane]) * ADVICE_WORK[lane];
        return advised_action(chance, s, open);
    default: return nth_action(open, drawn(chance, choices));
    }
}

/* Where the guide has its first legal action, or -1. */
LOCAL int guided_at(Plan *plan, const Actions *open) {
    while (plan->guide_start < plan->guide_end && plan->guide[plan->guide_start] < 0) plan->guide_start++;
    for (int at = plan->guide_start; at < plan->guide_end; at++)
        if (has_action(open, plan->guide[at])) return at;
    return -1;
}

/* A card changes places with the one that it stands in for. A call replaces one, or comes before. */
LOCAL int changed_action(Plan *plan, Chance *chance, const Actions *open, int at) {
    int action = one_in(chance, 2) ? action_of_any_lane(chance, open, 0) : random_action(chance, open);
    if (at < 0) return action;
    int displaced = plan->guide[at];
    if (!IS_CARD_LANE[action >> 6]) {
        if (!one_in(chance, 3)) plan->guide[at] = -1;
        return action;
    }
    plan->guide[at] = -1;
    for (int later = at; later < plan->guide_end; later++)
        if (plan->guide[later] == action) plan->guide[later] = displaced;
    return action;
}

LOCAL int planned_action(Plan *plan, Value move, Chance *chance, State *s, const Actions *open, Value *work) {
    int at = guided_at(plan, open);
    if (move == plan->change_at) return changed_action(plan, chance, open, at);
    if (at < 0) return styled_action(plan->styles[s->slot[PLAYER]], chance, s, open, work);
    int action = plan->guide[at];
    plan->guide[at] = -1;
    return action;
}

/* If `in_guide`, each card is also played where the other was. */
LOCAL void exchange_cards(Plan *plan, int i, int j, int in_guide) {
    int one = plan->order[i], other = plan->order[j];
    plan->order[i] = (uint8_t)other, plan->order[j] = (uint8_t)one;
    for (int at = 0; in_guide && at < plan->guide_end; at++) {
        int action = plan->guide[at], card = action & 63;
        if (IS_CARD_LANE[action >> 6] && (card == one || card == other)) plan->guide[at] ^= one ^ other;
    }
}

/* Fills most or all of a seat's queue with a suit, a rank, high cards, low cards or a void. */
LOCAL void make_lopsided(Plan *plan, Chance *chance, int size) {
    int card = DECK[drawn(chance, DECK_SIZE)], first = drawn(chance, SEATS) * size;
    Value suit = op_suit_cards(card >> 4), below_it = 0;
    for (int rank = 0; rank < (card & 15); rank++) below_it |= op_rank_cards(rank);
    const Value sorts[] = {suit, suit, ~suit, op_rank_cards(card & 15), below_it, ~below_it};
    Value wanted = sorts[drawn(chance, 6)];
    int end = first + size - (one_in(chance, 2) ? 0 : drawn(chance, size / 2 + 1));
    for (int own = first, from = 0; own < end; own++) {
        if (op_has(wanted, plan->order[own])) continue;
        while (from < DECK_SIZE && (!op_has(wanted, plan->order[from]) || (from >= first && from < end))) from++;
        if (from < DECK_SIZE) exchange_cards(plan, own, from, 0);
    }
}

LOCAL void plan_fresh_deal(Plan *plan, Chance *chance, const State *s, int is_lopsided) {
    fresh_deck(plan->order);
    shuffle(chance, plan->order, DECK_SIZE);
    for (int more = is_lopsided; more; more = one_in(chance, 2)) make_lopsided(plan, chance, (int)s->slot[HAND_SIZE]);
    plan->guide_start = plan->guide_end = 0;
    plan->change_at = -1;
}

/* The cards and moves of an earlier deal, with each hand as far from the dealer as it was. */
LOCAL void plan_repeat(Plan *plan, const State *s, const Deal *deal) {
    int size = (int)s->slot[HAND_SIZE], queues = SEATS * size;
    int turn = (int)(s->slot[DEALER] - deal->start[ITS_DEALER] + SEATS) % SEATS * size;
    __builtin_memcpy(plan->order, deal->order, 64);
    for (int i = 0; turn && i < queues; i++) plan->order[(i + turn) % queues] = deal->order[i];
    __builtin_memcpy(plan->guide, actions_of(deal), (size_t)deal->moves * sizeof(int32_t));
    plan->guide_start = 0, plan->guide_end = (int)deal->moves;
    plan->change_at = -1;
}

LOCAL void vary_cards(Plan *plan, Chance *chance) {
    int i = drawn(chance, DECK_SIZE), j = drawn(chance, DECK_SIZE);
    for (int tries = one_in(chance, 3) ? 8 : 0; tries && plan->order[i] >> 4 != plan->order[j] >> 4; tries--)
        j = drawn(chance, DECK_SIZE);
    exchange_cards(plan, i, j, !one_in(chance, 3));
}

/* Changes one of the first `moves`: often a call, or one of the last. At times the calls after it
 * are dropped, or all the moves, and the seats' styles take over. */
LOCAL void vary_moves(Plan *plan, Chance *chance, int moves) {
    int at = drawn(chance, moves), how = drawn(chance, 4), dropping = drawn(chance, 8);
    if (how == 0) at = moves - 1 - drawn(chance, op_min(moves, 2 * SEATS));
    for (int tries = how == 1 ? 16 : 0; tries && IS_CARD_LANE[plan->guide[at] >> 6]; tries--) at = drawn(chance, moves);
    plan->change_at = at;
    for (int later = at + 1; dropping < 2 && later < plan->guide_end; later++)
        if (dropping || !IS_CARD_LANE[plan->guide[later] >> 6]) plan->guide[later] = -1;
}

/* Makes a small change to a repeated deal, which is to tell within so many moves. */
LOCAL void vary_plan(Plan *plan, Chance *chance, Value moves) {
    int known = (int)op_min(moves, plan->guide_end), how = known ? drawn(chance, 8) : 0;
    for (int more = how < 5; more; more = one_in(chance, 4)) vary_cards(plan, chance);
    if (how >= 4) vary_moves(plan, chance, known);
}
