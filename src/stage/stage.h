/* What all the frames of a render share. */
#ifndef PEND_STAGE_STAGE_H
#define PEND_STAGE_STAGE_H

#include "sim/motion.h"
#include "stage/look.h"
#include "stage/placement.h"

enum { PEND_RAMP_STEPS = 256, PEND_EXTREMES = 10 };

/* A palette, and what picks from it. */
typedef struct pend_ramp {
    pend_color_by color_by;
    bool is_used; /* otherwise each has its body's colour */
    pend_color colors[PEND_RAMP_STEPS];
} pend_ramp;

/* `look.trail`, with nothing left to `auto`. */
typedef struct pend_trails {
    PEND_ARRAY(size_t) bodies; /* from 0 */
    double length;             /* s; infinite for all */
    bool fades, tapers;
    pend_ramp ramp;
} pend_trails;

typedef struct pend_spot {
    pend_vector at; /* in the frame of reference, from the focus */
    double radius;
    size_t body; /* or PEND_NO_BODY */
} pend_spot;

typedef struct pend_range {
    double least, most;
} pend_range;

/* What the motion covers. It depends on no frame. */
typedef struct pend_survey {
    size_t moments, next_moment; /* of an even grid over the duration */
    PEND_ARRAY(pend_spot) cloud; /* what is drawn at those; once concluded, what is to be framed */
    pend_vector directions[PEND_EXTREMES];
    pend_spot extremes[PEND_EXTREMES]; /* the farthest along each, also between those moments */
    pend_range trail_speeds, mote_speeds;
    pend_range walls[3];                   /* by axis; infinite where there is none */
    pend_vector first_focus, first_middle; /* the latter is the centre of mass */
    bool *is_bound;                        /* by body, at the end */
    pend_shape *shapes;                    /* scratch, as is the next */
    pend_motes motes;

    /* Once concluded. */
    pend_vector low, high; /* of the cloud, without the scenery */
    double extent, ground; /* the longest side, and a height */
} pend_survey;

/* Starts zeroed. */
typedef struct pend_stage {
    const pend_system *system;
    const pend_look *look;
    const pend_camera *camera;
    double speed; /* simulated seconds per second of film */
    pend_cpu cpu;
    pend_body_facts *bodies; /* with their colours filled in */
    pend_trails trails;
    pend_ramp mote_ramp;
    pend_turning turning;
    pend_survey survey;
} pend_stage;

/* Needs `system`, `look`, `camera`, `speed` and `cpu` set. */
pend_status pend_stage_init(pend_stage *stage, pend_error *error);
void pend_stage_release(pend_stage *stage);

/* Samples the motion's current piece. */
pend_status pend_stage_observe(const pend_stage *stage, pend_motion *motion, double time,
                               pend_moment *moment, pend_placement *placement, pend_error *error);

/* survey.c. Takes in the motion's current piece; and after the last, concludes. */
pend_status pend_stage_survey(pend_stage *stage, pend_motion *motion, pend_error *error);
pend_status pend_stage_conclude(pend_stage *stage, const pend_context *context, pend_error *error);

/* strays.c. Sees each moment of the grid, and then drops the far paths of bodies that escape. */
void pend_stage_note_ends(pend_stage *stage, const pend_moment *moment,
                          const pend_placement *placement);
pend_status pend_stage_drop_strays(pend_stage *stage, const pend_context *context,
                                   pend_error *error);

/* The axis that the grid's plane is square to. */
int pend_stage_grid_axis(const pend_stage *stage);
bool pend_stage_has_ground(const pend_stage *stage);
/* The stretch of an axis that `look.axes` draws, from the focus. */
pend_range pend_stage_axis_span(const pend_stage *stage, int axis);
/* Where the axes meet. */
pend_vector pend_stage_axes_origin(const pend_stage *stage, pend_vector focus);

/* Lists up to `room` of the colours that it draws with, as 0xRRGGBB. */
size_t pend_stage_inks(const pend_stage *stage, uint32_t *inks, size_t room);

pend_color pend_ramp_at(const pend_ramp *ramp, double share);
/* Where a speed lies in a range, from 0 to 1. */
double pend_speed_share(pend_range speeds, double speed);

/* A surveyed stage, as one output sees it. */
typedef struct pend_framing {
    const pend_stage *stage;
    pend_view view; /* at the film's start, with the focus at 0 */
    pend_resolution resolution;
    pend_color background;
    bool is_cut_out; /* a pixel is either clear or opaque */
} pend_framing;

#endif
