#include "paint/darkroom.h"

#include "base/maths.h"

#include <math.h>

enum { NIB_SAMPLES = 16 }; /* along a cell */

const pend_develop_kernel *pend_develop_kernel_for(pend_cpu cpu)
{
    static const pend_develop_kernel *const kernels[] = {PEND_KERNEL_LEVELS(pend_develop_kernel)};
    return kernels[cpu];
}

/* Brighter toward its rim, which evens out the line that it leaves. */
static double nib_weight(int32_t column, int32_t row, double radius)
{
    double sum = 0;
    for (int32_t j = 0; j < NIB_SAMPLES; j++) {
        for (int32_t i = 0; i < NIB_SAMPLES; i++) {
            const double x = column + (i + 0.5) / NIB_SAMPLES - 0.5,
                         y = row + (j + 0.5) / NIB_SAMPLES - 0.5;
            const double inside = 1 - (x * x + y * y) / (radius * radius);
            if (inside > 0) sum += 1 / sqrt(inside + 0.15);
        }
    }
    return sum;
}

pend_film pend_film_make(int32_t width, int32_t height, double zoom, double line_width)
{
    /* Sharing a dot among cells has already given it some width. */
    const double cells = pend_min(line_width * zoom, PEND_WIDEST_NIB),
                 radius = sqrt(pend_max(cells * cells - 1.5, 0.25)) / 2;
    pend_film film = {(int32_t)ceil(width * zoom), (int32_t)ceil(height * zoom), zoom,
                      .reach = (int32_t)ceil(radius - 0.55)};
    const int32_t side = 2 * film.reach + 1;
    double total = 0;
    for (int32_t i = 0; i < side * side; i++) {
        film.nib[i / side][i % side] =
            (float)nib_weight(i % side - film.reach, i / side - film.reach, radius);
        total += (double)film.nib[i / side][i % side];
    }
    for (int32_t i = 0; i < side * side; i++)
        film.nib[i / side][i % side] /= (float)(total * PEND_PLATE_UNIT);
    return film;
}

void pend_film_rows(const pend_film *film, int32_t first, int32_t end, int32_t rows[2])
{
    rows[0] = (int32_t)pend_max(floor(first * film->zoom) - 1 - film->reach, 0);
    rows[1] = (int32_t)pend_min(ceil(end * film->zoom) + 2 + film->reach, film->height);
}
