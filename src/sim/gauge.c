#include "sim/gauge.h"

#include "base/maths.h"
#include "preset/writer.h"

#include <stdlib.h>
#include <string.h>

/* An axis of 3 stands for the length. */
static double part_of(pend_vector vector, int axis)
{
    return axis == 3 ? pend_length(vector) : pend_along(vector, axis);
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

/* The time, the varied key or the separation. */
static double given(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    return axis == 0 ? seen->moment.time : axis == 1 ? seen->varied : seen->separation;
}

/* The whole, the kinetic or the potential. */
static double energy(const pend_observation *seen, size_t body, int axis)
{
    const double whole = seen->system->type->quantities[0].measure(&seen->moment, body);
    return axis == 0   ? whole
           : axis == 1 ? pend_observed_kinetic(seen)
                       : whole - pend_observed_kinetic(seen);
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

/* Along x, y or z; and from 3 on, about them. */
static double unit_momentum(pend_body body, int axis)
{
    return pend_along(axis < 3 ? body.velocity : pend_cross(body.position, body.velocity),
                      axis % 3);
}

static double momentum(const pend_observation *seen, size_t body, int axis)
{
    (void)body;
    const pend_system_type *type = seen->system->type;
    double sum = type->pivot ? type->bar_mass(&seen->moment, 0) / 2 *
                                   unit_momentum(type->pivot(&seen->moment), axis)
                             : 0;
    for (size_t i = 0; i < seen->system->facts.body_count; i++) {
        const pend_body *own = &seen->moment.bodies[i];
        if (pend_body_exists(own)) sum += type->mass(&seen->moment, i) * unit_momentum(*own, axis);
        /* About its middle, a bar has a third of the inertia that halves at its ends would have. */
        if (type->pivot && axis >= 3)
            sum -= type->bar_mass(&seen->moment, i) / 6 * unit_momentum(rod_of(seen, i), axis);
    }
    return sum;
}

// clang-format off
static const pend_measurable measurables[] = {
    {"t", "t", "s", false, false, false, 0, given},
    {"varied", "", "", false, false, false, 1, given},
    {"separation", "\\Delta", "m", false, false, false, 2, given},
    {"energy", "E", "J", false, false, false, 0, energy},
    {"kinetic", "K", "J", false, false, false, 1, energy},
    {"potential", "U", "J", false, false, false, 2, energy},
    {"px", "p_x", "kg m/s", false, false, false, 0, momentum},
    {"py", "p_y", "kg m/s", false, false, false, 1, momentum},
    {"pz", "p_z", "kg m/s", false, false, false, 2, momentum},
    {"Lx", "L_x", "J s", false, false, false, 3, momentum},
    {"Ly", "L_y", "J s", false, false, false, 4, momentum},
    {"Lz", "L_z", "J s", false, false, false, 5, momentum},
    {"x", "x_{N}", "m", true, false, false, 0, position},
    {"y", "y_{N}", "m", true, false, false, 1, position},
    {"z", "z_{N}", "m", true, false, false, 2, position},
    {"r", "r_{N}", "m", true, false, false, 3, position},
    {"vx", "v_{xN}", "m/s", true, false, false, 0, velocity},
    {"vy", "v_{yN}", "m/s", true, false, false, 1, velocity},
    {"vz", "v_{zN}", "m/s", true, false, false, 2, velocity},
    {"speed", "v_{N}", "m/s", true, false, false, 3, velocity},
    {"ax", "a_{xN}", "m/s²", true, true, false, 0, acceleration},
    {"ay", "a_{yN}", "m/s²", true, true, false, 1, acceleration},
    {"az", "a_{zN}", "m/s²", true, true, false, 2, acceleration},
    {"acceleration", "a_{N}", "m/s²", true, true, false, 3, acceleration},
    {"tension", "T_{N}", "N", true, true, false, 0, tension},
    {"spring_force", "F_{sN}", "N", true, true, false, 3, spring_force},
    {"angle", "\\theta_{N}", "rad", true, false, true, 0, angle},
    {"angular_velocity", "\\omega_{N}", "rad/s", true, false, true, 0, turning},
    {"omega", "\\omega_{N}", "rad/s", true, false, true, 0, turning},
};
// clang-format on

static const pend_measurable no_quantity = {"", "", "", .measure = NULL};

static bool find_term(const char *name, size_t length, struct pend_gauged *term)
{
    size_t stem = length;
    while (stem > 0 && pend_is_digit(name[stem - 1])) stem--;
    for (const pend_measurable *what = measurables; what < measurables + PEND_COUNT(measurables);
         what++) {
        if (strlen(what->name) != stem || strncmp(what->name, name, stem) != 0 ||
            what->is_per_body != (stem < length))
            continue;
        *term = (struct pend_gauged){
            what, .body = what->is_per_body ? (size_t)strtoull(name + stem, NULL, 10) - 1 : 0};
        return true;
    }
    return false;
}

static double constant_at(const pend_observation *seen, const char *name)
{
    const pend_system *system = seen->system;
    pend_constants all = system->constants;
    for (size_t i = 0; i < system->change_count && system->changes[i].time <= seen->moment.time;
         i++)
        all = system->changes[i].constants;
    const pend_constant *found = pend_constant_find(all.items, (size_t)all.count, name);
    return found ? found->value : (double)NAN;
}

/* Its variables are the quantities that its text names. */
static pend_status read_gauge(pend_binder *binder, const pend_field *field, const pend_node *node,
                              void *value)
{
    if (node->type != PEND_SCALAR || pend_node_is_null(node))
        return PEND_REFUSE_KIND(binder, field, node);
    const char *names[PEND_MOST_GAUGED + 1] = {0};
    struct pend_gauged *terms =
        pend_arena_allocate(binder->arena, PEND_MOST_GAUGED + 1, sizeof *terms);
    if (!terms) return PEND_NO_MEMORY(binder->error);
    pend_gauge *gauge = value;
    *gauge = (pend_gauge){.terms = terms};
    for (const char *at = node->text; *at;) {
        const size_t length = pend_formula_name_length(at);
        const char *name = pend_arena_string(binder->arena, at, length);
        at += length > 0 ? length : 1;
        if (!name) return PEND_NO_MEMORY(binder->error);
        size_t known = 0;
        while (known < gauge->count && strcmp(names[known], name) != 0) known++;
        if (known < gauge->count) continue;
        if (pend_constant_find(binder->scope.constants, binder->scope.constant_count, name))
            terms[known] = (struct pend_gauged){&no_quantity, .constant = name};
        else if (!find_term(name, strlen(name), &terms[known]))
            continue;
        if (known == PEND_MOST_GAUGED)
            return PEND_REFUSE_NODE(binder, node, "names over %d quantities", PEND_MOST_GAUGED);
        names[gauge->count++] = name;
        gauge->is_plain = strcmp(name, node->text) == 0 && !terms[known].constant;
        gauge->is_forced |= terms[known].what->is_forced;
    }
    pend_binder without_constants = *binder;
    without_constants.scope.constant_count = 0;
    const pend_status status = pend_bind_formula(&without_constants, names, node, &gauge->formula);
    if (status == PEND_INVALID && strstr(binder->error->text, "unknown"))
        pend_message_append(binder->error,
                            " (quantities are t, energy, kinetic, potential, separation, and with "
                            "a body's number x1, vx1, speed1, angle1, omega1, tension1; the "
                            "manual's page on lectures lists all)");
    return status;
}

static void write_gauge(pend_writer *writer, const pend_field *field, const void *value)
{
    (void)field;
    pend_text_add_quoted(writer->text, ((const pend_gauge *)value)->formula.text);
}

static void describe_gauge(const pend_field *field, pend_text *text)
{
    (void)field;
    pend_text_add(text, "a quantity such as x1 or energy, or a formula of them");
}

const pend_kind pend_gauge_kind = {
    .read = read_gauge, .write = write_gauge, .describe = describe_gauge};

pend_status pend_gauge_check(pend_binder *binder, const pend_gauge *gauge,
                             const pend_system *system)
{
    for (const struct pend_gauged *term = gauge->terms; term < gauge->terms + gauge->count;
         term++) {
        if (term->what->is_per_body && term->body >= system->facts.body_count)
            return PEND_REFUSE_VALUE(
                binder, *gauge,
                "'%.80s' names a body that is not there; the system has %zu, counted from 1",
                gauge->formula.text, system->facts.body_count);
        const bool is_of_parts =
            term->what->measure == tension || term->what->measure == spring_force;
        if ((term->what->is_of_links && !system->type->pivot) ||
            (is_of_parts && !system->type->forces))
            return PEND_REFUSE_VALUE(binder, *gauge, "a system of this type has no %s",
                                     term->what->name);
    }
    return PEND_OK;
}

bool pend_gauge_uses(const pend_gauge *gauge, const char *name)
{
    for (size_t i = 0; i < gauge->count; i++)
        if (strcmp(gauge->terms[i].what->name, name) == 0) return true;
    return false;
}

bool pend_gauge_compares(const pend_gauge *gauge)
{
    return pend_gauge_uses(gauge, "separation") || pend_gauge_uses(gauge, "varied");
}

bool pend_gauge_is(const pend_gauge *gauge, const char *name)
{
    return gauge->is_plain && pend_gauge_uses(gauge, name);
}

double pend_gauge_read(const pend_gauge *gauge, const pend_observation *seen)
{
    double values[PEND_MOST_GAUGED];
    for (size_t i = 0; i < gauge->count; i++) {
        const struct pend_gauged *term = &gauge->terms[i];
        values[i] = term->constant ? constant_at(seen, term->constant)
                                   : term->what->measure(seen, term->body, term->what->axis);
    }
    return gauge->is_plain && gauge->count > 0 ? values[0]
                                               : pend_formula_evaluate(&gauge->formula, values);
}
