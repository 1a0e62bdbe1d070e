/* Dealing for a match that people play, whose seed is a whole number or a secret key. */

#include "engines/kernels/secret_key.h"

enum { KEY_BYTES = 32 };
typedef struct { uint64_t number, is_key; uint8_t key[KEY_BYTES]; } Seed;

/* The key, unless that is NULL. */
LOCAL Seed seed_of(uint64_t number, const uint8_t *key) {
    Seed seed = {number, key != NULL, {0}};
    if (key) __builtin_memcpy(seed.key, key, KEY_BYTES);
    return seed;
}

LOCAL void lay_out_by_key(State *s, const uint8_t *key, uint32_t purpose, uint64_t number) {
    KeyedChance chance;
    uint8_t order[64];
    fresh_deck(order);
    keyed_start(&chance, key, purpose, number);
    keyed_shuffle(&chance, order, DECK_SIZE);
    lay_out(s, order);
}

/* These two do what deal_cards and draw_places do. */
LOCAL void deal_cards_from(State *s, const Seed *seed) {
    if (seed->is_key) lay_out_by_key(s, seed->key, FOR_DEAL, (uint64_t)s->slot[DEAL_NUMBER]);
    else deal_cards(s, seed->number);
}

LOCAL int draw_places_from(State *s, const Seed *seed) {
    if (!seed->is_key) return draw_places(s, seed->number);
    KeyedChance chance;
    keyed_start(&chance, seed->key, FOR_FIRST_DEALER, 0);
    start(s, (int)keyed_below(&chance, (uint32_t)SEATS));
    if (OPENING < 0) return DONE;
    lay_out_by_key(s, seed->key, FOR_PLACES, 0);
    return seat_the_players(s);
}
