/* The hooks that write events as one seat sees them, as games/visibility.py has it. */

/* By action: its `move`, `name` and `arguments`, for the seat that made it and for the others. */
TABLE(Text, OWN_MOVE_JSON);
TABLE(Text, PUBLIC_MOVE_JSON);

/* An instruction's template is a row of pieces. Each is a text and then one of the instruction's
 * values, by its position. The last has only a text, and the position -1. */
TABLE(int32_t, FIRST_PIECE);
TABLE(Text, PIECE_TEXT);
TABLE(int32_t, PIECE_POSITION);
TABLE(int32_t, PIECE_VALUE_NAMES);
TABLE(uint8_t, PIECE_IS_SET);

/* Each hook does nothing if its listener is NULL. */
typedef struct { Page *page; int seat, events; } Listener;

LOCAL Page *next_event(Listener *listener) {
    print(listener->page, listener->events++ ? "," : "");
    return listener->page;
}

LOCAL void print_template(Page *page, int at, const Value *values) {
    for (int piece = FIRST_PIECE[at];; piece++) {
        print(page, PIECE_TEXT[piece]);
        if (PIECE_POSITION[piece] < 0) return;
        if (PIECE_IS_SET[piece]) print_set(page, values[PIECE_POSITION[piece]], PIECE_VALUE_NAMES[piece]);
        else print_value(page, values[PIECE_POSITION[piece]], PIECE_VALUE_NAMES[piece]);
    }
}

LOCAL void print_place(Page *page, Text name_key, Text owner_key, int slot) {
    print(page, name_key);
    print(page, FIELD_NAME[SLOT_FIELD[slot]]);
    print(page, owner_key);
    print(page, SLOT_OWNER[slot]);
}

/* The last two members of an event about cards, which say where they now lie. */
LOCAL void end_with_place(Page *page, int slot) {
    print_place(page, ",\"place\":", ",\"owner\":", slot);
    print(page, "}");
}

LOCAL void hear_emit(Listener *listener, State *s, int at, const Value *values, int n) {
    (void)s, (void)n;
    if (listener) print_template(next_event(listener), at, values);
}

LOCAL void hear_move(Listener *listener, State *s, int at, int action) {
    if (!listener) return;
    Page *page = next_event(listener);
    Value mover = s->slot[PLAYER];
    print_number_after(page, "{\"event\":\"moved\",\"seat\":", mover);
    print(page, (mover == listener->seat ? OWN_MOVE_JSON : PUBLIC_MOVE_JSON)[action]);
    print_template(page, at, &mover);
}

LOCAL void hear_dealt(Listener *listener, State *s, int at, int seat, const Value *cards, int n) {
    (void)s, (void)at;
    if (!listener) return;
    Page *page = next_event(listener);
    print_number_after(page, "{\"event\":\"cards\",\"count\":", n);
    print(page, ",\"cards\":");
    if (seat == listener->seat) print_list(page, cards, n, FIRST_CARD_NAME);
    else print(page, "null");
    print(page, ",\"source\":null,\"source_owner\":null");
    end_with_place(page, HAND + seat);
}

LOCAL void hear_put(Listener *listener, State *s, int at, Mask cards, int from, int to) {
    (void)s, (void)at;
    if (!listener) return;
    Page *page = next_event(listener);
    print_number_after(page, "{\"event\":\"cards\",\"count\":", count(cards));
    print(page, ",\"cards\":");
    if (sees(listener->seat, from) || sees(listener->seat, to)) print_set(page, (Value)cards, FIRST_CARD_NAME);
    else print(page, "null");
    print_place(page, ",\"source\":", ",\"source_owner\":", from);
    end_with_place(page, to);
}

LOCAL void hear_shown(Listener *listener, State *s, int at, Mask cards, int slot) {
    (void)s, (void)at;
    if (!listener) return;
    Page *page = next_event(listener);
    print(page, "{\"event\":\"shown\",\"cards\":");
    print_set(page, (Value)cards, FIRST_CARD_NAME);
    end_with_place(page, slot);
}
