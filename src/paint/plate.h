/* The film of a long exposure. It gathers linear light in whole numbers, so the order in which
 * threads add to it cannot matter. Paths go in as hairlines, and get their width when developed. */
#ifndef PEND_PAINT_PLATE_H
#define PEND_PAINT_PLATE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A cell holds up to 2048 times the unit, and then stays full. */
enum { PEND_PLATE_UNIT = 1 << 20, PEND_STRIPES_OF_PLATE = 64, PEND_QUEUED_STREAKS = 96 };

typedef int32_t pend_cell __attribute__((vector_size(16))); /* red, green, blue, and one unused */
typedef float pend_tint __attribute__((vector_size(16)));

/* Holds a band of a film's rows. Starts zeroed. */
typedef struct pend_plate {
    int32_t width, top, bottom; /* the last is the row after the band */
    int32_t stripe_shift;
    size_t stride;
    pend_cell *cells; /* with a rim, for the light that falls just outside */
    pthread_mutex_t locks[PEND_STRIPES_OF_PLATE + 1];
} pend_plate;

/* Dark at first. False without memory. */
bool pend_plate_load(pend_plate *plate, int32_t width, int32_t top, int32_t bottom);
void pend_plate_release(pend_plate *plate);
double pend_plate_bytes(double width, double rows);
pend_cell *pend_plate_row(const pend_plate *plate, int32_t row);
/* With the rim. */
size_t pend_plate_cell_count(const pend_plate *plate);
void pend_cells_add(pend_cell *cells, const pend_cell *others, size_t count);
/* Multiplies some rows by a factor from 0 to 1. */
void pend_plate_dim(const pend_plate *plate, int32_t first, int32_t end, float factor);

typedef struct pend_streak {
    float x, y, dx, dy; /* cell (0, 0) covers 0 to 1 */
    pend_tint light;    /* in all, spread evenly along it */
} pend_streak;

/* One thread's way to a plate. It queues streaks by stripe, to take few locks and to stay in the
 * cache. Starts zeroed, but for `plate`. */
typedef struct pend_pen {
    pend_plate *plate;
    uint8_t counts[PEND_STRIPES_OF_PLATE];
    pend_streak queues[PEND_STRIPES_OF_PLATE][PEND_QUEUED_STREAKS];
} pend_pen;

/* Takes any line, however long or far away. */
void pend_pen_draw(pend_pen *pen, double x, double y, double to_x, double to_y, pend_tint light);
void pend_pen_flush(pend_pen *pen);

#endif
