/* A size in `look`: pixels of a picture whose shorter side is 1080, or a length on paper. */
#ifndef PEND_STAGE_EXTENT_H
#define PEND_STAGE_EXTENT_H

#include "preset/field.h"

typedef struct pend_extent {
    double value;
    int64_t unit; /* as wide as the value, so that the struct has no padding to spoil `auto` */
} pend_extent;

/* Pixels of one output, for each unit. */
typedef struct pend_resolution {
    double pixel, inch;
    double shrink; /* of what is `auto`, in a crowd or a small cell */
} pend_resolution;

extern const pend_kind pend_extent_kind;

/* `fallback` stands for `auto`, in pixels at 1080. */
double pend_extent_pixels(const pend_extent *extent, double fallback, pend_resolution scale);

#endif
