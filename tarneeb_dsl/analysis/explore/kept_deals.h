/* The search's memory, which Python holds between calls and reads in match_search.py.
 *
 * Deals are written one after another in an arena of Values, and are known by their offset, with 0
 * for none. Each names the deal before it, so a deal is a whole match from the first deal. Play
 * writes past `used`, and keeping a deal is only moving `used` past it. */

CONSTANTS(START_SIZE, MOST_MOVES, LIST_SIZE, SEEN_WORDS);

/* The slots that one deal hands on to the next: those named below, and then the match state. */
TABLE(int32_t, START_SLOTS);
enum { ITS_NUMBER, ITS_DEALER, ITS_HAND_SIZE, ITS_SCORES };

/* `start` has the values of START_SLOTS as it began. Its actions follow, as int32_t. */
typedef struct { Value parent, moves; uint8_t order[64]; Value start[]; } Deal;

enum {
    POSITIONS,  /* deals that began from something new */
    SAMPLES,    /* deals in which something new happened */
    TIES,       /* deals that ended the match, or left teams level, in a new way */
    UNFINISHED, /* deals of matches that are not over after very many */
    OVERLONG,   /* deals that were given up after MOST_MOVES */
    LIST_COUNT
};

/* `root` is the deal from whose start all play goes on, or 0 for the first deal. `lists` has a
 * count and LIST_SIZE items for each list, then SEEN_WORDS of features, then the least and the
 * greatest value of each of START_SLOTS. */
typedef struct {
    Value chance, work, play_work, used, room, root, faulty, open_goals;
    Value deals, scored, moves, won, next_goal;
    Value lists[];
} Search;

INLINE int32_t *actions_of(const Deal *deal) { return (int32_t *)(uintptr_t)(deal->start + START_SIZE); }
INLINE Value deal_words(Value moves) { return (Value)(sizeof(Deal) / sizeof(Value)) + START_SIZE + (moves + 1) / 2; }

LOCAL void copy_deal(Deal *to, const Deal *from) {
    __builtin_memcpy(to, from, (size_t)deal_words(from->moves) * sizeof(Value));
}

INLINE Value *list_of(Search *search, int list) { return search->lists + list * (LIST_SIZE + 1); }
INLINE Value *seen_of(Search *search) { return list_of(search, LIST_COUNT); }
INLINE Value *ranges_of(Search *search) { return seen_of(search) + SEEN_WORDS; }

/* Gives whether there was room. */
LOCAL int add_to_list(Search *search, int list, Value deal) {
    Value *items = list_of(search, list);
    if (items[0] == LIST_SIZE) return 0;
    items[++items[0]] = deal;
    return 1;
}

/* Any item, but more often a late one, since the early ones are commonplace. 0 if there is none. */
LOCAL Value drawn_from_list(Search *search, int list, Chance *chance) {
    const Value *items = list_of(search, list);
    uint32_t size = (uint32_t)items[0], one = below(chance, size), other = below(chance, size);
    return size ? items[1 + (one > other ? one : other)] : 0;
}
