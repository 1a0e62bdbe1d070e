/* Writes observations, as observations.py does. episode_kernel.py makes the tables.
 *
 * A viewer is a seat, or the number SEATS for the whole state, which is counted from seat 0. */

/* MOVES is the number of actions. The rest are places in an observation. */
CONSTANTS(MOVES, FIRST_TURN, FIRST_KNOWN, LEADING_CELLS);
CONSTANTS(SEAT_FIELDS, DECK_RUNS, ACTION_RUNS, HAS_SECRET_MOVES);
TABLE(uint8_t, DECK_RUN);     /* the deck as runs of cards with consecutive numbers: the first and the length */
TABLE(int32_t, ACTION_RUN);   /* the same for the actions, with at most four in a run, all in one lane */
TABLE(int32_t, VIEWERS);
TABLE(int32_t, FIELDS);
TABLE(int32_t, CELLS);        /* rows of 64: how far after a field's first cell each value has its own, or -1 */
TABLE(int32_t, DECISION);     /* for each instruction, its cell or -1 */
TABLE(int32_t, MADE_CELL);    /* for each action, its place among a seat's `made` */
TABLE(int32_t, MADE_IN_PUBLIC); /* the same, as the other seats see it */
TABLE(int32_t, SEEN_BY);      /* for each slot, the seats that see it */
TABLE(uint8_t, HOLDER);       /* for each slot, the seat whose place it is, or SEATS */

typedef struct { int32_t features, first_field, fields, first_made; } Viewer;
typedef struct { int32_t slot, kind, number, exists, first_cell, cells, row; } Field;
enum { PILE, PLACE, SET, NUMBER, ONE_VALUE }; /* A pile is a place that shows many cards. */

/* What the seats remember of the deal. After it come, for each seat, SEATS + 1 sets of cards that
 * it last saw going to each holder; then each seat's `made` in truth; and then, if any move has
 * a secret argument, as the other seats saw it. */
typedef struct { Value moves; } Memory;

#define KNOWN_BYTES (sizeof(Mask) * (size_t)(SEATS * (SEATS + 1)))
#define MADE_BYTES (sizeof(Value) * (size_t)((SEATS * MOVES + 1) / 2)) /* floats, in whole words */
#define MEMORY_BYTES (sizeof(Memory) + KNOWN_BYTES + (size_t)(1 + HAS_SECRET_MOVES) * MADE_BYTES)

INLINE Mask *known_by(const Memory *memory, int seat) { return (Mask *)(memory + 1) + seat * (SEATS + 1); }

INLINE float *made_by(const Memory *memory, int seat, int in_public) {
    return (float *)known_by(memory, SEATS) + (in_public * SEATS + seat) * MOVES;
}

LOCAL void forget(Memory *memory, State *s, int at, const Value *values, int n) {
    (void)s, (void)at, (void)values, (void)n;
    __builtin_memset(memory, 0, MEMORY_BYTES);
}

LOCAL void remember_move(Memory *memory, State *s, int at, int action) {
    (void)at;
    int seat = (int)s->slot[PLAYER];
    made_by(memory, seat, 0)[MADE_CELL[action]] = (float)++memory->moves;
    if (HAS_SECRET_MOVES) made_by(memory, seat, 1)[MADE_IN_PUBLIC[action]] = (float)memory->moves;
}

LOCAL void remember_cards(Memory *memory, int watchers, Mask cards, int place) {
    for (int seat = 0; seat < SEATS; seat++) {
        Mask *known = known_by(memory, seat), seen = watchers >> seat & 1 ? cards : 0;
        UNROLLED for (int holder = 0; holder <= SEATS; holder++) known[holder] &= ~seen;
        if (!(SEEN_BY[place] >> seat & 1)) known[HOLDER[place]] |= seen;
    }
}

LOCAL void remember_put(Memory *memory, State *s, int at, Mask cards, int from, int to) {
    (void)s, (void)at;
    remember_cards(memory, SEEN_BY[from] | SEEN_BY[to], cards, to);
}

LOCAL void remember_show(Memory *memory, State *s, int at, Mask cards, int slot) {
    (void)s, (void)at;
    remember_cards(memory, ~0, cards, slot);
}

INLINE void mark(float *first_cell, int row, Mask values) {
    for (const int32_t *cells = CELLS + 64 * row; values; values &= values - 1)
        if (cells[lowest(values)] >= 0) first_cell[cells[lowest(values)]] = 1;
}

typedef uint32_t EightWords __attribute__((vector_size(32)));

/* Writes 1 or 0 in the eight cells from `at`, for those bits. They lie within one half of `bits`. */
INLINE void write_eight_bits(float *cells, Mask bits, int at) {
    const EightWords each = (EightWords){1, 2, 4, 8, 16, 32, 64, 128} << at % 32;
    const int32_t one_as_a_float = 0x3F800000;
    EightWords floats = (EightWords)((((uint32_t)(bits >> at / 32 * 32) & each) == each) & one_as_a_float);
    __builtin_memcpy(cells + at, &floats, sizeof floats);
}

