/* The reels of one output: for each copy that is drawn, its frames and its strobed poses. */
#ifndef PEND_STAGE_TAKE_H
#define PEND_STAGE_TAKE_H

#include "stage/reel.h"

/* Starts zeroed. */
typedef struct pend_take {
    const pend_stage *stage;
    pend_schedule schedule;
    size_t count;
    pend_reel *reels, *strobes; /* the latter may be NULL */
    int64_t begin, end;         /* the frames that it holds */
} pend_take;

pend_status pend_take_init(pend_take *take, const pend_stage *stage, pend_schedule schedule,
                           pend_error *error);
/* Of a lone run: records the first window from the survey's own motion, piece by piece. */
pend_status pend_take_record(pend_take *take, pend_motion *motion, pend_error *error);
/* Brings on the next window, or the first. */
pend_status pend_take_wind(pend_take *take, const pend_context *context, pend_error *error);
const pend_pose *pend_take_pose(const pend_take *take, size_t copy, int64_t frame, int64_t sample);
/* Blends a loop's seam in a sheet's vertices, where two pictures would show a ghost. */
void pend_take_morph(const pend_take *take, const pend_take *lead);
void pend_take_release(pend_take *take);

#endif
