/* Shuffles from a secret key of 32 bytes, with ChaCha20 (RFC 8439). It needs only <stdint.h>. */

typedef struct { uint32_t start[16], block[16]; int used; } KeyedChance;

static inline uint32_t chacha_rotated(uint32_t x, int bits) { return x << bits | x >> (32 - bits); }

static inline void chacha_quarter_round(uint32_t *x, int a, int b, int c, int d) {
    x[a] += x[b], x[d] = chacha_rotated(x[d] ^ x[a], 16);
    x[c] += x[d], x[b] = chacha_rotated(x[b] ^ x[c], 12);
    x[a] += x[b], x[d] = chacha_rotated(x[d] ^ x[a], 8);
    x[c] += x[d], x[b] = chacha_rotated(x[b] ^ x[c], 7);
}

/* Starts the stream of one purpose and one deal, which together are the nonce. */
static inline void keyed_start(KeyedChance *chance, const uint8_t *key, uint32_t purpose, uint64_t number) {
    uint32_t *start = chance->start;
    start[0] = 0x61707865u, start[1] = 0x3320646eu, start[2] = 0x79622d32u, start[3] = 0x6b206574u;
    for (int i = 0; i < 8; i++, key += 4)
        start[4 + i] = key[0] | (uint32_t)key[1] << 8 | (uint32_t)key[2] << 16 | (uint32_t)key[3] << 24;
    start[12] = 0, start[13] = purpose, start[14] = (uint32_t)number, start[15] = (uint32_t)(number >> 32);
    chance->used = 16;
}

static inline uint32_t keyed_word(KeyedChance *chance) {
    uint32_t *x = chance->block;
    if (chance->used == 16) {
        for (int i = 0; i < 16; i++) x[i] = chance->start[i];
        for (int round = 0; round < 10; round++) {
            for (int i = 0; i < 4; i++) chacha_quarter_round(x, i, 4 + i, 8 + i, 12 + i);
            for (int i = 0; i < 4; i++) chacha_quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
        }
        for (int i = 0; i < 16; i++) x[i] += chance->start[i];
        chance->start[12]++;
        chance->used = 0;
    }
    return x[chance->used++];
}

/* Words under 2^32 % bound are passed over, so that every result is equally likely. */
static inline uint32_t keyed_below(KeyedChance *chance, uint32_t bound) {
    uint32_t least = (0u - bound) % bound, drawn;
    do drawn = keyed_word(chance); while (drawn < least);
    return drawn % bound;
}

static inline void keyed_shuffle(KeyedChance *chance, uint8_t *items, int n) {
    for (int last = n - 1; last > 0; last--) {
        uint32_t pick = keyed_below(chance, (uint32_t)last + 1);
        uint8_t item = items[pick];
        items[pick] = items[last];
        items[last] = item;
    }
}
