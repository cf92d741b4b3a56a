/* Foresees the dictionary that GIF's encoder will build, so that a pixel can take a colour that is
 * nearly as good and lengthens a known phrase. A wrong forecast only costs bytes. */
#ifndef PEND_MEDIA_PHRASES_H
#define PEND_MEDIA_PHRASES_H

#include <stdint.h>

enum { PEND_PHRASES = 4095, PEND_NO_PHRASE = 256, PEND_FIRST_PHRASE = 258 };

/* Phrases below 256 are single symbols. */
typedef struct pend_phrases {
    int32_t count, current;
    uint16_t first_child[PEND_PHRASES], sibling[PEND_PHRASES]; /* 0 for none */
    uint8_t symbol[PEND_PHRASES];                              /* each one's last */
    uint8_t filler;                                        /* the symbol that comes in long runs */
    uint16_t runs[PEND_PHRASES], run_length[PEND_PHRASES]; /* its phrases by length, and back */
    int32_t longest_run;
} pend_phrases;

void pend_phrases_begin(pend_phrases *self, uint8_t filler);
void pend_phrases_add(pend_phrases *self, uint8_t symbol);
void pend_phrases_fill(pend_phrases *self, int32_t count);

#endif
