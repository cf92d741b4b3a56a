/* The depth-buffered layer, a band of rows at a time. A pixel has four samples on a rotated grid,
 * and is coloured once for each surface among them, so there are no seams between triangles. */
#include "paint/sculptor.h"

#include <string.h>

enum { SAMPLES = 4, BAND_ROWS = PEND_TILE * SAMPLES };
static const float same_surface = 3; /* px of depth */

static bool sort_into_bands(pend_sculptor *sculptor, size_t bands)
{
    if (!PEND_RESERVE(&sculptor->band_ends, bands + 1)) return false;
    uint32_t *ends = memset(sculptor->band_ends.items, 0, (bands + 1) * sizeof *ends);
    const pend_facet *facets = sculptor->facets.items;
    for (size_t i = 0; i < sculptor->facets.count; i++)
        for (size_t band = facets[i].first_band; band <= facets[i].last_band; band++)
            ends[band + 1]++;
    for (size_t band = 0; band < bands; band++) ends[band + 1] += ends[band];
    if (!PEND_RESERVE(&sculptor->order, (size_t)ends[bands] + 1)) return false;
    for (size_t i = 0; i < sculptor->facets.count; i++)
        for (size_t band = facets[i].first_band; band <= facets[i].last_band; band++)
            sculptor->order.items[ends[band]++] = (uint32_t)i;
    return true;
}

/* A triangle's light, as planes over the picture. */
typedef struct planes {
    uint32_t owner;
    const pend_facet *facet;
    float x, y, blur[2];
    pend_light base, second, third;
} planes;

static void take_up(planes *p, pend_sculptor *sculptor, uint32_t owner)
{
    const pend_facet *facet = &sculptor->facets.items[owner - 1];
    const pend_triple first = sculptor->relief->vertices.items[facet->corners[0]].seen;
    *p = (planes){owner, facet, first.x, first.y, .base = *pend_facet_light(sculptor, facet, 0)};
    p->second = *pend_facet_light(sculptor, facet, 1) - p->base;
    p->third = *pend_facet_light(sculptor, facet, 2) - p->base;
    for (size_t k = 0; k < 2; k++) {
        const float along = p->second[PEND_U + k] * facet->slopes[0][0] +
                            p->third[PEND_U + k] * facet->slopes[1][0];
        const float down = p->second[PEND_U + k] * facet->slopes[0][1] +
                           p->third[PEND_U + k] * facet->slopes[1][1];
        p->blur[k] = sqrtf(along * along + down * down);
    }
}

static uint32_t color_at(planes *p, pend_sculptor *sculptor, uint32_t owner, float x, float y)
{
    if (p->owner != owner) take_up(p, sculptor, owner);
    const float(*slopes)[2] = p->facet->slopes;
    /* The pixel's centre may lie far outside a sliver. */
    const float second =
        pend_clampf(slopes[0][0] * (x - p->x) + slopes[0][1] * (y - p->y), -0.5F, 1.5F);
    const float third =
        pend_clampf(slopes[1][0] * (x - p->x) + slopes[1][1] * (y - p->y), -0.5F, 1.5F);
    const pend_light light = p->base + p->second * second + p->third * third;
    return pend_sculptor_color(sculptor, p->facet, &light, p->blur);
}

