/* How a match starts, and how each deal gets its cards. */

/* A match before its first instruction. */
LOCAL void start(State *s, int dealer) {
    machine_initialise(s);
    for (int seat = 0; seat < SEATS; seat++) s->slot[SEAT_ORDER + seat] = seat;
    s->slot[DEALER] = dealer;
    s->blame = 0;
    s->fault = 0;
}

/* Sets the cards of the deal: each seat's queue, then the stock from the top. */
INLINE void lay_out(State *s, const uint8_t *order) {
    Mask stock = 0;
    for (int i = 0; i < DECK_SIZE; i++) s->slot[ORDER + i] = order[i];
    for (Value i = SEATS * s->slot[HAND_SIZE]; i < DECK_SIZE; i++) stock |= (Mask)1 << order[i];
    s->slot[STOCK] = (Value)stock;
}

INLINE void fresh_deck(uint8_t *order) { __builtin_memcpy(order, DECK, (size_t)DECK_SIZE); }

LOCAL void shuffle_and_lay_out(State *s, Chance chance) {
    uint8_t order[64];
    fresh_deck(order);
    shuffle(&chance, order, DECK_SIZE);
    lay_out(s, order);
}

/* At CARDS: the deal that a match with this seed has now. */
INLINE void deal_cards(State *s, uint64_t seed) {
    shuffle_and_lay_out(s, chance_of2(seed, FOR_DEAL, (uint64_t)s->slot[DEAL_NUMBER]));
}

/* Runs the draw for places on the cards laid out, and starts the match that it seats. */
LOCAL int seat_the_players(State *s) {
    Value seating[MOST_SEATS];
    s->slot[PC] = OPENING;
    if (machine_opening(s, NULL, GO_ON) == FAULT) return FAULT;
    for (int seat = 0; seat < SEATS; seat++) seating[seat] = s->slot[SEAT_ORDER + seat];
    start(s, (int)s->slot[DEALER]);
    for (int seat = 0; seat < SEATS; seat++) s->slot[SEAT_ORDER + seat] = seating[seat];
    return DONE;
}

/* Starts a match whose first dealer and places are drawn as the rules say. It gives DONE or FAULT. */
LOCAL int draw_places(State *s, uint64_t seed) {
    Chance chance = chance_of(seed, FOR_FIRST_DEALER);
    start(s, (int)below(&chance, (uint32_t)SEATS));
    if (OPENING < 0) return DONE;
    shuffle_and_lay_out(s, chance_of(seed, FOR_PLACES));
    return seat_the_players(s);
}
