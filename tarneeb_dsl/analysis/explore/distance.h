/* Measures a state's distance from a goal, from the table that distance_table.py writes.
 * condition_distance.py says what each kind of distance means. */

enum {
    N_CONST, N_LOCAL, N_LOAD, N_LOAD_AT, N_TOP_OF_STOCK, N_IF, N_LET, N_PICK, N_FAIL,
    N_FOLD_ANY, N_FOLD_SUM, N_FOLD_MAX, N_FOLD_MIN, N_FOLD_UNION, N_FOLD_SELECT, N_FOLD_BEST,
    N_NOT, N_ABS, N_NEGATE, N_SINGLE, N_COUNT, N_LOWEST, N_HIGHEST, N_ONLY, N_SUIT, N_RANK,
    N_SUIT_CARDS, N_RANK_CARDS, N_KNOWN, N_ROUNDS, N_ONE_CASE,
    N_PLUS, N_EQUAL, N_LESS, N_AT_MOST, N_MIN, N_MAX, N_UNION, N_COMMON, N_WITHOUT, N_HAS,
    N_ADD, N_SUBTRACT, N_MULTIPLY, N_DIVIDE, N_MODULO, N_CARD,
    N_SUM, N_LEAST, N_TOTAL, N_NEAREST, N_GAP, N_SET_GAP, N_UNEQUAL
};

CONSTANTS(STUBBORN, MISSING_MEMBER);
#define NEVER ((Value)1000000000000000)

/* `steps` counts the nodes visited. `has_failed` is set where the rules would fault. */
typedef struct { const Value *table; Value *locals; const State *state; Value steps; int has_failed; } Meter;

/* The members of a fold's domain that are yet to come. A fold is: local, counting, domain, body. */
typedef struct { Value left, member, local, is_counting; } Members;

LOCAL Value value_of_node(Meter *m, Value at);

INLINE Value value_of(Meter *m, Value at) {
    const Value *node = m->table + at;
    if (node[0] > N_LOAD) return value_of_node(m, at);
    return node[0] == N_CONST ? node[1] : node[0] == N_LOCAL ? m->locals[node[1]] : m->state->slot[node[1]];
}

INLINE Members members_of(Meter *m, const Value *fold) {
    Value domain = value_of(m, fold[3]);
    if (fold[2]) domain = op_max(0, op_min(domain, LOOP_ROUNDS));
    return (Members){domain, -1, fold[1], fold[2]};
}

INLINE int next_member(Meter *m, Members *each) {
    if (!each->left) return 0;
    each->member = each->is_counting ? each->member + 1 : lowest((Mask)each->left);
    each->left = each->is_counting ? each->left - 1 : but_lowest(each->left);
    m->locals[each->local] = each->member;
    m->steps++;
    return 1;
}

LOCAL Value folded(Meter *m, const Value *fold) {
    Value kind = fold[0], result = kind == N_FOLD_MAX || kind == N_FOLD_MIN ? NONE : 0, greatest = NONE;
    for (Members each = members_of(m, fold); next_member(m, &each);) {
        Value body = value_of(m, fold[4]);
        switch (kind) {
        case N_FOLD_ANY: if (body) return 1; break;
        case N_FOLD_SUM: result = op_plus(result, body); break;
        case N_FOLD_MAX: result = op_max(result, body); break;
        case N_FOLD_MIN: if (body != NONE && (result == NONE || body < result)) result = body; break;
        case N_FOLD_UNION: result |= body; break;
        case N_FOLD_SELECT: if (body) result |= op_single(each.member); break;
        default:
            if (body > greatest) result = 0, greatest = body;
            if (body == greatest) result |= op_single(each.member);
        }
    }
    return result;
}

/* A let is: body, count, and then each local with its value. */
LOCAL void bind_locals(Meter *m, const Value *let) {
    Value values[let[2]];
    for (int i = 0; i < let[2]; i++) values[i] = value_of(m, let[4 + 2 * i]);
    for (int i = 0; i < let[2]; i++) m->locals[let[3 + 2 * i]] = values[i];
}

LOCAL Value top_card_of_stock(const State *s) {
    for (int i = 0; i < DECK_SIZE; i++)
        if (op_has(s->slot[STOCK], s->slot[ORDER + i])) return s->slot[ORDER + i];
    return NONE;
}

#define UNARY(kind, name) case kind: return op_##name(value_of(m, node[1]))
#define BINARY(kind, name) case kind: a = value_of(m, node[1]); return op_##name(a, value_of(m, node[2]))
#define PARTIAL_UNARY(kind, name) \
    case kind: a = value_of(m, node[1]); m->has_failed |= bad_##name(a); return op_##name(a)
#define PARTIAL_BINARY(kind, name) \
    case kind: a = value_of(m, node[1]), b = value_of(m, node[2]); m->has_failed |= bad_##name(a, b); return op_##name(a, b)

