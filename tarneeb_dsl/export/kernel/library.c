/* The kernel of both libraries. The C library and the npm package each wrap what it exports. */

#include "engines/kernels/kernel.h"
#include "engines/kernels/seeds.h"
#include "export/kernel/json.h"
#include "export/kernel/typed_moves.h"
#include "export/kernel/views.h"
#include "export/kernel/events.h"
#include "export/kernel/playing.h"
#include "export/kernel/records.h"

CONSTANTS(MOST_REFUSALS);
TABLE(Text, RULE_NAMES);
TABLE(Text, FAULT_TEXTS);

GENERATED Value machine_refusals(State *s, Mask *out, Value action);

/* A match is a row of words, with its parts at these positions. Its two states take turns: one is
 * the present, and from the other the events of the last action are made again when they are wanted.
 * The words are the caller's, who may have given them any type, so structures are copied as bytes. */
enum { HAS_STARTED, LAST_ACTION, LAST_FAULT, PRESENT, SETUP_AT, OPEN_AT = SETUP_AT + sizeof(Setup) / sizeof(Value) };
#define STATE_AT(which) (OPEN_AT + LANES + (size_t)(which) * (STATE_BYTES / sizeof(Value)))
#define PRESENT_STATE(match) ((match) + STATE_AT((match)[PRESENT]))
#define OTHER_STATE(match) ((match) + STATE_AT(!(match)[PRESENT]))
#define MATCH_BYTES (STATE_AT(2) * sizeof(Value))

INLINE const Value *slots_of(const Value *match) { return PRESENT_STATE(match) + offsetof(State, slot) / sizeof(Value); }
INLINE void load_state(State *s, const Value *words) { __builtin_memcpy(s, words, STATE_BYTES); }
INLINE void load_open(Actions *open, const Value *match) { __builtin_memcpy(open, match + OPEN_AT, ACTIONS_BYTES); }

INLINE Play play_of(const Value *match, const FixedDeal *deals) {
    Play play;
    play.deals = deals;
    play.listener = NULL;
    play.on_cards = NULL;
    __builtin_memcpy(&play.setup, match + SETUP_AT, sizeof play.setup);
    return play;
}

LOCAL int list_actions(const Actions *actions, int *listed) {
    int n = 0;
    EACH_ACTION(action, actions) listed[n++] = action;
    return n;
}

/* Goes on from the match's state, and keeps the result only if all is well. */
LOCAL Outcome take_step(Value *match, const FixedDeal *deals, int action) {
    NEW_STATE(s);
    NEW_ACTIONS(open);
    Play play = play_of(match, deals);
    load_state(s, PRESENT_STATE(match));
    Outcome outcome = go_on(&play, s, action, open);
    match[LAST_FAULT] = s->fault;
    if (outcome != ALL_WELL) return outcome;
    match[HAS_STARTED] = 1;
    match[LAST_ACTION] = action;
    match[PRESENT] = !match[PRESENT];
    __builtin_memcpy(PRESENT_STATE(match), s, STATE_BYTES);
    __builtin_memcpy(match + OPEN_AT, open, ACTIONS_BYTES);
    return ALL_WELL;
}

/* `key` and `scores`, which are by seat, may be NULL. A `dealer` of -1 is drawn. */
EXPORT Outcome start_match(Value *match, const FixedDeal *deals, int fixed_deals, Mask seed, const uint8_t *key, int dealer, const int32_t *scores) {
    Setup setup = {.seed = seed_of(seed, key), .fixed_deals = fixed_deals};
    NEW_STATE(s);
    __builtin_memset(match, 0, MATCH_BYTES);
    if (dealer < -1 || dealer >= SEATS || fixed_deals < 0 || (fixed_deals && !deals)) return NOT_ALLOWED;
    for (int seat = 0; scores && seat < SEATS; seat++) {
        if (beyond(scores[seat]) || scores[seat] != scores[seat % TEAMS]) return NOT_ALLOWED;
        setup.scores[seat % TEAMS] = scores[seat];
    }
    for (int n = 0; n < fixed_deals; n++)
        if (!has_whole_deck(&deals[n])) return WRONG_CARDS;
    if (dealer >= 0) {
        start(s, dealer);
    } else if (draw_places_from(s, &setup.seed) == FAULT) {
        match[LAST_FAULT] = s->fault;
        return RULES_FAILED;
    }
    setup.dealer = s->slot[DEALER];
    for (int seat = 0; seat < SEATS; seat++) setup.seating[seat] = s->slot[SEAT_ORDER + seat];
    set_up_state(s, &setup);
    __builtin_memcpy(match + SETUP_AT, &setup, sizeof setup);
    __builtin_memcpy(PRESENT_STATE(match), s, STATE_BYTES);
    return take_step(match, deals, GO_ON);
}

EXPORT Outcome make_action(Value *match, const FixedDeal *deals, int action) {
    NEW_ACTIONS(open);
    load_open(open, match);
    return has_action(open, action) ? take_step(match, deals, action) : NOT_ALLOWED;
}

