/* What a system looks like at one moment, in metres. The stage chooses colours and widths. */
#ifndef PEND_SHAPES_FIGURE_H
#define PEND_SHAPES_FIGURE_H

#include "base/vector.h"

#include <stddef.h>

/* In the order of drawing. */
typedef enum pend_role { PEND_ROD, PEND_BAR, PEND_PIVOT, PEND_BOB, PEND_ROLES } pend_role;

typedef struct pend_shape {
    pend_role role;
    size_t body;          /* from 0 */
    pend_vector from, to; /* equal, unless it is a rod or a bar */
    double radius;        /* to be drawn to scale; 0 leaves the size to the stage */
    double weight;        /* its mass beside the heaviest of its role, up to 1 */
    double room;          /* the distance to its nearest neighbour */
} pend_shape;

#endif
