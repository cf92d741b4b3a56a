/* Throws the curves of a fleet onto plates. Light is measured as seconds, or as length, on each
 * square pixel of a picture whose shorter side is 1080. */
#ifndef PEND_STAGE_LENS_H
#define PEND_STAGE_LENS_H

#include "paint/darkroom.h"
#include "stage/tracer.h"

/* Starts zeroed, but for what comes before `plates`. */
typedef struct pend_lens {
    const pend_framing *framing;
    pend_film film;
    double level; /* the light that fills a plate's unit */
    pend_fleet fleet;

    pend_plate plates[2]; /* the curves; and the rods of the last moment, if they shine */
    PEND_ARRAY(struct pend_lens_worker *) workers;
    pend_tint tints[PEND_RAMP_STEPS + 1];
    PEND_ARRAY(pend_tint) own_tints; /* by traced body, and then by emitter */
} pend_lens;

/* Of a line, in pixels. */
double pend_exposure_width(const pend_look *look, pend_resolution resolution);
/* Roughly all that one curve gives to a picture. */
double pend_exposure_usual_light(const pend_framing *framing);
/* What is left of light after so many seconds. */
double pend_exposure_fading(const pend_trails *trails, double age);
/* When light that still shows at a time was made. */
double pend_exposure_start(const pend_trails *trails, double time);

/* Puts in dark plates, for the film's rows from `top` up to `bottom`. */
pend_status pend_lens_load(pend_lens *lens, int32_t top, int32_t bottom, pend_error *error);
/* Adds the light of a stretch of time. */
pend_status pend_lens_expose(pend_lens *lens, const pend_context *context, const pend_view *view,
                             pend_piece time, pend_error *error);
/* The strongest channel of its colours, on average. */
double pend_lens_deepest_tint(const pend_lens *lens);
pend_development pend_lens_development(const pend_lens *lens);
void pend_lens_release(pend_lens *lens);

#endif
