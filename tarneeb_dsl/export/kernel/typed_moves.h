/* Reads moves and cards as people type them. export/typed_moves.py makes the tables. */

/* By action, and "" for a number that is no action. */
TABLE(Text, SPELLINGS);

/* Characters in UTF-8, and the plain text that each stands for. */
CONSTANTS(FOLDED_COUNT);
TABLE(Text, FOLDED_FROM);
TABLE(Text, FOLDED_TO);

/* An action is a row of WORDS, which ends with -1. A word is a row of FORMS, which ends where the
 * next word's starts. The first 64 words are the cards. */
TABLE(int32_t, FIRST_WORD);
TABLE(int32_t, WORDS);
TABLE(int32_t, FIRST_FORM);
TABLE(Text, FORMS);

enum { LONGEST_TYPED = 800 };

/* What follows `start` in the text, or NULL if the text starts otherwise. */
LOCAL Text after(Text text, Text start) {
    for (; *start; start++, text++)
        if (*text != *start) return NULL;
    return text;
}

/* Writes the plain form of a text, with one space between words or none. It gives 0 if too long. */
LOCAL int fold_text(Text text, int keeps_spaces, char *plain) {
    Page page = {plain, LONGEST_TYPED, 0};
    int is_space_due = 0;
    while (*text) {
        char unchanged[2] = {*text, 0};
        Text piece = unchanged, rest = NULL;
        for (int n = 0; !rest && n < FOLDED_COUNT; n++)
            if ((rest = after(text, FOLDED_FROM[n]))) piece = FOLDED_TO[n];
        text = rest ? rest : text + 1;
        if (*piece == ' ') {
            is_space_due = keeps_spaces && page.length;
        } else if (*piece) {
            print(&page, is_space_due ? " " : "");
            print(&page, piece);
            is_space_due = 0;
        }
    }
    return finish(&page) < LONGEST_TYPED;
}

/* Whether a plain text is these words in some of their forms, with `gap` between them. */
LOCAL int spells(Text text, const int32_t *words, Text gap) {
    for (int form = FIRST_FORM[words[0]]; form < FIRST_FORM[words[0] + 1]; form++) {
        Text rest = after(text, FORMS[form]);
        if (!rest) continue;
        if (words[1] < 0 ? !*rest : (rest = after(rest, gap)) && spells(rest, words + 1, gap)) return 1;
    }
    return 0;
}

/* The one action that the text spells, or -1. */
LOCAL int only_action_spelt(Text text, int keeps_spaces) {
    char plain[LONGEST_TYPED];
    int found = -1;
    if (!fold_text(text, keeps_spaces, plain)) return -1;
    for (int action = 0; action < 64 * LANES; action++) {
        if (!*SPELLINGS[action] || !spells(plain, &WORDS[FIRST_WORD[action]], keeps_spaces ? " " : "")) continue;
        if (found >= 0) return -1;
        found = action;
    }
    return found;
}

/* These two give -1 for a text that means none. */
EXPORT int action_meant(Text text) {
    if (!text || !*text) return -1;
    for (int action = 0; action < 64 * LANES; action++) {
        Text rest = after(text, SPELLINGS[action]);
        if (rest && !*rest) return action;
    }
    int spaced = only_action_spelt(text, 1);
    return spaced >= 0 ? spaced : only_action_spelt(text, 0);
}

EXPORT int card_meant(Text text) {
    char plain[LONGEST_TYPED];
    if (!text || !fold_text(text, 0, plain)) return -1;
    for (int n = 0; n < DECK_SIZE; n++)
        if (spells(plain, (const int32_t[]){DECK[n], -1}, "")) return DECK[n];
    return -1;
}

EXPORT Text spelling_of(int action) { return action >= 0 && action < 64 * LANES && *SPELLINGS[action] ? SPELLINGS[action] : NULL; }
