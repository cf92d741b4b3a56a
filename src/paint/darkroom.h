/* Develops plates: gives the hairlines their width, adds bloom, and turns light or ink into colour.
 */
#ifndef PEND_PAINT_DARKROOM_H
#define PEND_PAINT_DARKROOM_H

#include "base/color.h"
#include "base/cpu.h"
#include "paint/plate.h"
#include "shapes/picture.h"

/* A plate's unit is so much absorbance of ink: enough for the blackest. */
enum { PEND_DEEPEST_INK = 6 };
enum { PEND_NIB_REACH = 4, PEND_WIDEST_NIB = 2 * PEND_NIB_REACH, PEND_MAX_SAMPLES = 8 };

/* How a film's cells lie on a picture. A line is at most PEND_WIDEST_NIB cells wide, so a film may
 * be coarser than its picture; or finer, by a whole factor. */
typedef struct pend_film {
    int32_t width, height; /* in cells */
    double zoom;           /* cells per pixel */
    int32_t reach;         /* of the nib */
    float nib[PEND_WIDEST_NIB + 1][PEND_WIDEST_NIB + 1];
} pend_film;

pend_film pend_film_make(int32_t width, int32_t height, double zoom, double line_width);

/* Three planes of floats, whose rows are `stride` apart. */
typedef struct pend_haze {
    int32_t width, height;
    int32_t binning; /* a film's cells along each of its own */
    size_t stride;
    float *planes[3];
} pend_haze;

/* Starts zeroed. */
typedef struct pend_bloom {
    pend_haze near, far, scratch;
} pend_bloom;

/* bloom.c. Begins, takes in each of the film's rows once, in bands that start at multiples of the
 * binning, and then spreads their light into `near`. */
bool pend_bloom_begin(pend_bloom *bloom, const pend_film *film);
void pend_bloom_take(const pend_bloom *bloom, const pend_plate *plate, int32_t first, int32_t end);
void pend_bloom_spread(const pend_bloom *bloom, const pend_film *film, double strength);
void pend_bloom_release(pend_bloom *bloom);

typedef struct pend_development {
    const pend_film *film;
    const pend_plate *plates[2]; /* the second may be NULL */
    const pend_haze *glow;       /* or NULL */
    int32_t width;               /* of the picture */
    bool is_ink;
    pend_color background;
} pend_development;

/* The film's rows that some of the picture's rows need, with the nib's reach. */
void pend_film_rows(const pend_film *film, int32_t first, int32_t end, int32_t rows[2]);

typedef struct pend_develop_kernel {
    /* Both are false without memory. */
    bool (*develop)(const pend_development *job, int32_t first, int32_t end,
                    pend_deep_pixel *pixels);
    /* The brightest channel of each cell, in units, once lines have their width. */
    bool (*meter)(const pend_development *job, int32_t first, int32_t end, float *cells);
} pend_develop_kernel;

PEND_KERNEL_DECLARE(pend_develop_kernel, pend_develop_kernel);
const pend_develop_kernel *pend_develop_kernel_for(pend_cpu cpu);

#endif
