#include "stage/frame.h"

#include "base/maths.h"

#include <stdlib.h>

static const double look_side = 1080; /* px; the shorter side that sizes in `look` are for */

pend_shot pend_shot_frame(const pend_stage *stage, int32_t width, int32_t height, double dpi,
                          pend_color background)
{
    pend_shot shot = {.stage = stage,
                      .resolution = {pend_min(width, height) / look_side, dpi},
                      .background = background};
    const double padding = pend_max(pend_shape_reach(&shot), pend_trail_reach(&shot));
    shot.view = pend_view_fit(stage->camera, &stage->bounds, width, height, padding,
                              stage->system->facts.size);
    return shot;
}

pend_status pend_frame_compose(pend_frame *frame, const pend_shot *shot, const pend_reel *reel,
                               int64_t index, int64_t sample, pend_error *error)
{
    const pend_system *system = shot->stage->system;
    const double time = pend_reel_time(reel, index, sample);
    if (!PEND_RESERVE(&frame->shapes, system->facts.shape_count)) return PEND_NO_MEMORY(error);
    system->type->shapes(system->settings, time, pend_reel_pose(reel, index, sample),
                         frame->shapes.items);
    frame->drawing.marks.count = frame->drawing.points.count = 0;
    if (!pend_draw_trails(&frame->drawing, shot, &reel->track, time) ||
        !pend_draw_shapes(&frame->drawing, shot, frame->shapes.items))
        return PEND_NO_MEMORY(error);
    return PEND_OK;
}

void pend_frame_release(pend_frame *frame)
{
    free(frame->drawing.marks.items);
    free(frame->drawing.points.items);
    free(frame->shapes.items);
    *frame = (pend_frame){0};
}
