/* "Did you mean": the nearest of the names offered, if one is near. */
#ifndef PEND_BASE_SUGGEST_H
#define PEND_BASE_SUGGEST_H

#include <stddef.h>

/* Starts with only `typed` set. */
typedef struct pend_suggestion {
    const char *typed;
    size_t distance;
    char phrase[128]; /* "; did you mean 'NAME'?", or empty */
} pend_suggestion;

void pend_suggestion_offer(pend_suggestion *suggestion, const char *name);

#endif
