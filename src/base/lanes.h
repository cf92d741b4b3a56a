/* For kernels: the widest vector of the level that the file is being compiled for. Every
 * operation here rounds each lane exactly as plain C rounds one double. */
#ifndef PEND_BASE_LANES_H
#define PEND_BASE_LANES_H

#include "base/cpu.h"

#include <math.h>

#if defined(PEND_LEVEL_avx512)
#include <immintrin.h>
#define PEND_WIDTH 8
#define PEND_KERNEL(name) name##_avx512
#elif defined(PEND_LEVEL_avx2)
#include <immintrin.h>
#define PEND_WIDTH 4
#define PEND_KERNEL(name) name##_avx2
#else
#define PEND_WIDTH 2
#define PEND_KERNEL(name) name##_baseline
#endif

/* For functions whose arguments are constants at each call, so that their loops unroll. */
#define PEND_INLINE static inline __attribute__((always_inline))

typedef double pend_wide __attribute__((vector_size(PEND_WIDTH * sizeof(double))));
typedef int64_t pend_mask __attribute__((vector_size(PEND_WIDTH * sizeof(double))));

static inline pend_wide pend_wide_all(double value)
{
    return value - (pend_wide){0}; /* subtracting keeps the sign of a zero */
}

/* `array + at` is aligned. */
static inline pend_wide pend_wide_load(const double *array, size_t at)
{
    return *(const pend_wide *)(array + at);
}

static inline pend_wide pend_wide_abs(pend_wide a)
{
    return (pend_wide)((pend_mask)a & INT64_MAX);
}

static inline pend_wide pend_wide_select(pend_mask mask, pend_wide yes, pend_wide no)
{
    return (pend_wide)((mask & (pend_mask)yes) | (~mask & (pend_mask)no));
}

static inline pend_wide pend_wide_one_if(pend_mask mask)
{
    return pend_wide_select(mask, pend_wide_all(1), pend_wide_all(0));
}

static inline pend_wide pend_wide_min(pend_wide a, pend_wide b)
{
    return pend_wide_select((pend_mask)(a < b), a, b);
}

static inline pend_wide pend_wide_max(pend_wide a, pend_wide b)
{
    return pend_wide_select((pend_mask)(a > b), a, b);
}

static inline pend_wide pend_wide_sqrt(pend_wide a)
{
#if PEND_WIDTH == 8
    return _mm512_sqrt_pd(a);
#elif PEND_WIDTH == 4
    return _mm256_sqrt_pd(a);
#else
    return (pend_wide){sqrt(a[0]), sqrt(a[1])};
#endif
}

#endif
