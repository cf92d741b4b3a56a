/* The paths of the bodies with trails, as cubic spans between knots. */
#ifndef PEND_STAGE_TRACK_H
#define PEND_STAGE_TRACK_H

#include "stage/stage.h"

/* Starts zeroed. Each piece has knots of its own at both ends, so times can repeat, and a span
 * never depends on which other pieces are there. */
typedef struct pend_track {
    PEND_ARRAY(double) times;
    PEND_ARRAY(pend_body) knots; /* for each time, one for each trail */
} pend_track;

/* Adds the motion's current piece, unless that has been done. */
pend_status pend_track_extend(pend_track *track, const pend_stage *stage, pend_motion *motion,
                              pend_error *error);
/* The last knot at or before a time, or 0. */
size_t pend_track_find(const pend_track *track, double time);
void pend_track_forget_before(pend_track *track, double time);
size_t pend_track_bytes(const pend_track *track);
void pend_track_release(pend_track *track);

/* The cubic through two knots `span` seconds apart, at a share of the way. */
pend_body pend_body_interpolate(pend_body from, pend_body to, double span, double share);

#endif
