/* One frame, as marks in pixels: x is right, y is down, and pixel (0, 0) covers 0 to 1. */
#ifndef PEND_SHAPES_DRAWING_H
#define PEND_SHAPES_DRAWING_H

#include "base/color.h"
#include "base/memory.h"

typedef struct pend_point {
    double x, y;
} pend_point;

/* A ribbon has this style from the middle of the segment before to the middle of the next. */
typedef struct pend_ribbon_point {
    pend_point at;
    float width;
    uint32_t color; /* 0xAARRGGBB, straight alpha */
} pend_ribbon_point;

typedef enum pend_mark_kind { PEND_DISC, PEND_BALL, PEND_LINE, PEND_RIBBON } pend_mark_kind;

typedef struct pend_mark {
    pend_mark_kind kind;
    pend_point from, to;
    double radius; /* half a line's width, and the most of a ribbon's */
    pend_color color;
    size_t first, count; /* a ribbon's points, the topmost last */
} pend_mark;

/* Starts zeroed. */
typedef struct pend_drawing {
    PEND_ARRAY(pend_mark) marks; /* the topmost last */
    PEND_ARRAY(pend_ribbon_point) points;
} pend_drawing;

#endif
