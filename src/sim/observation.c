#include "sim/observation.h"

#include "base/maths.h"

#include <stdlib.h>

static const double difference_step = 1e-4; /* of a piece; the slope is then right to about 1e-8 */

pend_status pend_observe(pend_observation *self, pend_motion *motion, double time,
                         bool needs_accelerations, pend_error *error)
{
    const size_t count = motion->system->facts.body_count;
    self->system = motion->system;
    if (!self->accelerations) self->accelerations = calloc(count + 1, sizeof *self->accelerations);
    if (!self->accelerations) return PEND_NO_MEMORY(error);
    /* A one-sided difference, toward the middle of the piece, whose polynomial is smooth. */
    const pend_piece piece = motion->piece;
    const double reach = difference_step * pend_clamp(piece.end - piece.start, time * 1e-6,
                                                      pend_max(self->system->duration, 1e-9));
    const double step = time + (time - piece.start < piece.end - time ? reach : -reach) - time;
    static const double weights[] = {-1.5, 2, -0.5};
    for (size_t k = needs_accelerations ? PEND_COUNT(weights) : 1; k-- > 0;) {
        self->moment = pend_motion_sample(motion, time + (double)k * step);
        for (size_t i = 0; needs_accelerations && i < count; i++)
            self->accelerations[i] =
                pend_add_scaled(k == 2 ? (pend_vector){0} : self->accelerations[i],
                                self->moment.bodies[i].velocity, weights[k] / step);
    }
    return PEND_OK;
}

double pend_observed_kinetic(const pend_observation *self)
{
    const pend_system_type *type = self->system->type;
    if (type->kinetic) return type->kinetic(&self->moment);
    double sum = 0;
    for (size_t i = 0; i < self->system->facts.body_count; i++) {
        const pend_body *body = &self->moment.bodies[i];
        const bool counts =
            self->system->facts.sheet || !type->describe_body(self->moment.settings, i).is_held;
        if (counts && pend_body_exists(body))
            sum += type->mass(&self->moment, i) * pend_dot(body->velocity, body->velocity) / 2;
    }
    return sum;
}

void pend_observed_forces(const pend_observation *self, size_t body,
                          pend_vector forces[PEND_FORCES])
{
    for (size_t i = 0; i < PEND_FORCES; i++) forces[i] = (pend_vector){0};
    if (self->system->type->forces)
        self->system->type->forces(&self->moment, self->accelerations, body, forces);
}

void pend_observation_release(pend_observation *self)
{
    free(self->accelerations);
    self->accelerations = NULL;
}
