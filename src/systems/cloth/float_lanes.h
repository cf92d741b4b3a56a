/* For the cloth's kernels: vectors of floats, at any address. */
#ifndef PEND_SYSTEMS_CLOTH_FLOAT_LANES_H
#define PEND_SYSTEMS_CLOTH_FLOAT_LANES_H

#include "base/lanes.h"
#include "systems/cloth/mesh.h"

enum { WIDTH = 2 * PEND_WIDTH };

typedef float wide
    __attribute__((vector_size(sizeof(pend_wide)), aligned(sizeof(float)), may_alias));
typedef int32_t mask __attribute__((vector_size(sizeof(pend_wide))));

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

PEND_INLINE triple get(pend_floats floats, ptrdiff_t at)
{
    return (triple){load(floats.axis[0], at), load(floats.axis[1], at), load(floats.axis[2], at)};
}

PEND_INLINE void put(pend_floats floats, ptrdiff_t at, triple value)
{
    *(wide *)(floats.axis[0] + at) = value.x;
    *(wide *)(floats.axis[1] + at) = value.y;
    *(wide *)(floats.axis[2] + at) = value.z;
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
