/* Discs, shaded balls and lines. */
#include "base/maths.h"
#include "paint/brush.h"

#include <math.h>

static const double largest_radius = 1e6; /* px; within Cairo's coordinates */
static const double smallest_shaded = 2;  /* px */

static void add_stop(cairo_pattern_t *pattern, double offset, pend_color color, double lightening)
{
    const double level = lightening > 0 ? 1 : 0;
    color = pend_color_mix(color, (pend_color){level, level, level, color.alpha}, fabs(lightening));
    cairo_pattern_add_color_stop_rgba(pattern, offset, color.red, color.green, color.blue,
                                      color.alpha);
}

/* Lit from the upper left. */
static void shade(cairo_t *cairo, pend_point center, double radius, pend_color color)
{
    cairo_pattern_t *pattern = cairo_pattern_create_radial(-0.36, -0.4, 0, -0.14, -0.16, 1.25);
    cairo_matrix_t to_unit;
    cairo_matrix_init(&to_unit, 1 / radius, 0, 0, 1 / radius, -center.x / radius,
                      -center.y / radius);
    cairo_pattern_set_matrix(pattern, &to_unit);
    add_stop(pattern, 0, color, 0.62);
    add_stop(pattern, 0.12, color, 0.46);
    add_stop(pattern, 0.3, color, 0.16);
    add_stop(pattern, 0.52, color, 0);
    add_stop(pattern, 0.8, color, -0.17);
    add_stop(pattern, 1, color, -0.36);
    cairo_set_source(cairo, pattern);
    cairo_pattern_destroy(pattern);
}

void pend_paint_disc(pend_brush *brush, const pend_mark *mark)
{
    pend_point center = mark->from;
    const double radius = pend_min(mark->radius, largest_radius);
    if (mark->radius > radius) {
        /* A smaller disc with the same nearest edge looks the same. */
        const double distance = hypot(center.x, center.y);
        const double share = pend_max(1 - (mark->radius - radius) / distance, 0);
        center = (pend_point){center.x * share, center.y * share, 0};
    }
    pend_point same = center;
    if (!(radius > 0) || !pend_brush_clip(brush, radius, &center, &same)) return;
    pend_brush_claim(brush, center, center, radius);
    const int32_t longer_side = brush->picture->width + brush->picture->height;
    if (mark->kind == PEND_BALL && radius >= smallest_shaded && radius < 4.0 * longer_side)
        shade(brush->cairo, center, radius, mark->color);
    else
        pend_brush_color(brush, mark->color);
    pend_brush_use_layer(brush);
    cairo_arc(brush->cairo, center.x, center.y, radius, 0, 2 * PEND_PI);
    cairo_fill(brush->cairo);
}

void pend_paint_line(pend_brush *brush, const pend_mark *mark)
{
    pend_point from = mark->from, to = mark->to;
    const double radius = pend_min(mark->radius, largest_radius);
    if (!(radius > 0) || !pend_brush_clip(brush, radius, &from, &to)) return;
    pend_brush_claim(brush, from, to, radius);
    pend_brush_color(brush, mark->color);
    cairo_t *cairo = brush->cairo;
    pend_brush_use_layer(brush);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cairo, 2 * radius);
    cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
    cairo_stroke(cairo);
}
