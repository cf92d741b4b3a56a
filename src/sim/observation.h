/* A motion at one time, with the accelerations and forces that follow from its piece. */
#ifndef PEND_SIM_OBSERVATION_H
#define PEND_SIM_OBSERVATION_H

#include "sim/motion.h"

/* Starts zeroed. */
typedef struct pend_observation {
    const pend_system *system;
    pend_moment moment;
    pend_vector *accelerations; /* by body */
    /* The caller sets these. */
    double varied;     /* the value of the first key that varies between copies */
    double separation; /* m, from the first copy */
} pend_observation;

/* Without `needs_accelerations`, the accelerations are left out. */
pend_status pend_observe(pend_observation *self, pend_motion *motion, double time,
                         bool needs_accelerations, pend_error *error);
double pend_observed_kinetic(const pend_observation *self);
void pend_observed_forces(const pend_observation *self, size_t body,
                          pend_vector forces[PEND_FORCES]);
void pend_observation_release(pend_observation *self);

#endif
