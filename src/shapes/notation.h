/* Text with maths between dollar signs, in a small part of TeX's notation. All else is literal. */
#ifndef PEND_SHAPES_NOTATION_H
#define PEND_SHAPES_NOTATION_H

#include "base/memory.h"
#include "base/text.h"

typedef enum pend_term_kind {
    PEND_PROSE,
    PEND_FORMULA,  /* the row `inner` */
    PEND_SYMBOL,   /* `text` */
    PEND_GAP,      /* only `space` */
    PEND_GROUP,    /* the row `inner` */
    PEND_FRACTION, /* `inner` over `other` */
    PEND_ROOT,     /* of `inner` */
    PEND_ACCENT,   /* the combining character `text`, on `inner` */
} pend_term_kind;

typedef struct pend_term pend_term;
struct pend_term {
    pend_term_kind kind;
    const char *text;
    bool is_italic, is_bold;
    double space;                                   /* on each side, in ems */
    const pend_term *inner, *other, *below, *above; /* the last two are scripts */
    pend_term *next;
};

/* Gives a row of prose and formulas. On PEND_INVALID, the message says what is wrong. */
pend_status pend_notation_parse(pend_arena *arena, const char *text, const pend_term **row,
                                pend_error *error);
/* As near as plain Unicode comes, for subtitles and pages; the text itself if it does not parse. */
void pend_notation_add_plain(pend_text *plain, const char *text);

#endif
