/* What a seat or a spectator sees now, as games/visibility.py has it. */

/* A field is a declared state or place. Its name is JSON, and its brackets are "", "[]" or "{}". */
CONSTANTS(FIELD_COUNT);
TABLE(Text, FIELD_NAME);
TABLE(Text, FIELD_BRACKETS);
TABLE(int32_t, FIELD_FIRST_SLOT);
TABLE(int32_t, FIELD_SIZE);
TABLE(int32_t, FIELD_VALUE_NAMES);
TABLE(uint8_t, FIELD_IS_SET);
TABLE(uint8_t, FIELD_IS_PLACE);

/* By slot: the JSON of its index in its field, or "" if it is in none; that field; and a bit for
 * each seat that sees it, with one more for a spectator. */
TABLE(Text, SLOT_OWNER);
TABLE(int32_t, SLOT_FIELD);
TABLE(int32_t, SLOT_SEEN_BY);

enum { SPECTATOR = -2 };

INLINE int is_viewer(int seat) { return seat == SPECTATOR || (seat >= 0 && seat < SEATS); }
INLINE int sees(int seat, int slot) { return SLOT_SEEN_BY[slot] >> (seat == SPECTATOR ? SEATS : seat) & 1; }

LOCAL void print_slot(Page *page, const Value *slots, int slot, int seat) {
    int field = SLOT_FIELD[slot], is_place = FIELD_IS_PLACE[field], names = FIELD_VALUE_NAMES[field];
    if (!sees(seat, slot)) print_value(page, is_place ? op_count(slots[slot]) : NONE, AS_NUMBER);
    else if (FIELD_IS_SET[field]) print_set(page, slots[slot], names);
    else print_value(page, is_place ? op_lowest(slots[slot]) : slots[slot], names);
}

LOCAL void print_state_entry(Page *page, const Value *slots, int field, int seat) {
    Text brackets = FIELD_BRACKETS[field];
    int first = FIELD_FIRST_SLOT[field], printed = 0;
    print(page, FIELD_NAME[field]);
    print(page, (const char[]){':', brackets[0], 0});
    for (int slot = first; slot < first + FIELD_SIZE[field]; slot++) {
        if (!*SLOT_OWNER[slot]) continue;
        print(page, printed++ ? "," : "");
        if (brackets[0] == '{') {
            print(page, SLOT_OWNER[slot]);
            print(page, ":");
        }
        print_slot(page, slots, slot, seat);
    }
    if (brackets[0]) print(page, brackets + 1);
}

/* State of which the seat sees nothing is left out. */
LOCAL int is_shown(int field, int seat) {
    int shown = FIELD_IS_PLACE[field];
    for (int index = 0; index < FIELD_SIZE[field]; index++) shown |= sees(seat, FIELD_FIRST_SLOT[field] + index);
    return shown;
}

LOCAL void print_what_is_seen(Page *page, const Value *slots, int turn, int seat) {
    print_number_after(page, "{\"seat\":", seat == SPECTATOR ? NONE : seat);
    print_number_after(page, ",\"turn\":", turn < 0 ? NONE : turn);
    print_number_after(page, ",\"dealer\":", slots[DEALER]);
    print_number_after(page, ",\"deal_number\":", slots[DEAL_NUMBER]);
    print(page, ",\"scores\":");
    print_by_seat(page, slots + SCORE);
    print(page, ",\"winners\":");
    print_set(page, slots[WINNING_SEATS], AS_NUMBER);
    print(page, ",\"hand\":");
    print_set(page, seat == SPECTATOR ? 0 : slots[HAND + seat], FIRST_CARD_NAME);
    print(page, ",\"state\":{");
    for (int field = 0, printed = 0; field < FIELD_COUNT; field++) {
        if (!is_shown(field, seat)) continue;
        print(page, printed++ ? "," : "");
        print_state_entry(page, slots, field, seat);
    }
    print(page, "}}");
}
