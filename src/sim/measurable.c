#include "sim/measurable.h"

#include <stdlib.h>
#include <string.h>

enum { X, Y, Z, LENGTH };

static double part_of(pend_vector vector, int axis)
{
    return axis == LENGTH ? pend_length(vector) : pend_along(vector, axis);
}

static double position(const pend_observation *seen, size_t body, int axis)
{
    return part_of(seen->moment.bodies[body].position, axis);
}

static double velocity(const pend_observation *seen, size_t body, int axis)
{
    return part_of(seen->moment.bodies[body].velocity, axis);
}

static double acceleration(const pend_observation *seen, size_t body, int axis)
{
    return part_of(seen->accelerations[body], axis);
}

static double elapsed(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    (void)axis;
    return seen->moment.time;
}

static double varied(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    (void)axis;
    return seen->varied;
}

static double separation(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    (void)axis;
    return seen->separation;
}

static double energy(const pend_observation *seen, size_t body, int axis)
{
    (void)axis;
    return seen->system->type->quantities[0].measure(&seen->moment, body);
}

static double kinetic(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    (void)axis;
    return pend_observed_kinetic(seen);
}

static double potential(const pend_observation *seen, size_t body, int axis)
{
    return energy(seen, body, axis) - kinetic(seen, body, axis);
}

static double angle(const pend_observation *seen, size_t body, int axis)
{
    (void)axis;
    return pend_quantity_named(seen->system->type, "angle")->measure(&seen->moment, body);
}

static pend_body rod_of(const pend_observation *seen, size_t body)
{
    const pend_body *bodies = seen->moment.bodies;
    const pend_body joint = body > 0 ? bodies[body - 1] : seen->system->type->pivot(&seen->moment);
    return (pend_body){pend_subtract(bodies[body].position, joint.position),
                       pend_subtract(bodies[body].velocity, joint.velocity)};
}

static double turning(const pend_observation *seen, size_t body, int axis)
{
    (void)axis;
    const pend_body rod = rod_of(seen, body);
    const pend_vector spin = pend_cross(rod.position, rod.velocity);
    return (seen->system->facts.is_flat ? spin.z : pend_length(spin)) /
           pend_dot(rod.position, rod.position);
}

static double tension(const pend_observation *seen, size_t body, int axis)
{
    (void)axis;
    pend_vector forces[PEND_FORCES];
    pend_observed_forces(seen, body, forces);
    return seen->system->type->pivot
               ? -pend_dot(forces[PEND_TENSION], pend_unit(rod_of(seen, body).position))
               : pend_length(forces[PEND_TENSION]);
}

static double spring_force(const pend_observation *seen, size_t body, int axis)
{
    pend_vector forces[PEND_FORCES];
    pend_observed_forces(seen, body, forces);
    return part_of(forces[PEND_SPRING_FORCE], axis);
}

/* Of 1 kg; the angular one is about the origin. */
static double unit_momentum(pend_body body, int axis, bool is_angular)
{
    return pend_along(is_angular ? pend_cross(body.position, body.velocity) : body.velocity, axis);
}

static double momentum(const pend_observation *seen, int axis, bool is_angular)
{
    const pend_system_type *type = seen->system->type;
    double sum = type->pivot ? type->bar_mass(&seen->moment, 0) / 2 *
                                   unit_momentum(type->pivot(&seen->moment), axis, is_angular)
                             : 0;
    for (size_t i = 0; i < seen->system->facts.body_count; i++) {
        const pend_body *own = &seen->moment.bodies[i];
        if (pend_body_exists(own))
            sum += type->mass(&seen->moment, i) * unit_momentum(*own, axis, is_angular);
        /* About its middle, a bar has a third of the inertia that halves at its ends would have. */
        if (type->pivot && is_angular)
            sum -=
                type->bar_mass(&seen->moment, i) / 6 * unit_momentum(rod_of(seen, i), axis, true);
    }
    return sum;
}

static double linear_momentum(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    return momentum(seen, axis, false);
}

static double angular_momentum(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    return momentum(seen, axis, true);
}

// clang-format off
static const pend_measurable measurables[] = {
    {"t", "t", "s", .measure = elapsed},
    {"varied", "", "", .measure = varied},
    {"separation", "\\Delta", "m", .measure = separation},
    {"energy", "E", "J", .measure = energy},
    {"kinetic", "K", "J", .measure = kinetic},
    {"potential", "U", "J", .measure = potential},
    {"px", "p_x", "kg m/s", linear_momentum, .axis = X},
    {"py", "p_y", "kg m/s", linear_momentum, .axis = Y},
    {"pz", "p_z", "kg m/s", linear_momentum, .axis = Z},
    {"Lx", "L_x", "J s", angular_momentum, .axis = X},
    {"Ly", "L_y", "J s", angular_momentum, .axis = Y},
    {"Lz", "L_z", "J s", angular_momentum, .axis = Z},
    {"x", "x_{N}", "m", position, X, .is_per_body = true},
    {"y", "y_{N}", "m", position, Y, .is_per_body = true},
    {"z", "z_{N}", "m", position, Z, .is_per_body = true},
    {"r", "r_{N}", "m", position, LENGTH, .is_per_body = true},
    {"vx", "v_{xN}", "m/s", velocity, X, .is_per_body = true},
    {"vy", "v_{yN}", "m/s", velocity, Y, .is_per_body = true},
    {"vz", "v_{zN}", "m/s", velocity, Z, .is_per_body = true},
    {"speed", "v_{N}", "m/s", velocity, LENGTH, .is_per_body = true},
    {"ax", "a_{xN}", "m/s²", acceleration, X, .is_per_body = true, .needs_accelerations = true},
    {"ay", "a_{yN}", "m/s²", acceleration, Y, .is_per_body = true, .needs_accelerations = true},
    {"az", "a_{zN}", "m/s²", acceleration, Z, .is_per_body = true, .needs_accelerations = true},
    {"acceleration", "a_{N}", "m/s²", acceleration, LENGTH, .is_per_body = true, .needs_accelerations = true},
    {"tension", "T_{N}", "N", tension, .is_per_body = true, .needs_accelerations = true,
     .needs_forces = true},
    {"spring_force", "F_{sN}", "N", spring_force, LENGTH, .is_per_body = true, .needs_accelerations = true,
     .needs_forces = true},
    {"angle", "\\theta_{N}", "rad", angle, .is_per_body = true, .needs_pivot = true},
    {"angular_velocity", "\\omega_{N}", "rad/s", turning, .is_per_body = true, .needs_pivot = true},
    {"omega", "\\omega_{N}", "rad/s", turning, .is_per_body = true, .needs_pivot = true},
};
// clang-format on

const pend_measurable *pend_measurable_find(const char *name, size_t *body)
{
    size_t stem = strlen(name);
    while (stem > 0 && pend_is_digit(name[stem - 1])) stem--;
    const bool has_number = name[stem] != '\0';
    *body = has_number ? (size_t)strtoull(name + stem, NULL, 10) - 1 : 0;
    for (size_t i = 0; i < PEND_COUNT(measurables); i++) {
        const pend_measurable *what = &measurables[i];
        if (what->is_per_body == has_number && strlen(what->name) == stem &&
            strncmp(what->name, name, stem) == 0)
            return what;
    }
    return NULL;
}
