/* For kernels: vectors of floats, which may lie at any address. Its names have no prefix, so only
 * files of vector arithmetic should include it. */
#ifndef PEND_BASE_FLOAT_LANES_H
#define PEND_BASE_FLOAT_LANES_H

#include "base/lanes.h"

#include <stddef.h>
#include <stdint.h>

enum { WIDTH = 2 * PEND_WIDTH };

typedef float wide
    __attribute__((vector_size(sizeof(pend_wide)), aligned(sizeof(float)), may_alias));
typedef int32_t mask __attribute__((vector_size(sizeof(pend_wide))));
typedef uint32_t unsigned_mask __attribute__((vector_size(sizeof(pend_wide))));
typedef int32_t loose_mask
    __attribute__((vector_size(sizeof(pend_wide)), aligned(sizeof(int32_t)), may_alias));

typedef struct triple {
    wide x, y, z;
} triple;

PEND_INLINE wide all(float value)
{
    return value - (wide){0};
}

PEND_INLINE wide choose(mask where, wide yes, wide no)
{
    return (wide)((where & (mask)yes) | (~where & (mask)no));
}

PEND_INLINE wide only(mask where, wide value)
{
    return (wide)(where & (mask)value);
}

PEND_INLINE wide magnitude(wide a)
{
    return (wide)((mask)a & INT32_MAX);
}

/* Both give `b` where `a` is NaN. */
PEND_INLINE wide lesser(wide a, wide b)
{
#if PEND_WIDTH == 4
    return _mm256_min_ps(a, b);
#else
    return choose(a < b, a, b);
#endif
}

PEND_INLINE wide greater(wide a, wide b)
{
#if PEND_WIDTH == 4
    return _mm256_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

PEND_INLINE wide clamp(wide a, float low, float high)
{
    return lesser(greater(a, all(low)), all(high));
}

/* Toward zero. */
PEND_INLINE mask to_whole(wide a)
{
    return __builtin_convertvector(a, mask);
}

PEND_INLINE wide to_float(mask a)
{
    return __builtin_convertvector(a, wide);
}

PEND_INLINE mask lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const loose_mask *)numbers;
}

PEND_INLINE wide root(wide a)
{
#if PEND_WIDTH == 8
    return _mm512_sqrt_ps(a);
#elif PEND_WIDTH == 4
    return _mm256_sqrt_ps(a);
#else
    return (wide){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

PEND_INLINE wide load(const float *array, ptrdiff_t at)
{
    return *(const wide *)(array + at);
}

PEND_INLINE triple plus(triple a, triple b)
{
    return (triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

PEND_INLINE triple minus(triple a, triple b)
{
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

PEND_INLINE triple times(triple a, wide factor)
{
    return (triple){a.x * factor, a.y * factor, a.z * factor};
}

PEND_INLINE wide dot(triple a, triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A bit for each lane that is set. */
PEND_INLINE uint32_t lane_bits(mask lanes)
{
#if PEND_WIDTH == 8
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
#elif PEND_WIDTH == 4
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
#else
    return (uint32_t)((lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8));
#endif
}

#endif
