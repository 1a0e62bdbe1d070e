/* The primitive operations. Each `op_` is defined for all operands, and a `bad_` says when the
 * rules fault instead. A set is a mask held in a Value. */

INLINE int count(Mask set) { return __builtin_popcountll(set); }
INLINE int lowest(Mask set) { return __builtin_ctzll(set); }
INLINE int highest(Mask set) { return 63 - __builtin_clzll(set); }
INLINE Value but_lowest(Value set) { return (Value)((Mask)set & ((Mask)set - 1)); }

/* The member that has n others below it. pdep is very slow on AMD processors before Zen 3. */
INLINE int nth_member(Mask set, int n) {
#if defined __x86_64__ && defined __BMI2__ && !defined __bdver4__ && !defined __znver1__ && !defined __znver2__
    return lowest(__builtin_ia32_pdep_di((Mask)1 << n, set));
#else
    const Mask ones = 0x0101010101010101u, tops = ones << 7, beyond_n = ones * (Mask)(n + 1);
    Mask sums = set - (set >> 1 & ones * 0x55);
    sums = (sums & ones * 0x33) + (sums >> 2 & ones * 0x33);
    sums = ((sums + (sums >> 4)) & ones * 0x0F) * ones;
    int byte = lowest(((sums | tops) - beyond_n) & tops) - 7;
    Mask spread = (set >> byte & 0xFF) * ones & 0x8040201008040201u;
    Mask within = ((spread + ones * 0x7F) >> 7 & ones) * ones + (sums << 8 >> byte & 0xFF) * ones;
    return byte + (lowest(((within | tops) - beyond_n) & tops) >> 3);
#endif
}

/* `truth ? one : other` for a truth of 0 or 1, without a branch. */
INLINE Value either(Value truth, Value one, Value other) { return other ^ ((one ^ other) & -truth); }

/* Where a key lies in a table whose last entry is for all other keys. */
INLINE Mask position(Value key, Value low, Mask size) {
    Mask offset = (Mask)key - (Mask)low;
    return offset < size ? offset : size;
}

INLINE Value op_either(Value truth, Value one, Value other) { return either(truth, one, other); }
INLINE Value op_xor(Value a, Value b) { return a ^ b; }
INLINE Value op_shift_left(Value a, Value bits) { return (Value)((Mask)a << bits); }
INLINE Value op_shift_right(Value a, Value bits) { return a >> bits; }
INLINE Value op_first(Value set) { return lowest((Mask)set); }
INLINE Value op_but_lowest(Value set) { return but_lowest(set); }
INLINE Value op_is(Value a) { return a != 0; }
INLINE Value op_not(Value a) { return a == 0; }
INLINE Value op_equal(Value a, Value b) { return a == b; }
INLINE Value op_less(Value a, Value b) { return a < b; }
INLINE Value op_at_most(Value a, Value b) { return a <= b; }
INLINE Value op_plus(Value a, Value b) { return (Value)((Mask)a + (Mask)b); }
INLINE Value op_negate(Value a) { return (Value)(0 - (Mask)a); }
INLINE Value op_min(Value a, Value b) { return a < b ? a : b; }
INLINE Value op_max(Value a, Value b) { return a > b ? a : b; }
INLINE Value op_abs(Value a) { return op_max(a, op_negate(a)); }
INLINE Value op_union(Value a, Value b) { return a | b; }
INLINE Value op_common(Value a, Value b) { return a & b; }
INLINE Value op_without(Value a, Value b) { return a & ~b; }
INLINE Value op_single(Value a) { return (Value)((Mask)((Mask)a < 64) << (a & 63)); }
INLINE Value op_has(Value set, Value a) { return (Value)((Mask)set >> (a & 63) & ((Mask)a < 64)); }
INLINE Value op_count(Value set) { return count((Mask)set); }
INLINE Value op_lowest(Value set) { return set ? lowest((Mask)set) : NONE; }
INLINE Value op_highest(Value set) { return set ? highest((Mask)set) : NONE; }
INLINE Value op_only(Value set) { return but_lowest(set) ? NONE : op_lowest(set); }
INLINE Value op_suit(Value card) { return card >> 4; }
INLINE Value op_rank(Value card) { return card & 15; }
INLINE Value op_suit_cards(Value suit) { return either((Mask)suit < 4, (Value)((Mask)0xFFFF << 16 * (suit & 3)), 0); }
INLINE Value op_rank_cards(Value rank) { return either((Mask)rank < 16, (Value)((Mask)0x0001000100010001 << (rank & 15)), 0); }

INLINE int beyond(Value a) { return (Mask)a + GREATEST_INTEGER > 2 * (Mask)GREATEST_INTEGER; }
INLINE Value op_beyond(Value a) { return beyond(a); }
INLINE Value op_add(Value a, Value b) { return op_plus(a, b); }
INLINE int bad_add(Value a, Value b) { return beyond(op_add(a, b)); }
INLINE Value op_subtract(Value a, Value b) { return op_plus(a, op_negate(b)); }
INLINE int bad_subtract(Value a, Value b) { return beyond(op_subtract(a, b)); }
INLINE Value op_multiply(Value a, Value b) { return (Value)((Mask)a * (Mask)b); }
INLINE int bad_multiply(Value a, Value b) { return beyond(op_multiply(a, b)); }

/* Division rounds down, so a remainder has the sign of the divisor. */
INLINE Value op_divide(Value a, Value b) {
    if (b == 0 || b == -1) return op_multiply(a, b);
    return a / b - ((a % b != 0) & ((a < 0) != (b < 0)));
}
INLINE int bad_divide(Value a, Value b) { return (void)a, b == 0; }
INLINE Value op_modulo(Value a, Value b) { return op_subtract(a, op_multiply(op_divide(a, b), b)); }
INLINE int bad_modulo(Value a, Value b) { return bad_divide(a, b); }

INLINE Value op_known(Value a) { return a; }
INLINE int bad_known(Value a) { return a == NONE; }
INLINE Value op_card(Value rank, Value suit) { return op_plus(op_multiply(16, suit), rank); }
INLINE int bad_card(Value rank, Value suit) { return (void)suit, (Mask)rank >= 16; }
INLINE Value op_rounds(Value a) { return op_max(a, 0); }
INLINE int bad_rounds(Value a) { return a > LOOP_ROUNDS; }
INLINE Value op_one_case(Value set) { return set ? highest((Mask)set) : -1; }
INLINE int bad_one_case(Value set) { return but_lowest(set) != 0; }
