/* A relief drawn wholly by Cairo. From the front to the back, SATURATE adds the coverage of
 * neighbours, which leaves no seam. A mesh pattern has a jagged outline, so it is laid within that
 * coverage. */
#include "paint/sculptor.h"

#include <stdlib.h>

static const double shortfall = 0.15; /* two of the 15 rows in which Cairo samples a pixel */

static int by_falling_depth(const void *left, const void *right, void *depths)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    const float *depth = depths;
    return depth[a] != depth[b] ? (depth[a] < depth[b]) - (depth[a] > depth[b]) : (a > b) - (a < b);
}

static pend_point corner_of(const pend_sculptor *sculptor, const pend_facet *facet, size_t corner)
{
    const pend_triple seen = sculptor->relief->vertices.items[facet->corners[corner]].seen;
    return (pend_point){(double)seen.x, (double)seen.y, (double)seen.z};
}

/* Of a corner, or from 3 on of the middle. */
static pend_color color_of(pend_sculptor *sculptor, const pend_facet *facet, size_t corner)
{
    const pend_light a = *pend_facet_light(sculptor, facet, 0),
                     b = *pend_facet_light(sculptor, facet, 1),
                     c = *pend_facet_light(sculptor, facet, 2);
    const pend_light light =
        corner < 3 ? *pend_facet_light(sculptor, facet, corner) : (a + b + c) * (1.0F / 3);
    const float blur[2] = {(fabsf(a[PEND_U] - b[PEND_U]) + fabsf(a[PEND_U] - c[PEND_U])) / 2,
                           (fabsf(a[PEND_V] - b[PEND_V]) + fabsf(a[PEND_V] - c[PEND_V])) / 2};
    const pend_patch *sheet = sculptor->relief->patches.items;
    const float cell[2] = {1 / (float)(sheet->columns - 1), 1 / (float)(sheet->rows - 1)};
    sculptor->fragments.count = 1;
    pend_fragments_set(&sculptor->fragments, 0, facet, &light, corner < 3 ? cell : blur);
    sculptor->dye->dye(sculptor, &sculptor->fragments);
    return pend_color_opaque(pend_fragment_color(sculptor, 0));
}

static void lay_mesh_pattern(pend_sculptor *sculptor, cairo_t *cairo, cairo_operator_t blend)
{
    cairo_pattern_t *mesh = cairo_pattern_create_mesh();
    for (size_t i = sculptor->facets.count; i-- > 0;) {
        const pend_facet *facet = &sculptor->facets.items[sculptor->order.items[i]];
        cairo_mesh_pattern_begin_patch(mesh);
        for (uint32_t corner = 0; corner < 3; corner++) {
            const pend_point at = corner_of(sculptor, facet, corner);
            const pend_color color = color_of(sculptor, facet, corner);
            (corner == 0 ? cairo_mesh_pattern_move_to : cairo_mesh_pattern_line_to)(mesh, at.x,
                                                                                    at.y);
            cairo_mesh_pattern_set_corner_color_rgb(mesh, corner, color.red, color.green,
                                                    color.blue);
        }
        cairo_mesh_pattern_end_patch(mesh);
    }
    cairo_set_source(cairo, mesh);
    cairo_set_operator(cairo, blend);
    cairo_paint(cairo);
    cairo_pattern_destroy(mesh);
}

/* SVG has no mesh patterns. A thin outline hides the seams that a viewer would show. */
static void lay_on_page(pend_sculptor *sculptor, const pend_brush *brush)
{
    cairo_t *cairo = brush->cairo;
    if (brush->medium == PEND_ON_PDF && sculptor->relief->style == PEND_MESH_PATTERN) {
        lay_mesh_pattern(sculptor, cairo, CAIRO_OPERATOR_OVER);
        return;
    }
    pend_brush_use_layer(brush);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cairo, fmin(brush->picture->width, brush->picture->height) / 900);
    for (size_t i = sculptor->facets.count; i-- > 0;) {
        const pend_facet *facet = &sculptor->facets.items[sculptor->order.items[i]];
        for (size_t k = 0; k < 3; k++)
            cairo_line_to(cairo, corner_of(sculptor, facet, k).x, corner_of(sculptor, facet, k).y);
        cairo_close_path(cairo);
        pend_brush_color(brush, color_of(sculptor, facet, 3));
        cairo_fill_preserve(cairo);
        cairo_stroke(cairo);
    }
}

bool pend_sculptor_fill_facets(pend_sculptor *sculptor, pend_brush *brush)
{
    const size_t count = sculptor->facets.count;
    if (!PEND_RESERVE(&sculptor->order, count + 1) || !PEND_RESERVE(&sculptor->depths, count + 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        pend_point corners[3];
        for (size_t k = 0; k < 3; k++)
            corners[k] = corner_of(sculptor, &sculptor->facets.items[i], k);
        sculptor->order.items[i] = (uint32_t)i;
        sculptor->depths.items[i] = (float)(corners[0].depth + corners[1].depth + corners[2].depth);
        pend_brush_claim(brush, corners[0], corners[0],
                         fmax(hypot(corners[1].x - corners[0].x, corners[1].y - corners[0].y),
                              hypot(corners[2].x - corners[0].x, corners[2].y - corners[0].y)));
    }
    qsort_r(sculptor->order.items, count, sizeof(uint32_t), by_falling_depth,
            sculptor->depths.items);
    if (brush->medium != PEND_ON_PIXELS) {
        lay_on_page(sculptor, brush);
        return true;
    }
    cairo_t *cairo = brush->cairo;
    cairo_push_group(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SATURATE);
    /* The coverages of neighbours may fall a little short, so aliased triangles fill in beneath. */
    for (size_t pass = 0; pass < 2; pass++) {
        cairo_set_antialias(cairo, pass == 0 ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
        for (size_t i = 0; i < count; i++) {
            const pend_facet *facet = &sculptor->facets.items[sculptor->order.items[i]];
            for (size_t k = 0; k < 3; k++)
                cairo_line_to(cairo, corner_of(sculptor, facet, k).x,
                              corner_of(sculptor, facet, k).y);
            pend_brush_color(
                brush, pend_color_faded(color_of(sculptor, facet, 3), pass == 0 ? 1 : shortfall));
            cairo_fill(cairo);
        }
    }
    if (sculptor->relief->style == PEND_MESH_PATTERN)
        lay_mesh_pattern(sculptor, cairo, CAIRO_OPERATOR_ATOP);
    cairo_pop_group_to_source(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OVER);
    cairo_paint(cairo);
    return true;
}
