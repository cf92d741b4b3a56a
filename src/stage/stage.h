/* What all the frames of a render share. */
#ifndef PEND_STAGE_STAGE_H
#define PEND_STAGE_STAGE_H

#include "sim/motion.h"
#include "stage/camera.h"
#include "stage/look.h"

enum { PEND_RAMP_STEPS = 256 };

/* `look.trail`, with nothing left to `auto`. */
typedef struct pend_trails {
    PEND_ARRAY(size_t) bodies; /* from 0 */
    double length;             /* s; infinite for all */
    pend_color_by color_by;
    bool fades, tapers;
    bool has_ramp; /* otherwise a trail has its body's colour */
    pend_color ramp[PEND_RAMP_STEPS];
} pend_trails;

/* Starts zeroed. */
typedef struct pend_stage {
    const pend_system *system;
    const pend_look *look;
    const pend_camera *camera;
    pend_trails trails;

    /* What the survey has found. */
    pend_bounds bounds;
    double slowest, fastest; /* of the bodies with trails */
    pend_shape *shapes;      /* scratch for the survey */
} pend_stage;

/* `speed` is simulated seconds per second of film. */
pend_status pend_stage_init(pend_stage *stage, const pend_system *system, const pend_look *look,
                            const pend_camera *camera, double speed, pend_error *error);
/* Takes in the motion's current piece. What it learns does not depend on any frame. */
void pend_stage_survey(pend_stage *stage, pend_motion *motion);
void pend_stage_release(pend_stage *stage);

/* A surveyed stage, as one output sees it. */
typedef struct pend_shot {
    const pend_stage *stage;
    pend_view view;
    pend_resolution resolution;
    pend_color background;
} pend_shot;

#endif
