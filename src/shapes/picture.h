/* Pixels, and which tiles of them may differ from the background. */
#ifndef PEND_SHAPES_PICTURE_H
#define PEND_SHAPES_PICTURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PEND_TILE = 16 };

typedef struct pend_picture {
    int32_t width, height;
    uint32_t background; /* as a pixel */
    uint32_t *pixels;    /* 0xAARRGGBB, premultiplied, row by row */
    bool *is_marked;     /* by tile, row by row */
} pend_picture;

/* Pixels from left to right and top to bottom, without the latter of each. */
typedef struct pend_area {
    int32_t left, top, right, bottom;
} pend_area;

/* Starts zeroed. Walks the rows of neighbouring tiles that a map flags. */
typedef struct pend_tile_walk {
    size_t next;
    pend_area area;
} pend_tile_walk;

size_t pend_tile_columns(int32_t width);
size_t pend_tile_count(int32_t width, int32_t height);
bool pend_tile_walk_next(pend_tile_walk *walk, const pend_picture *picture, const bool *flags);

/* For a copy of pictures in another form: flags the tiles that `picture` changes. */
typedef struct pend_changes {
    bool *was_marked, *is_changed;
} pend_changes;

/* At first every tile counts as changed. False without memory. */
bool pend_changes_init(pend_changes *changes, int32_t width, int32_t height);
const bool *pend_changes_note(pend_changes *changes, const pend_picture *picture);
void pend_changes_release(pend_changes *changes);

/* To straight alpha. */
static inline uint32_t pend_pixel_straight(uint32_t pixel)
{
    const uint32_t alpha = pixel >> 24;
    if (alpha == 255 || alpha == 0) return alpha ? pixel : 0;
    uint32_t straight = alpha << 24;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t level = ((pixel >> shift & 0xFF) * 255 + alpha / 2) / alpha;
        straight |= (level < 255 ? level : 255) << shift;
    }
    return straight;
}

#endif
