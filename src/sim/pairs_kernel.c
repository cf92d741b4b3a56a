/* One body against all later ones. Its own sum runs in PEND_LANES strands at any vector width. */
#include "base/lanes.h"
#include "sim/pairs.h"

#include <stdalign.h>

enum { STRANDS = PEND_LANES / PEND_WIDTH, CHUNK = 128 };

typedef struct triple {
    pend_wide x, y, z;
} triple;

/* A copy of what the loops read, so that their stores cannot seem to change it. */
typedef struct row {
    pend_pairs pairs;
    size_t index;
    double *sums[3];
    double base[3], offset[3];
} row;

PEND_INLINE pend_wide apart(const row *r, size_t axis, size_t at)
{
    return (pend_wide_load(r->pairs.base[axis], at) - r->base[axis]) +
           (pend_wide_load(r->pairs.offset[axis], at) - r->offset[axis]);
}

PEND_INLINE triple toward(const row *r, size_t at)
{
    return (triple){apart(r, 0, at), apart(r, 1, at), apart(r, 2, at)};
}

PEND_INLINE pend_wide square(triple a)
{
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

/* Clears the lanes that are not later bodies. */
PEND_INLINE pend_wide later_only(const row *r, size_t at, pend_wide value)
{
    if (at > r->index && at + PEND_WIDTH <= r->pairs.count) return value;
    static const alignas(pend_wide) double lanes[PEND_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const pend_wide body = pend_wide_load(lanes, 0) + (double)at;
    return pend_wide_select(
        (pend_mask)((body > (double)r->index) & (body < (double)r->pairs.count)), value,
        pend_wide_all(0));
}

/* The row's body gets `own` times the separation, and the others lose `theirs` times it. */
PEND_INLINE void exchange(const row *r, size_t at, triple d, pend_wide own, pend_wide theirs,
                          triple *strand)
{
    *strand = (triple){strand->x + d.x * own, strand->y + d.y * own, strand->z + d.z * own};
    *(pend_wide *)(r->sums[0] + at) -= d.x * theirs;
    *(pend_wide *)(r->sums[1] + at) -= d.y * theirs;
    *(pend_wide *)(r->sums[2] + at) -= d.z * theirs;
}

PEND_INLINE void add_gravity(const row *r, size_t first, triple strands[STRANDS])
{
    const double mass = r->pairs.mass[r->index],
                 softening = r->pairs.softening * r->pairs.softening;
    for (; first < r->pairs.count; first += PEND_LANES) {
#pragma GCC unroll 4
        for (size_t strand = 0; strand < STRANDS; strand++) {
            const size_t at = first + strand * PEND_WIDTH;
            if (at >= r->pairs.count) break;
            const triple d = toward(r, at);
            const pend_wide squared = square(d) + softening;
            const pend_wide pull = later_only(r, at, 1 / (squared * pend_wide_sqrt(squared)));
            exchange(r, at, d, pull * pend_wide_load(r->pairs.mass, at), pull * mass,
                     &strands[strand]);
        }
    }
}

PEND_INLINE void add_formula(const row *r, pend_cpu cpu, size_t first, triple strands[STRANDS])
{
    pend_wide distances[CHUNK / PEND_WIDTH], forces[CHUNK / PEND_WIDTH];
    pend_wide masses[CHUNK / PEND_WIDTH], charges[CHUNK / PEND_WIDTH];
    triple separations[CHUNK / PEND_WIDTH];
    for (size_t i = 0; i < CHUNK / PEND_WIDTH && first + i * PEND_WIDTH < r->pairs.count; i++) {
        masses[i] = pend_wide_all(r->pairs.mass[r->index]);
        charges[i] = pend_wide_all(r->pairs.charge[r->index]);
    }
    for (; first < r->pairs.count; first += CHUNK) {
        const size_t count = r->pairs.count - first < CHUNK ? r->pairs.count - first : CHUNK;
        for (size_t i = 0; i * PEND_WIDTH < count; i++) {
            separations[i] = toward(r, first + i * PEND_WIDTH);
            distances[i] = pend_wide_sqrt(square(separations[i]));
        }
        const double *const variables[] = {(double *)distances, (double *)masses,
                                           r->pairs.mass + first, (double *)charges,
                                           r->pairs.charge + first};
        pend_formula_run(r->pairs.formula, cpu, variables, count, (double *)forces);
        for (size_t i = 0; i * PEND_WIDTH < count; i++) {
            /* At no distance a force has no direction: it is nothing, unless it is not finite. */
            const pend_wide divisor =
                pend_wide_select((pend_mask)(distances[i] == 0), pend_wide_all(1), distances[i]);
            const pend_wide pull = later_only(r, first + i * PEND_WIDTH, -forces[i] / divisor);
            exchange(r, first + i * PEND_WIDTH, separations[i], pull, pull, &strands[i % STRANDS]);
        }
    }
}

static void add_row(const pend_pairs *pairs, pend_cpu cpu, size_t index, double *const sums[3])
{
    row r = {.pairs = *pairs, .index = index};
    for (size_t axis = 0; axis < 3; axis++) {
        r.sums[axis] = sums[axis];
        r.base[axis] = pairs->base[axis][index];
        r.offset[axis] = pairs->offset[axis][index];
    }
    triple strands[STRANDS] = {0};
    const size_t first = (index + 1) / PEND_LANES * PEND_LANES;
    if (pairs->formula)
        add_formula(&r, cpu, first, strands);
    else
        add_gravity(&r, first, strands);
    pend_vector own = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < PEND_LANES; lane++) {
        const triple *strand = &strands[lane / PEND_WIDTH];
        const size_t at = lane % PEND_WIDTH;
        own = pend_add(own, (pend_vector){strand->x[at], strand->y[at], strand->z[at]});
    }
    pend_scatter(sums, index, pend_add(pend_gather(sums, index), own));
}

const pend_pairs_kernel PEND_KERNEL(pend_pairs_kernel) = {add_row};
