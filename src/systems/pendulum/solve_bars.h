/* For the Taylor kernel: the tensions where rods have mass. A bar couples the accelerations of its
 * two ends, so each joint gets the inertia tensor of all that hangs from it: a sweep up the chain
 * and one down, in time proportional to the links. */
#ifndef PEND_SYSTEMS_PENDULUM_SOLVE_BARS_H
#define PEND_SYSTEMS_PENDULUM_SOLVE_BARS_H

#include "systems/pendulum/taylor_lanes.h"

/* Symmetric; its members are its rows. */
typedef struct tensor {
    triple x, y, z;
} tensor;

enum {
    ROW_COMPLIANCE = ROW_SOLVER,    /* the inverse of the joint's inertia */
    ROW_YIELD = ROW_COMPLIANCE + 9, /* compliance * rod */
    ROW_RIGIDITY = ROW_YIELD + 3,   /* 1 / (rod . yield) */
    ROW_LEVER,                      /* coupling * yield + rod */
    ROW_FREE = ROW_LEVER + 3,       /* the joint's acceleration, but for its own rod */
};
_Static_assert(ROW_FREE + 3 <= PEND_ROWS, "the scratch rows fit");

PEND_INLINE triple apply(grid g, tensor a, triple v)
{
    return (triple){dot(g, a.x, v), dot(g, a.y, v), dot(g, a.z, v)};
}

PEND_INLINE triple cross(triple a, triple b)
{
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

PEND_INLINE tensor invert(grid g, tensor a)
{
    const pend_wide zero = pend_wide_all(0);
    const tensor adjugate = g.is_spatial
                                ? (tensor){cross(a.y, a.z), cross(a.z, a.x), cross(a.x, a.y)}
                                : (tensor){{a.y.y, -a.x.y, zero}, {-a.y.x, a.x.x, zero}, zero3()};
    const pend_wide scale = 1 / dot(g, a.x, adjugate.x);
    return (tensor){times(adjugate.x, scale), times(adjugate.y, scale), times(adjugate.z, scale)};
}

PEND_INLINE tensor compliance_of(grid g, size_t link)
{
    return (tensor){get3(g, ROW_COMPLIANCE, link), get3(g, ROW_COMPLIANCE + 3, link),
                    g.is_spatial ? get3(g, ROW_COMPLIANCE + 6, link) : zero3()};
}

PEND_INLINE void factor_bars(grid g)
{
    tensor inertia = {zero3(), zero3(), zero3()};
    for (size_t i = g.links; i-- > 0;) {
        const pend_wide mass = get(g, PEND_ROW_MASS, i), coupling = get(g, PEND_ROW_COUPLING, i);
        inertia.x.x += mass;
        inertia.y.y += mass;
        inertia.z.z += mass;
        const tensor compliance = invert(g, inertia);
        const triple rod = get3(g, PEND_ROW_ROD, i), yield = apply(g, compliance, rod);
        const triple lever = plus(times(yield, coupling), rod);
        const pend_wide rigidity = 1 / dot(g, rod, yield), squared = coupling * coupling;
        put3(g, ROW_COMPLIANCE, i, compliance.x);
        put3(g, ROW_COMPLIANCE + 3, i, compliance.y);
        if (g.is_spatial) put3(g, ROW_COMPLIANCE + 6, i, compliance.z);
        put3(g, ROW_YIELD, i, yield);
        put3(g, ROW_LEVER, i, lever);
        put(g, ROW_RIGIDITY, i, rigidity);
        inertia =
            (tensor){minus(times(times(lever, lever.x), rigidity), times(compliance.x, squared)),
                     minus(times(times(lever, lever.y), rigidity), times(compliance.y, squared)),
                     minus(times(times(lever, lever.z), rigidity), times(compliance.z, squared))};
    }
}

/* Writes the tensions of one order, and each rod's relative acceleration into order + 2. */
PEND_INLINE void solve_bars(grid g, size_t order, triple pivot)
{
    triple load = zero3();
    for (size_t i = g.links; i-- > 0;) {
        const triple known = get3(g, ROW_KNOWN, i), net = minus(load, known);
        const triple unheld = apply(g, compliance_of(g, i), net);
        const pend_wide tension =
            (dot(g, get3(g, ROW_YIELD, i), net) - get(g, ROW_DEMAND, i)) * get(g, ROW_RIGIDITY, i);
        put3(g, ROW_FREE, i, unheld);
        put(g, PEND_ROW_TENSION + order, i, tension);
        load = minus(plus(known, times(get3(g, ROW_LEVER, i), tension)),
                     times(unheld, get(g, PEND_ROW_COUPLING, i)));
    }
    triple above = pivot;
    for (size_t i = 0; i < g.links; i++) {
        const pend_wide tension = get(g, PEND_ROW_TENSION + order, i) -
                                  dot(g, get3(g, ROW_LEVER, i), above) * get(g, ROW_RIGIDITY, i);
        const triple dragged =
            times(apply(g, compliance_of(g, i), above), get(g, PEND_ROW_COUPLING, i));
        const triple joint =
            minus(minus(get3(g, ROW_FREE, i), dragged), times(get3(g, ROW_YIELD, i), tension));
        put(g, PEND_ROW_TENSION + order, i, tension);
        put3(g, rod_row(order + 2), i, minus(joint, above));
        above = joint;
    }
}

#endif
