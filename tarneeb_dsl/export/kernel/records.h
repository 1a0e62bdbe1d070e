/* The record of a match, as games/records.py writes it, made by playing its moves again. */

CONSTANTS(RECORD_FORMAT, KEYED_RECORD_FORMAT);
TABLE(Text, RULES_JSON); /* one text */

typedef struct { Play play; Page *page; int deals, moves; } Recorder;

LOCAL void print_seed(Page *page, const Seed *seed) {
    if (!seed->is_key) {
        print_unsigned(page, seed->number);
        return;
    }
    Text digits = "0123456789abcdef";
    print(page, "\"");
    for (int n = 0; n < KEY_BYTES; n++) print(page, (const char[]){digits[seed->key[n] >> 4], digits[seed->key[n] & 15], 0});
    print(page, "\"");
}

LOCAL void print_setup(Page *page, const Setup *setup) {
    print_number_after(page, "\"format\":", setup->seed.is_key ? KEYED_RECORD_FORMAT : RECORD_FORMAT);
    print(page, ",\"rules\":");
    print(page, RULES_JSON[0]);
    print_number_after(page, ",\"dealer\":", setup->dealer);
    print(page, ",\"seating\":");
    print_list(page, setup->seating, SEATS, AS_NUMBER);
    print(page, ",\"scores\":");
    print_by_seat(page, setup->scores);
    print(page, ",\"seed\":");
    print_seed(page, &setup->seed);
}

/* Closes the deal before, and leaves this one open for its moves. */
LOCAL void record_cards(Play *play, const State *s) {
    Recorder *recorder = (Recorder *)play;
    Page *page = recorder->page;
    Value hand_size = s->slot[HAND_SIZE], dealt = SEATS * hand_size;
    print(page, recorder->deals++ ? "]}," : "");
    for (int seat = 0; seat < SEATS; seat++) {
        print(page, seat ? "," : "{\"hands\":[");
        print_list(page, &s->slot[ORDER + seat * hand_size], hand_size, FIRST_CARD_NAME);
    }
    print(page, "],\"stock\":");
    print_list(page, &s->slot[ORDER + dealt], DECK_SIZE - dealt, FIRST_CARD_NAME);
    print(page, ",\"moves\":[");
    recorder->moves = 0;
}

/* Leaves in `s` the state after the moves. It gives 0 if they cannot all be made. */
LOCAL int print_whole_match(Page *page, Play play, const int *moves, int made, State *s) {
    Recorder recorder = {play, page, 0, 0};
    recorder.play.on_cards = record_cards;
    NEW_ACTIONS(open);
    print(page, "{");
    print_setup(page, &play.setup);
    print(page, ",\"deals\":[");
    set_up_state(s, &play.setup);
    if (go_on(&recorder.play, s, GO_ON, open) != ALL_WELL) return 0;
    for (int n = 0; n < made; n++) {
        if (!has_action(open, moves[n])) return 0;
        print(page, recorder.moves++ ? ",\"" : "\"");
        print(page, SPELLINGS[moves[n]]);
        print(page, "\"");
        if (go_on(&recorder.play, s, moves[n], open) != ALL_WELL) return 0;
    }
    print(page, recorder.deals ? "]}]}" : "]}");
    return 1;
}
