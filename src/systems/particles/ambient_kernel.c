#include "base/lanes.h"
#include "systems/particles/ambient.h"

static void begin(const pend_ambient *ambient, const pend_probe *probe)
{
    const pend_particles_settings *settings = ambient->settings;
    const pend_vector e = settings->electric_field, b = settings->magnetic_field;
    const pend_drag drag = settings->drag;
    const double gravity = settings->gravity;
    for (size_t at = 0; at < probe->count; at += PEND_WIDTH) {
        const pend_wide x = pend_wide_load(probe->velocity[0], at),
                        y = pend_wide_load(probe->velocity[1], at);
        const pend_wide z = pend_wide_load(probe->velocity[2], at),
                        mobility = pend_wide_load(ambient->mobility, at);
        pend_wide slowing = pend_wide_all(drag.linear);
        if (drag.quadratic > 0) slowing += drag.quadratic * pend_wide_sqrt(x * x + y * y + z * z);
        const pend_wide charge = pend_wide_load(ambient->charge, at);
        *(pend_wide *)(probe->acceleration[0] + at) =
            (charge * (e.x + (y * b.z - z * b.y)) - slowing * x) * mobility;
        *(pend_wide *)(probe->acceleration[1] + at) =
            (charge * (e.y + (z * b.x - x * b.z)) - slowing * y) * mobility - gravity;
        *(pend_wide *)(probe->acceleration[2] + at) =
            (charge * (e.z + (x * b.y - y * b.x)) - slowing * z) * mobility;
    }
}

static bool add(const pend_ambient *ambient, const double *forces, size_t count,
                double *accelerations)
{
    pend_wide spoilt = pend_wide_all(0); /* NaN once a gain is not finite */
    for (size_t at = 0; at < count; at += PEND_WIDTH) {
        const pend_wide mobility = pend_wide_load(ambient->mobility, at);
        const pend_wide gain = pend_wide_select(
            (pend_mask)(mobility > 0), pend_wide_load(forces, at) * mobility, pend_wide_all(0));
        *(pend_wide *)(accelerations + at) += gain;
        spoilt += gain * 0;
    }
    bool is_finite = true;
    for (size_t lane = 0; lane < PEND_WIDTH; lane++) is_finite &= spoilt[lane] == 0;
    return is_finite;
}

const pend_ambient_kernel PEND_KERNEL(pend_ambient_kernel) = {begin, add};
