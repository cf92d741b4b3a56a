#include "stage/frame.h"

#include "base/maths.h"
#include "stage/fit.h"

static const double look_side = 1080; /* px; the shorter side that sizes in `look` are for */

pend_framing pend_framing_fit(const pend_stage *stage, int32_t width, int32_t height, double dpi)
{
    pend_framing framing = {.stage = stage,
                            .resolution = {pend_min(width, height) / look_side, dpi}};
    const double padding =
        pend_max(pend_max(pend_shape_reach(&framing), pend_trail_reach(&framing)),
                 pend_axes_reach(&framing));
    framing.view = pend_view_fit(stage, width, height, padding);
    return framing;
}

double pend_line_width(const pend_framing *framing, const pend_extent *extent, double usual)
{
    const double width = pend_extent_pixels(extent, usual, framing->resolution);
    return framing->is_cut_out && width > 0 ? pend_max(width, 2) : width;
}

void pend_frame_add_line(pend_frame *frame, const pend_view *view, pend_vector from, pend_vector to,
                         double width, pend_color color)
{
    pend_point ends[2];
    pend_view_project_line(view, from, to, ends);
    pend_drawing_add(&frame->drawing, (pend_mark){PEND_LINE, .from = ends[0], .to = ends[1],
                                                  .radius = width / 2, .color = color});
}

double pend_frame_ground(const pend_frame *frame)
{
    const pend_stage *stage = frame->stage;
    const bool is_given =
        isfinite(stage->survey.walls[1].least) || !PEND_IS_AUTO(stage->look->ground);
    return stage->survey.ground +
           (is_given ? -frame->pose->placement.origin.position.y : frame->pose->placement.focus.y);
}

pend_status pend_frame_compose(pend_frame *frame, const pend_framing *framing,
                               const pend_reel *reel, int64_t index, int64_t sample,
                               pend_error *error)
{
    const pend_stage *stage = frame->stage = framing->stage;
    const pend_pose *pose = frame->pose = pend_reel_pose(reel, index, sample);
    frame->framing = framing;
    frame->shapes = reel->shapes.items + pose->first_shape;
    const pend_sheet *sheet = stage->system->facts.sheet;
    frame->vertices = sheet ? reel->vertices.items + pose->first_vertex : NULL;
    frame->track = &reel->track;
    frame->view = framing->view;
    frame->view.center = pend_add(frame->view.center, pose->placement.focus);
    pend_view_turn(&frame->view, stage->camera, pose->time / stage->speed);
    frame->system_view = pend_placement_view(&pose->placement, frame->view);
    if (stage->look->particles.is_on)
        PEND_TRY(pend_motes_find(&frame->motes, stage->system, stage->cpu, pose->time, 1, error));

    pend_drawing_clear(&frame->drawing);
    if (pend_stage_has_ground(stage)) pend_draw_ground(frame);
    if (stage->look->grid.is_on) pend_draw_grid(frame);
    if (!sheet && pend_look_has_shadows(stage->look, false) && pend_stage_has_ground(stage))
        pend_draw_shadows(frame);
    if (stage->look->walls.is_on) pend_draw_walls(frame);
    if (stage->look->axes.is_on) pend_draw_axes(frame);
    if (!pend_depth_begin(&frame->order, &frame->drawing, stage->system->facts.body_count))
        return PEND_NO_MEMORY(error);
    if (sheet && stage->look->cloth.style < PEND_LINES) frame->order.backdrop++;
    if (sheet) pend_draw_sheet(frame);
    pend_draw_trails(frame, false);
    pend_draw_motes(frame);
    pend_draw_shapes(frame);
    if (!frame->drawing.failed)
        pend_depth_sort(&frame->order, &frame->drawing, framing->resolution.pixel);
    return frame->drawing.failed ? PEND_NO_MEMORY(error) : PEND_OK;
}

void pend_frame_release(pend_frame *frame)
{
    pend_drawing_release(&frame->drawing);
    pend_depth_release(&frame->order);
    pend_motes_release(&frame->motes);
    *frame = (pend_frame){0};
}
