/* One palette for a whole GIF. Colours are 0xAARRGGBB, and entry 0 is exactly the background. */
#ifndef PEND_MEDIA_PALETTE_H
#define PEND_MEDIA_PALETTE_H

#include "base/error.h"
#include "base/memory.h"
#include "shapes/picture.h"

enum { PEND_PALETTE_CACHE = 1 << 16 };

/* Starts zeroed. */
typedef struct pend_indexer {
    PEND_ARRAY(uint32_t) samples;
    uint32_t colors[256];
    size_t count;
    uint32_t cache[PEND_PALETTE_CACHE]; /* 0xIIRRGGBB, with the index plus 1 */
} pend_indexer;

/* Opaque, or 0 where a pixel is more clear than not. */
static inline uint32_t pend_pixel_on_off(uint32_t pixel)
{
    return pixel >> 24 < 128 ? 0 : pend_pixel_straight(pixel) | 0xFF000000U;
}

/* Takes up to `limit` of a picture's colours. False without memory. */
bool pend_indexer_sample(pend_indexer *indexer, const pend_picture *picture, size_t limit);
/* Adds the shades of a colour, and its blends with the background, that no sample is near. */
bool pend_indexer_expect(pend_indexer *indexer, uint32_t ink, uint32_t background);
pend_status pend_indexer_choose(pend_indexer *indexer, uint32_t background, pend_error *error);
/* The nearest entry to an opaque colour. */
uint8_t pend_indexer_find(pend_indexer *indexer, uint32_t color);
void pend_indexer_release(pend_indexer *indexer);

#endif
