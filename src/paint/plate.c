#include "paint/plate.h"

#include "base/maths.h"
#include "base/memory.h"
#include "shapes/box.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { RIM = 3, LONGEST = 48, LEAST_STRIPE_SHIFT = 6, FORESIGHT = 6 };
static const float brightest = 0x1p30F; /* of one deposit */

size_t pend_plate_cell_count(const pend_plate *plate)
{
    return plate->stride * (size_t)(plate->bottom - plate->top + 2 * RIM);
}

static size_t size_of(const pend_plate *plate)
{
    return pend_plate_cell_count(plate) * sizeof(pend_cell);
}

double pend_plate_bytes(double width, double rows)
{
    return (width + 2 * RIM + 1) * (rows + 2 * RIM) * sizeof(pend_cell);
}

bool pend_plate_load(pend_plate *plate, int32_t width, int32_t top, int32_t bottom)
{
    pend_plate_release(plate);
    /* An odd stride keeps a column from falling into one set of the cache. */
    *plate = (pend_plate){width, top, bottom, LEAST_STRIPE_SHIFT,
                          .stride = (size_t)(width + 2 * RIM) | 1};
    while ((bottom - top + 2 * RIM) >> plate->stripe_shift >= PEND_STRIPES_OF_PLATE)
        plate->stripe_shift++;
    void *cells =
        mmap(NULL, size_of(plate), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (cells == MAP_FAILED) return false;
    pend_use_large_pages(cells, size_of(plate)); /* a curve enters a new small page on every row */
    plate->cells = cells;
    for (size_t i = 0; i <= PEND_STRIPES_OF_PLATE; i++) pthread_mutex_init(&plate->locks[i], NULL);
    return true;
}

void pend_plate_release(pend_plate *plate)
{
    if (!plate->cells) return;
    for (size_t i = 0; i <= PEND_STRIPES_OF_PLATE; i++) pthread_mutex_destroy(&plate->locks[i]);
    (void)munmap(plate->cells, size_of(plate));
    plate->cells = NULL;
}

pend_cell *pend_plate_row(const pend_plate *plate, int32_t row)
{
    return plate->cells + (size_t)(row - plate->top + RIM) * plate->stride + RIM;
}

void pend_plate_dim(const pend_plate *plate, int32_t first, int32_t end, float factor)
{
    factor = factor < 0.9999999F ? factor : 0.9999999F; /* a full cell rounds up as a float */
    for (int32_t row = first; row < end; row++) {
        pend_cell *cells = pend_plate_row(plate, row);
        if (factor == 0) memset(cells, 0, (size_t)plate->width * sizeof *cells);
        for (int32_t x = 0; factor > 0 && x < plate->width; x++)
            cells[x] = __builtin_convertvector(
                __builtin_convertvector(cells[x], pend_tint) * factor, pend_cell);
    }
}

static inline void add_to(pend_cell *cell, pend_cell light)
{
    typedef uint32_t wrapping __attribute__((vector_size(16)));
    const pend_cell sum = (pend_cell)((wrapping)*cell + (wrapping)light);
    *cell = (sum | sum >> 31) & INT32_MAX;
}

static inline void deposit(pend_cell *cell, pend_tint light)
{
    add_to(cell, __builtin_convertvector(light + 0.5F, pend_cell));
}

void pend_cells_add(pend_cell *cells, const pend_cell *others, size_t count)
{
    for (size_t i = 0; i < count; i++) add_to(&cells[i], others[i]);
}

/* Dots at most a cell apart, each shared among the four nearest cells. */
static inline void expose(pend_cell *cells, size_t stride, const pend_streak *streak)
{
    const int32_t dots = (int32_t)sqrtf(streak->dx * streak->dx + streak->dy * streak->dy) + 1;
    const float share = 1 / (float)dots, dx = streak->dx * share, dy = streak->dy * share;
    pend_tint light = streak->light * share;
    const pend_cell is_held = light < brightest;
    light = (pend_tint)(((pend_cell)light & is_held) |
                        ((pend_cell)(brightest - (pend_tint){0}) & ~is_held));
    for (int32_t i = 0; i < dots; i++) {
        const float x = streak->x + dx * ((float)i + 0.5F), y = streak->y + dy * ((float)i + 0.5F);
        const int32_t column = (int32_t)x, row = (int32_t)y;
        const float right = x - (float)column;
        const pend_tint lower = light * (y - (float)row), upper = light - lower;
        pend_cell *cell = cells + (size_t)row * stride + column;
        deposit(cell, upper - upper * right);
        deposit(cell + 1, upper * right);
        deposit(cell + stride, lower - lower * right);
        deposit(cell + stride + 1, lower * right);
    }
}

/* Asks early for the cells round a short streak; its neighbour in the queue covers its start. */
static inline __attribute__((always_inline)) void fetch(const pend_cell *cells, size_t stride,
                                                        const pend_streak *streak)
{
    const float x = streak->x + streak->dx * 0.5F, y = streak->y + streak->dy * 0.5F;
    const pend_cell *cell = cells + (size_t)(int32_t)(y - 1) * stride + (int32_t)x;
#pragma GCC unroll 4
    for (size_t row = 0; row < 4; row++, cell += stride) {
        __builtin_prefetch(cell - 1, 1);
        __builtin_prefetch(cell + 2, 1);
    }
}

/* A streak is filed by its top, and may reach into the next stripe. */
static void flush_stripe(pend_pen *pen, size_t stripe)
{
    pend_plate *plate = pen->plate;
    pend_cell *cells = plate->cells;
    const size_t count = pen->counts[stripe], stride = plate->stride;
    const pend_streak *queue = pen->queues[stripe];
    for (size_t i = 0; i < FORESIGHT && i < count; i++) fetch(cells, stride, &queue[i]);
    pthread_mutex_lock(&plate->locks[stripe]);
    pthread_mutex_lock(&plate->locks[stripe + 1]);
    for (size_t i = 0; i < count; i++) {
        if (i + FORESIGHT < count) fetch(cells, stride, &queue[i + FORESIGHT]);
        expose(cells, stride, &queue[i]);
    }
    pthread_mutex_unlock(&plate->locks[stripe + 1]);
    pthread_mutex_unlock(&plate->locks[stripe]);
    pen->counts[stripe] = 0;
}

/* In the coordinates of `cells`, where whole numbers are centres. */
static inline void queue(pend_pen *pen, double x, double y, double dx, double dy, pend_tint light)
{
    const size_t stripe = (size_t)((int32_t)pend_min(y, y + dy) >> pen->plate->stripe_shift);
    pen->queues[stripe][pen->counts[stripe]] =
        (pend_streak){(float)x, (float)y, (float)dx, (float)dy, light};
    if (++pen->counts[stripe] == PEND_QUEUED_STREAKS) flush_stripe(pen, stripe);
}

void pend_pen_draw(pend_pen *pen, double x, double y, double to_x, double to_y, pend_tint light)
{
    const pend_plate *plate = pen->plate;
    const pend_box box = {-1, plate->top - 1, plate->width + 1, plate->bottom + 1};
    const double left = RIM - 0.5, top = RIM - 0.5 - plate->top, dx = to_x - x, dy = to_y - y;
    if (fabs(dx) + fabs(dy) < LONGEST && pend_box_holds(box, x, y) &&
        pend_box_holds(box, to_x, to_y)) {
        queue(pen, x + left, y + top, dx, dy, light);
        return;
    }
    double shares[2];
    if (!pend_box_clip(box, x, y, to_x, to_y, shares)) return;
    const int32_t parts = (int32_t)((shares[1] - shares[0]) * (fabs(dx) + fabs(dy)) / LONGEST) + 1;
    const double step = (shares[1] - shares[0]) / parts;
    for (int32_t i = 0; i < parts; i++) {
        const double share = shares[0] + step * i;
        const double from[2] = {pend_clamp(x + dx * share, box.left, box.right),
                                pend_clamp(y + dy * share, box.top, box.bottom)};
        queue(pen, from[0] + left, from[1] + top,
              pend_clamp(dx * step, box.left - from[0], box.right - from[0]),
              pend_clamp(dy * step, box.top - from[1], box.bottom - from[1]), light * (float)step);
    }
}

void pend_pen_flush(pend_pen *pen)
{
    for (size_t stripe = 0; stripe < PEND_STRIPES_OF_PLATE; stripe++)
        if (pen->counts[stripe] > 0) flush_stripe(pen, stripe);
}
