/* Writes JSON into a caller's buffer, in the manner of snprintf. */

/* The JSON of every value that is not a number. The values of one type stand in a row. */
TABLE(Text, NAMES);
CONSTANTS(FIRST_CARD_NAME);

/* For `names` below, which is otherwise where the values of a type start in NAMES. */
enum { AS_NUMBER = -1 };

/* `length` counts on when there is no more room. */
typedef struct { char *text; size_t size, length; } Page;

LOCAL void print(Page *page, Text text) {
    for (; *text; text++, page->length++)
        if (page->length + 1 < page->size) page->text[page->length] = *text;
}

/* Ends the text, and gives its whole length. */
LOCAL size_t finish(Page *page) {
    if (page->size) page->text[page->length < page->size ? page->length : page->size - 1] = 0;
    return page->length;
}

LOCAL void print_unsigned(Page *page, uint64_t number) {
    char digits[24] = {0}, *first = digits + sizeof digits - 1;
    do *--first = (char)('0' + number % 10); while (number /= 10);
    print(page, first);
}

LOCAL void print_value(Page *page, Value value, int names) {
    if (value == NONE) {
        print(page, "null");
    } else if (names != AS_NUMBER) {
        print(page, NAMES[names + value]);
    } else {
        print(page, value < 0 ? "-" : "");
        print_unsigned(page, (uint64_t)op_abs(value));
    }
}

LOCAL void print_set(Page *page, Value set, int names) {
    print(page, "[");
    for (; set; set = but_lowest(set)) {
        print_value(page, op_lowest(set), names);
        if (but_lowest(set)) print(page, ",");
    }
    print(page, "]");
}

LOCAL void print_list(Page *page, const Value *values, Value length, int names) {
    print(page, "[");
    for (Value n = 0; n < length; n++) {
        print(page, n ? "," : "");
        print_value(page, values[n], names);
    }
    print(page, "]");
}

/* Some text, such as a key, and then a number. */
LOCAL void print_number_after(Page *page, Text text, Value number) {
    print(page, text);
    print_value(page, number, AS_NUMBER);
}

/* A list by seat, from values by team. */
LOCAL void print_by_seat(Page *page, const Value *by_team) {
    for (int seat = 0; seat < SEATS; seat++) print_number_after(page, seat ? "," : "[", by_team[seat % TEAMS]);
    print(page, "]");
}
