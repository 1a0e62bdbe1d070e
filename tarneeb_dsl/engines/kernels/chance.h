/* Random numbers: SplitMix64, started from a seed and a path of numbers. */

typedef uint64_t Chance;
#define CHANCE_STEP 0x9E3779B97F4A7C15u

INLINE uint64_t word(Chance *chance) {
    uint64_t z = *chance += CHANCE_STEP;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

INLINE uint32_t below(Chance *chance, uint32_t bound) { return (uint32_t)((word(chance) >> 32) * bound >> 32); }

INLINE Chance chance_of(uint64_t seed, uint64_t a) {
    Chance chance = word(&seed) + a;
    return word(&chance);
}
INLINE Chance chance_of2(uint64_t seed, uint64_t a, uint64_t b) { return chance_of(word(&seed) + a, b); }
INLINE Chance chance_of3(uint64_t seed, uint64_t a, uint64_t b, uint64_t c) { return chance_of2(word(&seed) + a, b, c); }

INLINE void shuffle(Chance *chance, uint8_t *items, int n) {
    Chance own = *chance;
    for (int last = n - 1; last > 0; last--) {
        uint32_t pick = below(&own, (uint32_t)last + 1);
        uint8_t item = items[pick];
        items[pick] = items[last];
        items[last] = item;
    }
    *chance = own;
}