/* Premultiplied. `at` is the pixel's first sample. */
static uint32_t resolve(planes *p, pend_sculptor *sculptor, const pend_raster *raster, size_t at,
                        float x, float y)
{
    uint32_t owners[SAMPLES], red_blue = 0, green = 0, covered = 0;
    for (size_t k = 0; k < SAMPLES; k++) owners[k] = raster->owners[at + k * (size_t)raster->width];
    for (size_t k = 0; k < SAMPLES; k++) {
        if (owners[k] == 0) continue;
        const pend_facet *facet = &sculptor->facets.items[owners[k] - 1];
        const float depth = raster->depths[at + k * (size_t)raster->width];
        uint32_t count = 1;
        for (size_t j = k + 1; j < SAMPLES; j++) {
            if (owners[j] == 0) continue;
            const pend_facet *other = &sculptor->facets.items[owners[j] - 1];
            if (other->side != facet->side || other->material != facet->material ||
                fabsf(raster->depths[at + j * (size_t)raster->width] - depth) > same_surface)
                continue;
            owners[j] = 0;
            count++;
        }
        const uint32_t color = color_at(p, sculptor, owners[k], x, y);
        red_blue += (color & 0xFF00FF) * count;
        green += (color & 0xFF00) * count;
        covered += count;
    }
    return (255 * covered + 2) / SAMPLES << 24 | ((red_blue + 0x20002) / SAMPLES & 0xFF00FF) |
           ((green + 0x200) / SAMPLES & 0xFF00);
}

static void shade_band(pend_sculptor *sculptor, pend_brush *brush, int32_t band,
                       const uint32_t *listed, size_t count)
{
    const pend_picture *picture = brush->picture;
    const pend_relief_vertex *vertices = sculptor->relief->vertices.items;
    const size_t width = (size_t)picture->width;
    const pend_raster raster = {sculptor->depths.items,
                                sculptor->samples.items,
                                picture->width,
                                band * BAND_ROWS,
                                (band + 1) * BAND_ROWS,
                                SAMPLES,
                                {0.375F, 0.875F, 0.125F, 0.625F}};
    float least = (float)width, most = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        const float x = vertices[sculptor->facets.items[listed[i / 3]].corners[i % 3]].seen.x;
        least = x < least ? x : least;
        most = x > most ? x : most;
    }
    const size_t left = (size_t)pend_clampf(least - 1, 0, (float)width),
                 right = (size_t)pend_clampf(most + 2, 0, (float)width);
    for (size_t row = 0; row < BAND_ROWS; row++) {
        memset(raster.owners + row * width + left, 0, (right - left) * sizeof *raster.owners);
        memset(raster.depths + row * width + left, 0xFE,
               (right - left) * sizeof *raster.depths); /* -1.7e38 */
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = sculptor->facets.items[listed[i]].corners;
        pend_raster_fill(&raster, vertices[corners[0]].seen, vertices[corners[1]].seen,
                         vertices[corners[2]].seen, listed[i] + 1);
    }
    planes p = {0};
    for (int32_t y = band * PEND_TILE; y < (band + 1) * PEND_TILE && y < picture->height; y++) {
        for (size_t x = left; x < right; x++) {
            const size_t at = (size_t)(y % PEND_TILE) * SAMPLES * width + x;
            const uint32_t *owners = raster.owners + at;
            if (!(owners[0] | owners[width] | owners[2 * width] | owners[3 * width])) continue;
            pend_brush_lay(brush, (int32_t)x, y,
                           resolve(&p, sculptor, &raster, at, (float)x + 0.5F, (float)y + 0.5F));
        }
    }
}

bool pend_sculptor_shade(pend_sculptor *sculptor, pend_brush *brush)
{
    const size_t bands = pend_tile_columns(brush->picture->height),
                 samples = BAND_ROWS * (size_t)brush->picture->width;
    if (!sort_into_bands(sculptor, bands) || !PEND_RESERVE(&sculptor->depths, samples) ||
        !PEND_RESERVE(&sculptor->samples, samples))
        return false;
    cairo_surface_flush(cairo_get_target(brush->cairo));
    for (size_t band = 0, first = 0; band < bands; first = sculptor->band_ends.items[band++])
        if (sculptor->band_ends.items[band] > first)
            shade_band(sculptor, brush, (int32_t)band, sculptor->order.items + first,
                       sculptor->band_ends.items[band] - first);
    cairo_surface_mark_dirty(cairo_get_target(brush->cairo));
    return true;
}
