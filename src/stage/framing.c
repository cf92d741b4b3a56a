#include "stage/framing.h"

#include "base/maths.h"
#include "stage/fit.h"
#include "stage/frame.h"

enum { UNCROWDED = 3 }; /* copies in one view that keep their usual sizes */

pend_box pend_easel_area(const pend_easel *easel)
{
    return (pend_box){easel->margin, easel->margin, easel->width - easel->margin,
                      easel->height - easel->margin};
}

static size_t choose_columns(const pend_stage *stage, double width, double height)
{
    const pend_copies *copies = stage->copies;
    const size_t count = (size_t)stage->batch->count;
    if (copies->layout == PEND_ROW) return count;
    if (!PEND_IS_AUTO(copies->columns)) return (size_t)copies->columns;
    if (stage->batch->columns > 0) return (size_t)stage->batch->columns;
    const pend_vector size = pend_subtract(stage->survey.high, stage->survey.low);
    const double aspect = pend_clamp(pend_max(size.x, size.z) / size.y, 0.5, 2);
    size_t best = 1;
    double largest = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        const double rows = ceil((double)count / (double)columns);
        const double side = pend_min(width / (double)columns / aspect, height / rows) *
                            (count % columns == 0 ? 1.15 : 1);
        if (side > largest) best = columns;
        largest = pend_max(side, largest);
    }
    return best;
}

pend_framing pend_framing_fit(const pend_stage *stage, pend_easel easel)
{
    pend_framing framing = {stage, easel, 1, .rows = 1};
    if (stage->map->is_on) return framing;
    const double width = easel.width - 2 * easel.margin, height = easel.height - 2 * easel.margin;
    if (stage->copies->is_on && stage->copies->layout != PEND_OVERLAY) {
        framing.columns = choose_columns(stage, width, height);
        framing.rows = ((size_t)stage->batch->count + framing.columns - 1) / framing.columns;
    }
    const double cell[2] = {pend_max(floor(width / (double)framing.columns), 1),
                            pend_max(floor(height / (double)framing.rows), 1)};
    const double crowd =
        pend_max((double)pend_copies_overlaid(stage->copies, stage->batch) / UNCROWDED, 1);
    framing.easel.resolution.shrink =
        pend_pow(pend_min(cell[0], cell[1]) / pend_min(width, height), 0.7) *
        pend_max(pend_pow(crowd, -0.27), 0.15);
    const double padding =
        pend_max(pend_max(pend_shape_reach(&framing), pend_trail_reach(&framing)),
                 pend_axes_reach(&framing));
    /* A lone view spans the margins too, since camera.height is of the whole picture. */
    const int32_t beyond = framing.columns * framing.rows == 1 ? easel.margin : 0;
    framing.view =
        pend_view_fit(stage, (int32_t)cell[0] + 2 * beyond, (int32_t)cell[1] + 2 * beyond,
                      padding + (beyond > 0 ? easel.exact_margin : 0));
    return framing;
}

pend_point pend_framing_corner(const pend_framing *framing, int64_t copy)
{
    const pend_box area = pend_easel_area(&framing->easel);
    const size_t cell = framing->columns * framing->rows > 1 ? (size_t)copy : 0,
                 row = cell / framing->columns;
    const double x = ((double)(cell % framing->columns) + 0.5) / (double)framing->columns,
                 y = ((double)row + 0.5) / (double)framing->rows;
    return (pend_point){.x = area.left + x * (area.right - area.left) - framing->view.width / 2.0,
                        .y = area.top + y * (area.bottom - area.top) - framing->view.height / 2.0};
}

pend_view pend_framing_view_at(const pend_framing *framing, double time, pend_vector focus)
{
    pend_view view = framing->view;
    view.center = pend_add(view.center, focus);
    pend_view_turn(&view, framing->stage->camera, time / framing->stage->speed);
    return view;
}