EXPORT int match_bytes(void) { return (int)MATCH_BYTES; }

/* It is -1 when no action is open. */
EXPORT int seat_to_move(const Value *match) {
    NEW_ACTIONS(open);
    load_open(open, match);
    return count_actions(open) ? (int)slots_of(match)[PLAYER] : -1;
}

EXPORT int list_legal(const Value *match, int *listed) {
    NEW_ACTIONS(open);
    load_open(open, match);
    return list_actions(open, listed);
}

/* If the advice faults, it gives minus the number of the fault. */
EXPORT int list_advised(const Value *match, int *listed) {
    NEW_STATE(s);
    NEW_ACTIONS(open);
    load_state(s, PRESENT_STATE(match));
    load_open(open, match);
    if (count_actions(open) > 1 && advised(s, open, open)) return -(int)s->fault;
    return list_actions(open, listed);
}

/* The name of the nth of the rules that refuse an action, or NULL. */
EXPORT Text rule_refusing(const Value *match, int action, int n) {
    Mask rules[MOST_REFUSALS];
    NEW_STATE(s);
    load_state(s, PRESENT_STATE(match));
    if (seat_to_move(match) < 0 || !spelling_of(action) || n < 0) return NULL;
    return n < machine_refusals(s, rules, action) && !s->fault ? RULE_NAMES[rules[n]] : NULL;
}

EXPORT void list_points(const Value *match, int32_t *by_seat) {
    for (int seat = 0; seat < SEATS; seat++) by_seat[seat] = (int32_t)slots_of(match)[SCORE + seat % TEAMS];
}

EXPORT void list_players(const Value *match, int32_t *by_seat) {
    Setup setup = play_of(match, NULL).setup;
    for (int seat = 0; seat < SEATS; seat++) by_seat[seat] = (int32_t)setup.seating[seat];
}

EXPORT int winning_seats(const Value *match) { return (int)slots_of(match)[WINNING_SEATS]; }
EXPORT int present_dealer(const Value *match) { return (int)slots_of(match)[DEALER]; }
EXPORT int present_deal_number(const Value *match) { return (int)slots_of(match)[DEAL_NUMBER]; }

/* The fault of the last start or action, or 0; and the place and nature of a fault, or NULL. */
EXPORT int last_fault_number(const Value *match) { return (int)match[LAST_FAULT]; }
EXPORT Text fault_text(int number) { return number ? FAULT_TEXTS[number - 1] : NULL; }

EXPORT int look_at(const Value *match, int seat, int field, int index, Value *value) {
    *value = 0;
    if (!is_viewer(seat) || field < 0 || field >= FIELD_COUNT || index < 0 || index >= FIELD_SIZE[field]) return 0;
    int slot = FIELD_FIRST_SLOT[field] + index;
    Value held = slots_of(match)[slot];
    *value = sees(seat, slot) ? held : FIELD_IS_PLACE[field] ? op_count(held) : 0;
    return sees(seat, slot);
}

/* These three write JSON as snprintf would, and give 0 if they have nothing to write. */
EXPORT size_t view_json(const Value *match, int seat, char *text, size_t size) {
    Page page = {text, size, 0};
    if (is_viewer(seat)) print_what_is_seen(&page, slots_of(match), seat_to_move(match), seat);
    return finish(&page);
}

EXPORT size_t events_json(const Value *match, const FixedDeal *deals, int seat, char *text, size_t size) {
    Page page = {text, size, 0};
    Listener listener = {&page, seat, 0};
    Play play = play_of(match, deals);
    NEW_STATE(s);
    NEW_ACTIONS(open);
    if (!is_viewer(seat) || !match[HAS_STARTED]) return finish(&page);
    play.listener = &listener;
    load_state(s, OTHER_STATE(match));
    print(&page, "[");
    go_on(&play, s, (int)match[LAST_ACTION], open);
    print(&page, "]");
    return finish(&page);
}

EXPORT size_t record_json(const Value *match, const FixedDeal *deals, const int *moves, int made, char *text, size_t size) {
    Page page = {text, size, 0};
    NEW_STATE(s);
    int leads_here = match[HAS_STARTED] && print_whole_match(&page, play_of(match, deals), moves, made, s);
    for (int slot = 0; leads_here && slot < SLOTS; slot++) leads_here = s->slot[slot] == slots_of(match)[slot];
    if (!leads_here) page.length = 0;
    return finish(&page);
}

/* Bots draw from a stream for each seat, as those of a command with this seed do. */
EXPORT void seed_bots(Chance *by_seat, Mask seed) {
    for (int seat = 0; seat < SEATS; seat++) by_seat[seat] = chance_of2(seed, FOR_BOT, (uint64_t)seat);
}

EXPORT int draw_for_bot(Chance *by_seat, int seat, int choices) { return random_index(&by_seat[seat], choices); }
