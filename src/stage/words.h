/* A text that the user has written, perhaps in several languages. */
#ifndef PEND_STAGE_WORDS_H
#define PEND_STAGE_WORDS_H

#include "preset/field.h"

typedef struct pend_words {
    const char *text; /* in the chosen language */
    const pend_node *node;
} pend_words;

/* Words are drawn, and may hold maths. A title is only stored. */
extern const pend_kind pend_words_kind, pend_title_kind;

#define PEND_WORDS(type, member, text) \
    PEND_FIELD(type, member, pend_words_kind, .initial = "\"\"", .doc = (text))

#endif
