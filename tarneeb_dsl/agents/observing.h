/* Writes observations, as observations.py does. episode_kernel.py makes the tables.
 *
 * A viewer is a seat, or the number SEATS for the whole state, which is counted from seat 0. */

/* MOVES is the number of actions. The rest are places in an observation. */
CONSTANTS(MOVES, FIRST_TURN, FIRST_KNOWN);
TABLE(int32_t, VIEWERS);
TABLE(int32_t, FIELDS);
TABLE(int32_t, CELLS);        /* rows of 64: how far after a field's first cell each value has its own, or -1 */
TABLE(int32_t, DECISION);     /* for each instruction, its cell or -1 */
TABLE(int32_t, MADE_CELL);    /* for each action, its place among a seat's `made` */
TABLE(int32_t, MADE_IN_PUBLIC); /* the same, as the other seats see it */
TABLE(int32_t, INDEX_OF);     /* for each action, its place in the mask */
TABLE(int32_t, SEEN_BY);      /* for each slot, the seats that see it */
TABLE(uint8_t, HOLDER);       /* for each slot, the seat whose place it is, or SEATS */

typedef struct { int32_t features, first_field, end_of_fields, first_made; } Viewer;
typedef struct { int32_t slot, kind, number, exists, first_cell, row; } Field;
enum { PLACE, SET, NUMBER, ONE_VALUE };

/* What the seats remember of the deal. After it come, for each seat, SEATS + 1 sets of cards that
 * it last saw going to each holder; then each seat's `made` in truth, and then in public. */
typedef struct { Value moves; } Memory;

#define KNOWN_BYTES (sizeof(Mask) * (size_t)(SEATS * (SEATS + 1)))
#define MEMORY_BYTES (sizeof(Memory) + KNOWN_BYTES + 2 * sizeof(float) * (size_t)(SEATS * MOVES))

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
    made_by(memory, seat, 1)[MADE_IN_PUBLIC[action]] = (float)memory->moves;
}

LOCAL void remember_cards(Memory *memory, int watchers, Mask cards, int place) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (!(watchers >> seat & 1)) continue;
        Mask *known = known_by(memory, seat);
        for (int holder = 0; holder <= SEATS; holder++) known[holder] &= ~cards;
        if (!(SEEN_BY[place] >> seat & 1)) known[HOLDER[place]] |= cards;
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

INLINE int counted_from(int observer, int seat) { return seat >= observer ? seat - observer : seat - observer + SEATS; }

INLINE void write_field(const Field *field, Value value, float *out) {
    if (field->kind == PLACE) out[field->number] = (float)count((Mask)value);
    else if (field->kind != SET && value == NONE) return;
    if (field->kind == NUMBER) out[field->number] = (float)value;
    if (field->exists >= 0) out[field->exists] = 1;
    if (field->first_cell >= 0)
        mark(out + field->first_cell, field->row, (Mask)(field->kind == ONE_VALUE ? op_single(value) : value));
}

/* Row 0 of CELLS is that of the deck. */
LOCAL void write_observation(const State *s, const Memory *memory, int viewer_number, float *out) {
    const Viewer *viewer = (const Viewer *)VIEWERS + viewer_number;
    int sees_all = viewer_number == SEATS, own = sees_all ? 0 : viewer_number;
    __builtin_memset(out, 0, sizeof(float) * (size_t)viewer->features);
    out[own] = 1;
    if (DECISION[s->slot[PC]] >= 0)
        out[DECISION[s->slot[PC]]] = out[FIRST_TURN + counted_from(own, (int)s->slot[PLAYER])] = 1;
    for (int n = viewer->first_field; n < viewer->end_of_fields; n++) {
        const Field *field = (const Field *)FIELDS + n;
        write_field(field, s->slot[field->slot], out);
    }
    for (int seat = 0; seat < SEATS; seat++)
        __builtin_memcpy(out + viewer->first_made + counted_from(own, seat) * MOVES,
                         made_by(memory, seat, !sees_all && seat != own), sizeof(float) * (size_t)MOVES);
    for (int holder = 0; holder <= SEATS && !sees_all; holder++) {
        int turned = holder == SEATS ? SEATS : counted_from(own, holder);
        mark(out + FIRST_KNOWN + turned * DECK_SIZE, 0, known_by(memory, own)[holder]);
    }
}

/* With no actions, it is all zeros. */
LOCAL void write_mask(const Actions *open, uint8_t *out) {
    __builtin_memset(out, 0, (size_t)MOVES);
    if (open) EACH_ACTION(action, open) out[INDEX_OF[action]] = 1;
}
