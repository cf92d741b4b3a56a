/* A line whose colour and width change along it. Cairo strokes one colour at a time, so the line
 * is cut into pieces. Round caps would overlap as beads, and square ones laid OVER each other leave
 * seams. So the cuts are in the middle of straight segments, where both pieces share one edge, and
 * SATURATE adds their coverages. */
#include "base/maths.h"
#include "paint/brush.h"

#include <math.h>
#include <stdlib.h>

/* One stroke covers a pixel once, so pieces are short: a line that crosses itself then builds up.
 */
enum { MAX_PIECE_POINTS = 16 };
enum { UNNOTICED_LEVELS = 2 };
static const double unnoticed_widening = 0.08, unnoticed_area = 10; /* px, and square ones */
static const double least_spacing = 0.25, widest_reach = 1e6;       /* px */

/* Cairo keeps 1/256 px, so the middle of two of these is exact. */
static pend_point snap(pend_point point)
{
    return (pend_point){nearbyint(point.x * 128) / 128, nearbyint(point.y * 128) / 128, 0};
}

static pend_point middle(const pend_ribbon_point *a, const pend_ribbon_point *b)
{
    return (pend_point){(a->at.x + b->at.x) / 2, (a->at.y + b->at.y) / 2, 0};
}

static pend_area area_of(const pend_ribbon_point *points, size_t count, pend_point start,
                         pend_point end, double reach)
{
    pend_point low = start, high = start;
    for (size_t i = 0; i <= count; i++) {
        const pend_point at = i < count ? points[i].at : end;
        low = (pend_point){pend_min(low.x, at.x), pend_min(low.y, at.y), 0};
        high = (pend_point){pend_max(high.x, at.x), pend_max(high.y, at.y), 0};
    }
    reach = pend_min(reach, widest_reach);
    return (pend_area){(int32_t)floor(low.x - reach), (int32_t)floor(low.y - reach),
                       (int32_t)ceil(high.x + reach), (int32_t)ceil(high.y + reach)};
}

static void stroke_piece(pend_brush *brush, bool is_added, size_t first, size_t last)
{
    const pend_ribbon_point *points = brush->strand.items;
    const pend_ribbon_point *style = &points[(first + last) / 2];
    if (style->color >> 24 == 0) return;
    const pend_point start = middle(&points[first], &points[first - (first > 0)]);
    const pend_point end = middle(&points[last], &points[last + (last + 1 < brush->strand.count)]);
    const pend_area area =
        area_of(points + first, last + 1 - first, start, end, (double)style->width / 2 + 0.5);
    cairo_t *stencil = is_added ? NULL : pend_brush_begin_stencil(brush, area);
    cairo_t *cairo = stencil ? stencil : brush->cairo;
    cairo_move_to(cairo, start.x, start.y);
    for (size_t i = first; i <= last; i++) cairo_line_to(cairo, points[i].at.x, points[i].at.y);
    cairo_line_to(cairo, end.x, end.y);
    if (!stencil) pend_brush_color(brush, pend_color_unpack(style->color));
    /* A viewer would show seams between square ends, and round ones overlap unseen if opaque. */
    const bool is_round =
        brush->medium != PEND_ON_PIXELS && !is_added && style->color >> 24 == UINT8_MAX;
    cairo_set_line_cap(cairo, is_round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(cairo, (double)style->width);
    cairo_stroke(cairo);
    if (stencil) pend_brush_saturate(brush, area, style->color);
}

/* A stroke costs more to set up than to paint, so it takes in all that the eye could not tell
 * apart: nearly the same style, or a short stretch of a thin line. */
static bool can_share_stroke(const pend_ribbon_point *a, const pend_ribbon_point *b)
{
    int32_t levels = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const int32_t difference =
            abs((int32_t)(a->color >> shift & 0xFF) - (int32_t)(b->color >> shift & 0xFF));
        if (difference > levels) levels = difference;
    }
    const double widening = fabs((double)a->width - (double)b->width);
    const bool is_short =
        (fabs(a->at.x - b->at.x) + fabs(a->at.y - b->at.y)) * (double)a->width < unnoticed_area;
    return (levels <= UNNOTICED_LEVELS && widening < unnoticed_widening) ||
           (is_short && levels <= 16 * UNNOTICED_LEVELS && widening < 0.5);
}

static void turn_strand_round(const pend_brush *brush)
{
    pend_ribbon_point *points = brush->strand.items;
    for (size_t i = 0, count = brush->strand.count; i < count / 2; i++) {
        const pend_ribbon_point held = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = held;
    }
}

/* Paints the strand from its top down, or on a page from its bottom up, and empties it. */
static void paint_strand(pend_brush *brush, const pend_mark *mark)
{
    const pend_ribbon_point *points = brush->strand.items;
    if (brush->medium != PEND_ON_PIXELS) turn_strand_round(brush);
    for (size_t i = 1; i < brush->strand.count; i++)
        pend_brush_claim(brush, points[i - 1].at, points[i].at, mark->radius);
    for (size_t end = brush->strand.count; brush->strand.count > 1 && end > 0;) {
        size_t first = end - 1;
        while (first > 0 && end - first < MAX_PIECE_POINTS &&
               can_share_stroke(&points[first - 1], &points[end - 1]))
            first--;
        stroke_piece(brush, mark->is_added, first, end - 1);
        end = first;
    }
    brush->strand.count = 0;
}

static bool extend_strand(pend_brush *brush, pend_ribbon_point point, pend_point at)
{
    point.at = snap(at);
    if (brush->strand.count > 0) {
        const pend_point last = brush->strand.items[brush->strand.count - 1].at;
        if (fabs(point.at.x - last.x) + fabs(point.at.y - last.y) < least_spacing) return true;
    }
    return PEND_PUSH(&brush->strand, point);
}

static bool is_shown(const pend_brush *brush, double radius, pend_point point)
{
    pend_point same = point;
    return pend_brush_clip(brush, radius, &point, &same);
}

bool pend_paint_ribbon(pend_brush *brush, const pend_mark *mark, const pend_ribbon_point *points)
{
    static const cairo_operator_t operators[][2] = {
        [PEND_ON_PIXELS] = {CAIRO_OPERATOR_SATURATE, CAIRO_OPERATOR_ADD},
        [PEND_ON_PDF] = {CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_SCREEN},
        [PEND_ON_SVG] = {CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_OVER}};
    cairo_set_operator(brush->cairo, operators[brush->medium][mark->is_added]);
    /* A strand is a stretch that stays in the picture: from point `first` to point `last`. */
    for (size_t last = mark->count - 1; mark->count > 1 && last > 0;) {
        size_t first = last - 1;
        while (first > 0 && is_shown(brush, mark->radius, points[first].at)) first--;
        for (size_t i = first; i < last; i++) {
            pend_point from = points[i].at, to = points[i + 1].at;
            if (!pend_brush_clip(brush, mark->radius, &from, &to)) continue;
            if (i == first && !extend_strand(brush, points[i], from)) return false;
            if (!extend_strand(brush, points[i + 1], to)) return false;
        }
        paint_strand(brush, mark);
        last = first;
    }
    return true;
}
