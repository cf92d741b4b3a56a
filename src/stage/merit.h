/* How good a picture some curves would make. */
#ifndef PEND_STAGE_MERIT_H
#define PEND_STAGE_MERIT_H

#include "shapes/box.h"

#include <stddef.h>

/* `points` holds x and y for each moment and curve, at even times. Gives 0 for a dull run, and up
 * to about 1. */
double pend_merit_of(const float (*points)[2], size_t moments, size_t curves, pend_box frame);

#endif