/* Writes a cell for every card of the deck, with no branch that depends on the cards. */
INLINE void write_cards(float *cells, Mask cards) {
    Mask packed = 0;
    int at = 0;
    UNROLLED for (int run = 0; run < DECK_RUNS; at += DECK_RUN[2 * run++ + 1])
        packed |= (cards >> DECK_RUN[2 * run] & ~(Mask)0 >> (64 - DECK_RUN[2 * run + 1])) << at;
    UNROLLED for (at = 0; at + 8 <= DECK_SIZE; at += 8) write_eight_bits(cells, packed, at);
    if (DECK_SIZE >= 40 && at < DECK_SIZE) write_eight_bits(cells, packed, DECK_SIZE - 8);
    else for (; at < DECK_SIZE; at++) cells[at] = (float)(packed >> at & 1);
}

/* The same, for a set that is mostly empty. */
INLINE void write_few_cards(float *cells, Mask cards) {
    if (cards) write_cards(cells, cards);
    else write_cards(cells, 0); /* The compiler makes this a few stores of zeros. */
}

/* Quicker than a call to memcpy, for so few. */
INLINE void copy_cells(float *to, const float *from, int cells) {
    int at = 0;
    UNROLLED for (; at + 8 <= cells; at += 8) {
        EightWords eight;
        __builtin_memcpy(&eight, from + at, sizeof eight);
        __builtin_memcpy(to + at, &eight, sizeof eight);
    }
    for (; at < cells; at++) to[at] = from[at];
}

INLINE int counted_from(int observer, int seat) { return seat >= observer ? seat - observer : seat - observer + SEATS; }

INLINE void write_field(const Field *field, Value value, float *out) {
    if (field->kind == PILE || field->kind == PLACE) out[field->number] = (float)count((Mask)value);
    if (field->kind == NUMBER) out[field->number] = (float)either(value == NONE, 0, value);
    if (field->exists >= 0) out[field->exists] = value != NONE;
    if (field->kind == PILE) write_cards(out + field->first_cell, (Mask)value);
    else if (field->cells) {
        __builtin_memset(out + field->first_cell, 0, sizeof(float) * (size_t)field->cells);
        mark(out + field->first_cell, field->row, (Mask)(field->kind == ONE_VALUE ? op_single(value) : value));
    }
}

#ifdef REGIONS
#define WHOLLY_UNROLLED _Pragma("GCC unroll 128")
#else
#define WHOLLY_UNROLLED
#endif

/* On the native engine the tables are constants, so this becomes straight code. Every seat has the
 * same fields as seat 0 in all but their slots and rows. */
INLINE void write_seats_fields(const State *s, const Field *own, float *out) {
    WHOLLY_UNROLLED for (int at = 0; at < SEAT_FIELDS; at++) {
        const int32_t *shape = FIELDS + 7 * at;
        Field field = {own[at].slot, shape[1], shape[2], shape[3], shape[4], shape[5], own[at].row};
        write_field(&field, s->slot[field.slot], out);
    }
}

/* It writes each cell once, since clearing them all first would take as long again. */
LOCAL void write_observation(const State *s, const Memory *memory, int viewer_number, float *restrict out) {
    const Viewer *viewer = (const Viewer *)VIEWERS + viewer_number;
    int sees_all = viewer_number == SEATS, own = sees_all ? 0 : viewer_number;
    __builtin_memset(out, 0, sizeof(float) * (size_t)LEADING_CELLS);
    out[own] = 1;
    if (DECISION[s->slot[PC]] >= 0)
        out[DECISION[s->slot[PC]]] = out[FIRST_TURN + counted_from(own, (int)s->slot[PLAYER])] = 1;
    const Field *fields = (const Field *)FIELDS + viewer->first_field;
    if (!sees_all) write_seats_fields(s, fields, out);
    else for (int at = 0; at < viewer->fields; at++) write_field(fields + at, s->slot[fields[at].slot], out);
    for (int seat = 0; seat < SEATS; seat++)
        copy_cells(out + viewer->first_made + counted_from(own, seat) * MOVES,
                   made_by(memory, seat, HAS_SECRET_MOVES && !sees_all && seat != own), MOVES);
    for (int holder = 0; holder <= SEATS && !sees_all; holder++) {
        int turned = holder == SEATS ? SEATS : counted_from(own, holder);
        write_few_cards(out + FIRST_KNOWN + turned * DECK_SIZE, known_by(memory, own)[holder]);
    }
}

#define AS_BYTES(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1}
#define FOUR_AS_BYTES(n) AS_BYTES(n), AS_BYTES(n + 1), AS_BYTES(n + 2), AS_BYTES(n + 3)
static const uint8_t FOUR_BITS[16][4] = {FOUR_AS_BYTES(0), FOUR_AS_BYTES(4), FOUR_AS_BYTES(8), FOUR_AS_BYTES(12)};

/* With no actions, it is all zeros. */
LOCAL void write_mask(const Actions *open, uint8_t *restrict out) {
    WHOLLY_UNROLLED for (int run = 0; run < ACTION_RUNS; run++) {
        int first = ACTION_RUN[2 * run], length = ACTION_RUN[2 * run + 1];
        Mask bits = open ? open->lane[first / 64] >> first % 64 : 0;
        __builtin_memcpy(out, FOUR_BITS[bits & 15], (size_t)length);
        out += length;
    }
}
