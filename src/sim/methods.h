/* Within the stepper: what its methods share. */
#ifndef PEND_SIM_METHODS_H
#define PEND_SIM_METHODS_H

#include "sim/stepper.h"

/* One try at a step. Like the probe's, each array has a number for each body. */
typedef struct pend_trial {
    const pend_stepper *stepper;
    pend_probe probe;
    double *start_time, *step;
    double *residue[3], *start_velocity[3];
    double *terms[PEND_TERMS][3]; /* a guess, and then the result */
    double *slack;                /* an error of acceleration that is too small to matter */
    double *jitter;               /* the clock's rounding, as a share of the step */
    double *excess;               /* the result: the error over what is allowed */
    double *differences[PEND_TERMS][3], *before[3], *change, *is_open; /* scratch */
    double tolerance;
} pend_trial;

typedef struct pend_radau_kernel {
    void (*solve)(const pend_trial *trial);
} pend_radau_kernel;

PEND_KERNEL_DECLARE(pend_radau_kernel, pend_radau_kernel);

/* Writes the movers' gains and terms. The excess is infinite where the motion has no bound. */
void pend_textbook_step(const pend_trial *trial, pend_mover *movers);

#endif
