/* What the painters of a relief share. */
#ifndef PEND_PAINT_SCULPTOR_H
#define PEND_PAINT_SCULPTOR_H

#include "paint/brush.h"

enum { PEND_KEY_MAP = 448, PEND_SKY_MAP = 96, PEND_NOISE = 64, PEND_TONES = 4096 };

/* What a vertex hands to its pixels. */
typedef float pend_light __attribute__((vector_size(32), aligned(4)));
enum { PEND_RED, PEND_GREEN, PEND_BLUE, PEND_DYED_GLINT, PEND_WHITE_GLINT, PEND_U, PEND_V };

typedef struct pend_facet {
    uint32_t corners[3];
    uint8_t material, side;
    uint16_t first_band, last_band;
    float slopes[2][2]; /* of the second and third corner's weight, along x and y */
} pend_facet;

typedef struct pend_shadow_map {
    pend_triple axes[3]; /* scaled to texels, and toward the light */
    float origin[2];
    int32_t size;
    float *depths;
} pend_shadow_map;

/* A thread's memory for reliefs. */
typedef struct pend_sculptor {
    const pend_relief *relief;
    PEND_ARRAY(pend_facet) facets;
    PEND_ARRAY(pend_light) lights; /* by vertex and side */
    PEND_ARRAY(bool) is_lit;
    PEND_ARRAY(uint32_t) order, band_ends, samples;
    PEND_ARRAY(float) depths, floor;
    pend_shadow_map key, sky;
    float key_depths[PEND_KEY_MAP * PEND_KEY_MAP], sky_depths[PEND_SKY_MAP * PEND_SKY_MAP];
    float noise[PEND_NOISE][PEND_NOISE], linear[256];
    uint8_t tones[PEND_TONES];
} pend_sculptor;

static inline float pend_clampf(float x, float low, float high)
{
    x = x > low ? x : low;
    return x < high ? x : high;
}

/* relief_light.c */
void pend_sculptor_cast_shadows(pend_sculptor *sculptor);
void pend_sculptor_light(pend_sculptor *sculptor, size_t vertex, size_t side);

static inline const pend_light *pend_facet_light(pend_sculptor *sculptor, const pend_facet *facet,
                                                 size_t corner)
{
    const size_t index = 2 * (size_t)facet->corners[corner] + facet->side;
    if (!sculptor->is_lit.items[index])
        pend_sculptor_light(sculptor, facet->corners[corner], facet->side);
    return &sculptor->lights.items[index];
}

/* relief_dye.c. `blur` is a pixel's extent in u and v. Gives 0xRRGGBB. */
void pend_sculptor_fill_tables(pend_sculptor *sculptor);
uint32_t pend_sculptor_color(const pend_sculptor *sculptor, const pend_facet *facet,
                             const pend_light *light, const float blur[2]);

/* These are false without memory. */
bool pend_sculptor_shade(pend_sculptor *sculptor, pend_brush *brush);        /* relief_shade.c */
bool pend_sculptor_fill_facets(pend_sculptor *sculptor, pend_brush *brush);  /* relief_facets.c */
bool pend_sculptor_darken_floor(pend_sculptor *sculptor, pend_brush *brush); /* relief_floor.c */

/* Samples in rows, each with its own offset along x. The nearest has the greatest depth. */
typedef struct pend_raster {
    float *depths;
    uint32_t *owners; /* or NULL */
    int32_t width, first_row, end_row;
    float rows_per_unit;
    float offsets[4];
} pend_raster;

/* raster.c. Neighbours share every sample on their edge with no gap. */
void pend_raster_fill(const pend_raster *raster, pend_triple a, pend_triple b, pend_triple c,
                      uint32_t owner);

#endif
