/* For the cloth's kernels: a vector of vertices at a time. */
#ifndef PEND_SYSTEMS_CLOTH_MESH_LANES_H
#define PEND_SYSTEMS_CLOTH_MESH_LANES_H

#include "base/float_lanes.h"
#include "systems/cloth/mesh.h"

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

#endif
