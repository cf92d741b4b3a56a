/* What the painters of a relief share. */
#ifndef PEND_PAINT_SCULPTOR_H
#define PEND_PAINT_SCULPTOR_H

#include "paint/brush.h"

enum { PEND_KEY_MAP = 448, PEND_SKY_MAP = 96, PEND_FRAGMENTS = 256 };
enum { PEND_SLACK = 16 }; /* floats after an array, into which a vector may reach */
/* Tones are spaced by the root of linear light, up to so many times white. */
enum { PEND_TONES = 4096, PEND_BRIGHTEST = 4 };

/* What a vertex hands to its pixels. */
typedef float pend_light __attribute__((vector_size(32), aligned(4)));
enum {
    PEND_RED,
    PEND_GREEN,
    PEND_BLUE,
    PEND_DYED_GLINT,
    PEND_WHITE_GLINT,
    PEND_U,
    PEND_V,
    PEND_CHANNELS
};

typedef struct pend_facet {
    uint32_t corners[3];
    uint8_t material, side;
    uint16_t first_band, last_band;
    float slopes[2][2]; /* of the second and third corner's weight, along x and y */
    float x, y;         /* of the first corner */
    float blur[2];      /* a pixel's extent in u and v */
} pend_facet;

/* Pixels, or parts of them, that are coloured together. */
typedef struct pend_fragments {
    size_t count;
    float lights[PEND_CHANNELS][PEND_FRAGMENTS], blur[2][PEND_FRAGMENTS];
    int32_t coats[PEND_FRAGMENTS];    /* twice the material, plus the side */
    int32_t tones[3][PEND_FRAGMENTS]; /* the result */
} pend_fragments;

/* Samples in rows, each with its own offset along x. The nearest has the greatest depth. */
typedef struct pend_raster {
    float *depths;
    uint32_t *owners; /* or NULL */
    int32_t width, first_row, end_row;
    float rows_per_unit;
    float offsets[4];
} pend_raster;

typedef struct pend_sculptor pend_sculptor;

typedef struct pend_raster_kernel {
    /* Neighbours share every sample on their edge with no gap. */
    void (*fill)(const pend_raster *raster, pend_triple a, pend_triple b, pend_triple c,
                 uint32_t owner);
} pend_raster_kernel;

typedef struct pend_dye_kernel {
    void (*dye)(const pend_sculptor *sculptor, pend_fragments *fragments);
} pend_dye_kernel;

typedef struct pend_shade_kernel {
    bool (*shade)(pend_sculptor *sculptor, pend_brush *brush); /* false without memory */
} pend_shade_kernel;

PEND_KERNEL_DECLARE(pend_raster_kernel, pend_raster_kernel);
PEND_KERNEL_DECLARE(pend_dye_kernel, pend_dye_kernel);
PEND_KERNEL_DECLARE(pend_shade_kernel, pend_shade_kernel);

typedef struct pend_shadow_map {
    pend_triple axes[3]; /* scaled to texels, and toward the light */
    float origin[2];
    int32_t size;
    float *depths;
} pend_shadow_map;

/* A thread's memory for reliefs. */
struct pend_sculptor {
    const pend_relief *relief;
    const pend_raster_kernel *raster;
    const pend_dye_kernel *dye;
    pend_fragments fragments;
    PEND_ARRAY(pend_facet) facets;
    PEND_ARRAY(pend_light) lights; /* by vertex and side */
    PEND_ARRAY(bool) is_lit;
    PEND_ARRAY(uint32_t) order, band_ends, samples;
    PEND_ARRAY(float) depths, floor;
    pend_shadow_map key, sky;
    float key_depths[PEND_KEY_MAP * PEND_KEY_MAP + PEND_SLACK],
        sky_depths[PEND_SKY_MAP * PEND_SKY_MAP + PEND_SLACK];
    float linear[256];
    uint8_t tones[PEND_TONES];
};

static inline float pend_minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float pend_maxf(float a, float b)
{
    return a > b ? a : b;
}

static inline float pend_clampf(float x, float low, float high)
{
    return pend_minf(pend_maxf(x, low), high);
}

/* relief_light.c. Lights the corners of every facet, on the side that is seen. */
void pend_sculptor_light_up(pend_sculptor *sculptor);

static inline const pend_light *pend_facet_light(const pend_sculptor *sculptor,
                                                 const pend_facet *facet, size_t corner)
{
    return &sculptor->lights.items[2 * (size_t)facet->corners[corner] + facet->side];
}

static inline void pend_fragments_set(pend_fragments *f, size_t index, const pend_facet *facet,
                                      const pend_light *light, const float blur[2])
{
#pragma GCC unroll 8
    for (size_t k = 0; k < PEND_CHANNELS; k++) f->lights[k][index] = (*light)[k];
    f->blur[0][index] = blur[0];
    f->blur[1][index] = blur[1];
    f->coats[index] = 2 * facet->material + facet->side;
}

/* 0xRRGGBB, once it is dyed. */
static inline uint32_t pend_fragment_color(const pend_sculptor *sculptor, size_t index)
{
    const pend_fragments *f = &sculptor->fragments;
    return (uint32_t)sculptor->tones[f->tones[0][index]] << 16 |
           (uint32_t)sculptor->tones[f->tones[1][index]] << 8 | sculptor->tones[f->tones[2][index]];
}

/* relief_print.c */
pend_triple pend_sculptor_print(const pend_sculptor *sculptor, const pend_texture *texture,
                                pend_triple ground, const float at[2], const float blur[2]);

/* These are false without memory. */
bool pend_sculptor_fill_facets(pend_sculptor *sculptor, pend_brush *brush);  /* relief_facets.c */
bool pend_sculptor_darken_floor(pend_sculptor *sculptor, pend_brush *brush); /* relief_floor.c */

#endif
