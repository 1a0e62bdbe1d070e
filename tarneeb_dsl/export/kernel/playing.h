/* How a match is set up, and how it runs from one decision to the next. */

/* Each seat's cards in the order that it gets them, seat after seat, and then the stock. */
typedef struct { int32_t hand_size; uint8_t cards[64]; } FixedDeal;

/* `scores` are by team. The first `fixed_deals` are the caller's, and the seed shuffles the rest. */
typedef struct {
    Seed seed;
    Value dealer, fixed_deals, seating[MOST_SEATS], scores[MOST_SEATS];
} Setup;

typedef enum { ALL_WELL, NOT_ALLOWED, RULES_FAILED, WRONG_CARDS } Outcome;

/* The number of the fault in which deal after deal goes by without a move. */
CONSTANTS(ENDLESS_DEALS);

/* What a run needs besides the state. `on_cards`, if there is one, is told of each deal begun. */
typedef struct Play {
    Setup setup;
    const FixedDeal *deals;
    Listener *listener;
    void (*on_cards)(struct Play *play, const State *s);
} Play;

RUNNER(advance, moved=hear_move, emit=hear_emit, put=hear_put, shown=hear_shown, dealt=hear_dealt);

LOCAL int has_whole_deck(const FixedDeal *deal) {
    Mask missing = 0;
    for (int n = 0; n < DECK_SIZE; n++) missing |= (Mask)1 << DECK[n];
    for (int n = 0; n < DECK_SIZE; n++) missing &= ~(Mask)op_single(deal->cards[n]);
    return !missing;
}

LOCAL void set_up_state(State *s, const Setup *setup) {
    start(s, (int)setup->dealer);
    for (int team = 0; team < TEAMS; team++) s->slot[SCORE + team] = setup->scores[team];
}

/* It gives 0 for a fixed deal that does not fit the rules. */
LOCAL int lay_out_next(Play *play, State *s) {
    if (s->slot[DEAL_NUMBER] > play->setup.fixed_deals) {
        deal_cards_from(s, &play->setup.seed);
    } else {
        const FixedDeal *deal = &play->deals[s->slot[DEAL_NUMBER] - 1];
        if (deal->hand_size != s->slot[HAND_SIZE] || !has_whole_deck(deal)) return 0;
        lay_out(s, deal->cards);
    }
    if (play->on_cards) play->on_cards(play, s);
    return 1;
}

/* Makes a legal action, or none for GO_ON, runs on through the ends of deals, and finds the
 * actions that are then open. */
LOCAL Outcome go_on(Play *play, State *s, int action, Actions *open) {
    for (int stops = 0; stops < 2 * LOOP_ROUNDS; stops++, action = GO_ON) {
        Value stop = advance(s, play->listener, action);
        if (stop == ASK || stop == MATCH_OVER) return legal(s, open) ? RULES_FAILED : ALL_WELL;
        if (stop == FAULT) return RULES_FAILED;
        if (stop == CARDS && !lay_out_next(play, s)) return WRONG_CARDS;
    }
    s->fault = ENDLESS_DEALS;
    return RULES_FAILED;
}
