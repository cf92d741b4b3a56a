/* Measured quantities, and the user's formulas of them. */
#ifndef PEND_SIM_GAUGE_H
#define PEND_SIM_GAUGE_H

#include "preset/binder.h"
#include "sim/motion.h"

/* A moment, with what follows from the piece about it. Starts zeroed. */
typedef struct pend_observation {
    const pend_system *system;
    pend_moment moment;
    pend_vector *accelerations; /* by body */
    double varied, separation;  /* the caller's: the first varied key; and from the first copy */
} pend_observation;

/* Without `is_forced`, the accelerations are left out. */
pend_status pend_observe(pend_observation *self, pend_motion *motion, double time, bool is_forced,
                         pend_error *error);
double pend_observed_kinetic(const pend_observation *self);
void pend_observed_forces(const pend_observation *self, size_t body,
                          pend_vector forces[PEND_FORCES]);
void pend_observation_release(pend_observation *self);

typedef struct pend_measurable {
    const char *name, *symbol, *unit; /* the symbol is maths, with N for the body's number */
    bool is_per_body, is_forced, is_of_links;
    int axis;
    double (*measure)(const pend_observation *seen, size_t body, int axis);
} pend_measurable;

enum { PEND_MOST_GAUGED = 32 };

typedef struct pend_gauge {
    pend_formula formula;
    size_t count;
    const struct pend_gauged {
        const pend_measurable *what;
        size_t body;
        const char *constant; /* in place of those: copies and the timeline may change it */
    } * terms;
    bool is_plain; /* one quantity, as it is */
    bool is_forced;
} pend_gauge;

extern const pend_kind pend_gauge_kind;

pend_status pend_gauge_check(pend_binder *binder, const pend_gauge *gauge,
                             const pend_system *system);
bool pend_gauge_uses(const pend_gauge *gauge, const char *name);
/* It needs copies. */
bool pend_gauge_compares(const pend_gauge *gauge);
bool pend_gauge_is(const pend_gauge *gauge, const char *name);
double pend_gauge_read(const pend_gauge *gauge, const pend_observation *seen);

#endif
