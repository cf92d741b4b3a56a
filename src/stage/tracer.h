/* Follows the true curves of a run across the picture, as short straight lines. It keeps nothing
 * of the past, so it suits a million runs as well as one. */
#ifndef PEND_STAGE_TRACER_H
#define PEND_STAGE_TRACER_H

#include "sim/fleet.h"
#include "stage/framing.h"

enum { PEND_MAX_TRACED_MOTES = 8000 }; /* at one time; of more, it takes an even sample */

typedef struct pend_trace_point {
    double x, y, time;
    double shade; /* its place in the palette, from 0 to 1 */
} pend_trace_point;

/* A stretch of one curve. `trail` counts the traced bodies, or else the emitters. */
typedef struct pend_trace {
    const pend_trace_point *points;
    size_t count, trail;
    bool is_of_mote;
    int64_t copy;
} pend_trace;

/* For one thread. Starts zeroed, but for what comes before `knots`. */
typedef struct pend_tracer {
    const pend_framing *framing;
    const pend_trails *trails;
    pend_view view;
    double zoom;     /* its units per pixel */
    double flatness; /* in those units */
    double from, to; /* s */
    void (*draw)(void *user, const pend_trace *trace);
    void *user;

    struct pend_knot *knots;
    pend_point corner;
} pend_tracer;

/* The part of the member's piece that lies in the tracer's time, in the order of time. */
pend_status pend_tracer_follow(pend_tracer *tracer, pend_member *member, pend_error *error);
void pend_tracer_release(pend_tracer *tracer);

/* A point of the frame of reference, in the view of the copy last followed. */
pend_point pend_tracer_project(const pend_tracer *tracer, pend_vector at);
/* Where a trace's palette is not used, this is its colour. */
pend_color pend_trace_own_color(const pend_tracer *tracer, const pend_trace *trace);
/* For a body at a moment. */
double pend_tracer_shade(const pend_tracer *tracer, const pend_member *member,
                         const pend_moment *moment, const pend_placement *placement, size_t trail);

#endif
