/* What one moment shows. A frame depends on its shot and its time, and on no other frame. */
#ifndef PEND_STAGE_FRAME_H
#define PEND_STAGE_FRAME_H

#include "stage/reel.h"

/* Starts zeroed, and keeps its memory from one moment to the next. */
typedef struct pend_frame {
    pend_drawing drawing;
    PEND_ARRAY(pend_shape) shapes;
} pend_frame;

pend_shot pend_shot_frame(const pend_stage *stage, int32_t width, int32_t height, double dpi,
                          pend_color background);

pend_status pend_frame_compose(pend_frame *frame, const pend_shot *shot, const pend_reel *reel,
                               int64_t index, int64_t sample, pend_error *error);
void pend_frame_release(pend_frame *frame);

/* The parts of a frame. Those that draw are false without memory; a reach is in pixels. */
bool pend_draw_trails(pend_drawing *drawing, const pend_shot *shot, const pend_track *track,
                      double time);
double pend_trail_reach(const pend_shot *shot);
bool pend_draw_shapes(pend_drawing *drawing, const pend_shot *shot, const pend_shape *shapes);
double pend_shape_reach(const pend_shot *shot);

#endif
