/* A layer of deep pixels that lies beneath all marks, with the background in it: an exposure, or a
 * map. It works on all threads, for one caller at a time. */
#ifndef PEND_STAGE_BACKDROP_H
#define PEND_STAGE_BACKDROP_H

#include "media/part.h"
#include "shapes/picture.h"
#include "stage/framing.h"
#include "stage/take.h"

enum { PEND_STRIP_ROWS = 4 }; /* of a map, that one part paints together */

/* Every backdrop's struct starts with this. */
typedef struct pend_backdrop pend_backdrop;
struct pend_backdrop {
    const pend_context *context; /* the caller's, for each call */
    bool is_dithered;
    /* Goes to a frame; they come in order. May be NULL. */
    pend_status (*seek)(pend_backdrop *self, const pend_take *take, int64_t frame,
                        pend_error *error);
    /* Gives that frame's rows from `first` up to `end`. */
    pend_status (*read)(pend_backdrop *self, int32_t first, int32_t end, pend_deep_pixel *pixels,
                        pend_error *error);
    /* In place of those two: does a part's share of a still. */
    pend_status (*share)(pend_backdrop *self, const pend_take *take, pend_error *error);
    void (*destroy)(pend_backdrop *self);
    pend_sharing sharing; /* in a join, its parts are read in place of running the motion */
};

/* Both give NULL without memory. The framing outlives the backdrop. */
pend_backdrop *pend_exposure_create(const pend_framing *framing, const pend_schedule *schedule);
pend_backdrop *pend_map_backdrop_create(const pend_framing *framing);

/* Sets `light_level`, once for a whole film, so that it cannot flicker. */
pend_status pend_exposure_meter(pend_framing *framing, const pend_context *context,
                                pend_error *error);
/* Sets `map_range`, from a grid of its own, so that any size has the same colours. */
pend_status pend_map_meter(pend_framing *framing, const pend_context *context, pend_error *error);
double pend_exposure_bytes(const pend_look *look, const pend_easel *easel, bool is_still);

#endif