LOCAL Value value_of_node(Meter *m, Value at) {
    const Value *node = m->table + at;
    Value a, b;
    m->steps++;
    switch (node[0]) {
    case N_LOAD_AT:
        a = op_plus(node[1], value_of(m, node[2]));
        if ((Mask)a < (Mask)SLOTS) return m->state->slot[a];
        return m->has_failed = 1;
    case N_TOP_OF_STOCK: return top_card_of_stock(m->state);
    case N_IF: return value_of(m, node[value_of(m, node[1]) ? 2 : 3]);
    case N_LET: bind_locals(m, node); return value_of(m, node[1]);
    case N_PICK: a = op_subtract(value_of(m, node[1]), node[2]); return (Mask)a < (Mask)node[3] ? node[5 + a] : node[4];
    case N_FAIL: return m->has_failed = 1;
    UNARY(N_NOT, not); UNARY(N_ABS, abs); UNARY(N_NEGATE, negate); UNARY(N_SINGLE, single);
    UNARY(N_COUNT, count); UNARY(N_LOWEST, lowest); UNARY(N_HIGHEST, highest); UNARY(N_ONLY, only);
    UNARY(N_SUIT, suit); UNARY(N_RANK, rank); UNARY(N_SUIT_CARDS, suit_cards); UNARY(N_RANK_CARDS, rank_cards);
    PARTIAL_UNARY(N_KNOWN, known); PARTIAL_UNARY(N_ROUNDS, rounds); PARTIAL_UNARY(N_ONE_CASE, one_case);
    BINARY(N_PLUS, plus); BINARY(N_EQUAL, equal); BINARY(N_LESS, less); BINARY(N_AT_MOST, at_most);
    BINARY(N_MIN, min); BINARY(N_MAX, max); BINARY(N_UNION, union); BINARY(N_COMMON, common);
    BINARY(N_WITHOUT, without); BINARY(N_HAS, has);
    PARTIAL_BINARY(N_ADD, add); PARTIAL_BINARY(N_SUBTRACT, subtract); PARTIAL_BINARY(N_MULTIPLY, multiply);
    PARTIAL_BINARY(N_DIVIDE, divide); PARTIAL_BINARY(N_MODULO, modulo); PARTIAL_BINARY(N_CARD, card);
    default: return folded(m, node);
    }
}

LOCAL Value distance_of(Meter *m, Value at);

INLINE Value distance_sum(Value a, Value b) { return op_min(a + b, NEVER); }

/* The sum of the `wanted` least distances among the members that are at any. */
LOCAL Value nearest_changes(Meter *m, const Value *fold, Value wanted) {
    Value gaps[64], total = 0;
    int found = 0;
    for (Members each = members_of(m, fold); found < 64 && next_member(m, &each);) {
        Value gap = distance_of(m, fold[4]);
        if (!gap) continue;
        int at = found++;
        for (; at && gaps[at - 1] > gap; at--) gaps[at] = gaps[at - 1];
        gaps[at] = gap;
    }
    for (int i = 0; i < found && i < wanted; i++) total = distance_sum(total, gaps[i]);
    return distance_sum(total, MISSING_MEMBER * op_min(64, op_max(0, wanted - found)));
}

/* A comparison is: one, other, weight; and for a gap then low, high, passing, failing. */
LOCAL Value comparison_distance(Meter *m, const Value *node) {
    Value one = value_of(m, node[1]), other = value_of(m, node[2]), weight = node[3];
    if (m->has_failed) return STUBBORN;
    if (node[0] == N_UNEQUAL) return one == other ? weight : 0;
    if (node[0] == N_SET_GAP) return weight * count((Mask)(one ^ other));
    Value gap = op_subtract(one, other);
    Value lacking = gap < node[4] ? op_subtract(node[4], gap) : gap > node[5] ? op_subtract(node[5], gap) : 0;
    if (lacking && node[6]) return nearest_changes(m, m->table + node[lacking > 0 ? 6 : 7], op_abs(lacking));
    return weight * (beyond(lacking) ? 1 : op_abs(lacking));
}

LOCAL Value distance_over_members(Meter *m, const Value *fold) {
    Members each = members_of(m, fold);
    if (m->has_failed) return STUBBORN;
    if (fold[0] == N_NEAREST && !each.left) return distance_sum(distance_of(m, fold[5]), MISSING_MEMBER);
    Value result = fold[0] == N_NEAREST ? NEVER : 0;
    while ((result || fold[0] == N_TOTAL) && next_member(m, &each)) {
        Value own = distance_of(m, fold[4]);
        result = fold[0] == N_NEAREST ? op_min(result, own) : distance_sum(result, own);
    }
    return result;
}

LOCAL Value distance_of(Meter *m, Value at) {
    const Value *node = m->table + at;
    Value first;
    m->steps++;
    m->has_failed = 0;
    switch (node[0]) {
    case N_CONST: return node[1];
    case N_SUM: first = distance_of(m, node[1]); return distance_sum(first, distance_of(m, node[2]));
    case N_LEAST: first = distance_of(m, node[1]); return first ? op_min(first, distance_of(m, node[2])) : 0;
    case N_LET: bind_locals(m, node); return m->has_failed ? STUBBORN : distance_of(m, node[1]);
    case N_TOTAL: case N_NEAREST: return distance_over_members(m, node);
    default: return comparison_distance(m, node);
    }
}
