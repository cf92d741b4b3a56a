#include "systems/particles/ambient.h"

static const pend_ambient_kernel *const kernels[] = {PEND_KERNEL_LEVELS(pend_ambient_kernel)};

pend_ambient pend_ambient_lay_out(pend_shelf *shelf, const pend_particles_settings *settings,
                                  size_t count)
{
    pend_ambient ambient = {.settings = settings};
    ambient.mass = PEND_TAKE(shelf, double, count);
    ambient.mobility = PEND_TAKE(shelf, double, count);
    ambient.charge = PEND_TAKE(shelf, double, count);
    for (size_t axis = 0; axis < 3; axis++) ambient.scratch[axis] = PEND_TAKE(shelf, double, count);
    return ambient;
}

void pend_fault_note(pend_fault *fault, const pend_probe *probe, size_t body, double value,
                     const pend_formula *formula, const char *key, ...)
{
    if (isfinite(value) || !pend_is_finite(pend_add(pend_gather(probe->position, body),
                                                    pend_gather(probe->velocity, body))))
        return;
    *fault = (pend_fault){formula, .body = body, .time = probe->time[body], .is_nan = isnan(value)};
    va_list arguments;
    va_start(arguments, key);
    pend_format_list(fault->key, sizeof fault->key, key, arguments);
    va_end(arguments);
}

pend_status pend_fault_fail(const pend_fault *fault, const char *subject, pend_error *error)
{
    return PEND_FAIL(error, "%s, \"%.400s\", becomes %s for %s at t = %#.7g s", fault->key,
                     fault->formula->text, fault->is_nan ? "NaN (not a number)" : "infinite",
                     subject, fault->time);
}

void pend_ambient_add(pend_ambient *ambient, const pend_probe *probe, size_t axis,
                      const pend_formula *formula, const char *key)
{
    const double *forces = ambient->scratch[axis];
    if (kernels[ambient->cpu]->add(ambient, forces, probe->count, probe->acceleration[axis]))
        return;
    for (size_t i = probe->count; i-- > 0;)
        if (ambient->mobility[i] > 0)
            pend_fault_note(&ambient->fault, probe, i, forces[i], formula, "%s", key);
}

void pend_ambient_accelerate(pend_ambient *ambient, const pend_probe *probe)
{
    static const char *const keys[] = {"system.force.1", "system.force.2", "system.force.3"};
    kernels[ambient->cpu]->begin(ambient, probe);
    const double *const variables[] = {probe->position[0], probe->position[1], probe->position[2],
                                       probe->velocity[0], probe->velocity[1], probe->velocity[2],
                                       probe->time,        ambient->mass,      ambient->charge};
    const pend_formulas *force = &ambient->settings->force;
    for (size_t axis = 0; axis < 3 && axis < (size_t)force->count; axis++) {
        pend_formula_run(&force->items[axis], ambient->cpu, variables, probe->count,
                         ambient->scratch[axis]);
        pend_ambient_add(ambient, probe, axis, &force->items[axis], keys[axis]);
    }
}
