/* A camera stores a JPEG as its sensor lay, and an Exif tag says how to stand it upright. */
#ifndef PEND_MEDIA_ORIENTATION_H
#define PEND_MEDIA_ORIENTATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From the upright picture to the stored one, in this order. */
typedef struct pend_orientation {
    bool swaps_axes, mirrors_x, mirrors_y;
} pend_orientation;

/* From the first bytes of a file. Without a tag, it changes nothing. */
pend_orientation pend_orientation_read(const uint8_t *bytes, size_t length);

#endif
