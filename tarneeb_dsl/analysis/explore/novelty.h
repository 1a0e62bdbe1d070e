/* Tells whether a deal has reached something that no deal before it did. */

/* WATCHED has the slots whose values are features as a deal ends, and LONG_MATCH is a number of
 * deals. START_KINDS and WATCHED_KINDS have these bits for each slot. */
CONSTANTS(WATCHED_COUNT, LONG_MATCH);
TABLE(int32_t, WATCHED);
TABLE(uint8_t, WATCHED_KINDS);
TABLE(uint8_t, START_KINDS);
enum { HOLDS_CARDS = 1, DECIDES_WINNERS = 2 };

enum { AT_START, PAIR_AT_START, TIE_AT_START, AT_END, TIE_AT_END, CASE_SCORED, ACTION_MADE, STILL_UNWON };

/* Notes a feature. Two features seldom share a bit, and then one of them is overlooked. */
LOCAL int is_new(Search *search, int sort, Value one, Value other) {
    Mask hash = (((Mask)one * 8 + (Mask)sort) * CHANCE_STEP ^ (Mask)other) * 0xBF58476D1CE4E5B9u;
    Value *word = seen_of(search) + ((uint32_t)(hash >> 40) & (uint32_t)(SEEN_WORDS - 1));
    Value bit = op_single((Value)(hash >> 34 & 63)), was = *word & bit;
    *word |= bit;
    return !was;
}

/* A small number as it is, a large one by its first four bits, and a set of cards by its size. */
LOCAL Value coarse(Value value, int kind) {
    if (kind & HOLDS_CARDS) return count((Mask)value);
    Mask size = (Mask)op_abs(value);
    if (size <= 64) return value;
    int dropped = highest(size) - 3;
    Value rounded = (Value)(size >> dropped << dropped);
    return value < 0 ? op_negate(rounded) : rounded;
}

/* The teams whose total is that of another team. */
LOCAL Value level_teams(const Value *scores) {
    Value level = 0;
    for (int team = 0; team < TEAMS; team++)
        for (int other = 0; other < team; other++)
            if (scores[team] == scores[other]) level |= op_single(team) | op_single(other);
    return level;
}

LOCAL int starts_anew(Search *search, const Deal *deal) {
    const Value *start = deal->start;
    int found = 0, first_state = ITS_SCORES + TEAMS, paired = (int)op_min(START_SIZE, first_state + 12);
    for (int i = 0; i < START_SIZE; i++) found |= is_new(search, AT_START, i, coarse(start[i], START_KINDS[i]));
    for (int i = first_state; i < paired; i++)
        for (int j = first_state; j < i; j++)
            if ((Mask)start[i] < 5 && (Mask)start[j] < 5)
                found |= is_new(search, PAIR_AT_START, i * paired + j, start[i] * 5 + start[j]);
    Value level = level_teams(start + ITS_SCORES);
    if (level) found |= is_new(search, TIE_AT_START, count((Mask)level), coarse(start[ITS_SCORES + lowest((Mask)level)], 0));
    return found;
}

LOCAL int ends_anew(Search *search, const State *s) {
    int found = 0;
    for (int i = 0; i < WATCHED_COUNT; i++)
        found |= is_new(search, AT_END, i, coarse(s->slot[WATCHED[i]], WATCHED_KINDS[i]));
    return found;
}

/* By how many teams are level, how many stand above them, and how many seats have won. */
LOCAL int ties_anew(Search *search, const State *s) {
    const Value *scores = s->slot + SCORE;
    Value level = level_teams(scores), above = 0, winners = count((Mask)s->slot[WINNING_SEATS]);
    for (int team = 0; level && team < TEAMS; team++) above += scores[team] > scores[lowest((Mask)level)];
    return (level || winners) && is_new(search, TIE_AT_END, level * 16 + above, winners);
}

/* Two long matches of each sort are kept, sorted by what decides their winners. */
LOCAL int is_unwon_anew(Search *search, const Deal *deal) {
    Mask sort = 0;
    if (deal->start[ITS_NUMBER] != LONG_MATCH) return 0;
    for (int i = ITS_SCORES; i < START_SIZE; i++) {
        Value value = deal->start[i], sign = (value > 0) - (value < 0);
        if (START_KINDS[i] & DECIDES_WINNERS)
            sort = sort * 31 + (Mask)(i < ITS_SCORES + TEAMS ? sign : op_max(-3, op_min(value, 3)));
    }
    return is_new(search, STILL_UNWON, (Value)sort, 0) || is_new(search, STILL_UNWON, (Value)sort, 1);
}
