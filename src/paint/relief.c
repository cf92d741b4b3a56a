/* Lists a relief's triangles, and hands them to the painter of its style. */
#include "base/maths.h"
#include "paint/sculptor.h"

#include <stdlib.h>
#include <string.h>

static const float farthest = 4e6F; /* px; within Cairo's coordinates */

static const pend_raster_kernel *const rasters[] = {PEND_KERNEL_LEVELS(pend_raster_kernel)};
static const pend_dye_kernel *const dyes[] = {PEND_KERNEL_LEVELS(pend_dye_kernel)};
static const pend_shade_kernel *const shaders[] = {PEND_KERNEL_LEVELS(pend_shade_kernel)};

static void fill_tables(pend_sculptor *sculptor)
{
    const double shoulder = 0.8; /* linear; above it, light rolls off */
    for (size_t i = 0; i < PEND_TONES; i++) {
        const double root = (double)i / (PEND_TONES - 1), light = PEND_BRIGHTEST * root * root,
                     beyond = pend_max(light - shoulder, 0);
        sculptor->tones[i] = (uint8_t)pend_color_level(
            pend_color_encode(light - beyond + beyond / (1 + beyond / (1.01 - shoulder))));
    }
    for (size_t i = 0; i < 256; i++)
        sculptor->linear[i] = (float)pend_color_decode((double)i / 255);
}

/* How fast a value changes, per pixel, that rises so much toward the second and third corner. */
static float steepness(const pend_facet *facet, float second, float third)
{
    const float along = second * facet->slopes[0][0] + third * facet->slopes[1][0],
                down = second * facet->slopes[0][1] + third * facet->slopes[1][1];
    return sqrtf(along * along + down * down);
}

static bool is_beyond(float a, float b, float c, float size)
{
    return (a < 0 && b < 0 && c < 0) || (a > size && b > size && c > size) ||
           !(fabsf(a) + fabsf(b) + fabsf(c) < farthest);
}

static void add_facet(pend_sculptor *sculptor, const pend_picture *picture, const pend_patch *patch,
                      size_t i, size_t j, size_t k)
{
    const pend_relief_vertex *vertices = sculptor->relief->vertices.items;
    const pend_triple a = vertices[i].seen, b = vertices[j].seen, c = vertices[k].seen;
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!(fabsf(area) > 1e-12F) || (area < 0 && patch->is_closed)) return;
    if (is_beyond(a.x, b.x, c.x, (float)picture->width) ||
        is_beyond(a.y, b.y, c.y, (float)picture->height))
        return;
    const float top = a.y < b.y ? a.y : b.y, bottom = a.y < b.y ? b.y : a.y,
                last = (float)picture->height - 1, inverse = 1 / area;
    pend_facet *facet = &sculptor->facets.items[sculptor->facets.count++];
    *facet = (pend_facet){{(uint32_t)i, (uint32_t)j, (uint32_t)k},
                          (uint8_t)patch->material,
                          area < 0,
                          (uint16_t)(pend_clampf(c.y < top ? c.y : top, 0, last) / PEND_TILE),
                          (uint16_t)(pend_clampf(c.y > bottom ? c.y : bottom, 0, last) / PEND_TILE),
                          {{(c.y - a.y) * inverse, (a.x - c.x) * inverse},
                           {(a.y - b.y) * inverse, (b.x - a.x) * inverse}},
                          .x = a.x,
                          .y = a.y};
    facet->blur[0] = steepness(facet, vertices[j].u - vertices[i].u, vertices[k].u - vertices[i].u);
    facet->blur[1] = steepness(facet, vertices[j].v - vertices[i].v, vertices[k].v - vertices[i].v);
}

static void list_facets(pend_sculptor *sculptor, const pend_picture *picture)
{
    sculptor->facets.count = 0;
    for (size_t p = 0; p < sculptor->relief->patches.count; p++) {
        const pend_patch *patch = &sculptor->relief->patches.items[p];
        for (size_t row = 0; row + 1 < patch->rows; row++) {
            for (size_t column = 0; column + 1 < patch->columns; column++) {
                const size_t i = patch->first + row * patch->columns + column,
                             below = i + patch->columns;
                add_facet(sculptor, picture, patch, i, i + 1, below + 1);
                add_facet(sculptor, picture, patch, i, below + 1, below);
            }
        }
    }
}

bool pend_paint_relief(pend_brush *brush, const pend_relief *relief)
{
    if (!brush->sculptor) {
        brush->sculptor = calloc(1, sizeof *brush->sculptor);
        if (!brush->sculptor) return false;
        fill_tables(brush->sculptor);
    }
    pend_sculptor *sculptor = brush->sculptor;
    const size_t room = 2 * relief->vertices.count + 1;
    if (!PEND_RESERVE(&sculptor->facets, room) || !PEND_RESERVE(&sculptor->lights, room) ||
        !PEND_RESERVE(&sculptor->is_lit, room))
        return false;
    memset(sculptor->is_lit.items, false, room);
    sculptor->relief = relief;
    sculptor->raster = rasters[relief->cpu];
    sculptor->dye = dyes[relief->cpu];
    list_facets(sculptor, brush->picture);
    pend_sculptor_light_up(sculptor);
    if (!(relief->style == PEND_SHADED ? shaders[relief->cpu]->shade
                                       : pend_sculptor_fill_facets)(sculptor, brush))
        return false;
    return !relief->has_floor || brush->medium != PEND_ON_PIXELS ||
           pend_sculptor_darken_floor(sculptor, brush);
}

void pend_brush_release_sculptor(pend_brush *brush)
{
    pend_sculptor *sculptor = brush->sculptor;
    if (!sculptor) return;
    void *const arrays[] = {sculptor->facets.items,    sculptor->lights.items,
                            sculptor->is_lit.items,    sculptor->order.items,
                            sculptor->band_ends.items, sculptor->samples.items,
                            sculptor->depths.items,    sculptor->floor.items};
    for (size_t i = 0; i < PEND_COUNT(arrays); i++) free(arrays[i]);
    free(sculptor);
    brush->sculptor = NULL;
}
