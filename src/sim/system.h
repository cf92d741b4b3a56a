/* What every kind of system provides. */
#ifndef PEND_SIM_SYSTEM_H
#define PEND_SIM_SYSTEM_H

#include "base/cpu.h"
#include "preset/field.h"
#include "shapes/figure.h"

typedef struct pend_body {
    pend_vector position, velocity;
} pend_body;

/* The stretch of time that a state can be sampled in: start <= t < end. */
typedef struct pend_piece {
    double start, end;
} pend_piece;

typedef struct pend_system_facts {
    size_t body_count, shape_count;
    size_t state_size; /* bytes */
    double size;       /* m; accuracy is relative to it */
    bool conserves_energy;
} pend_system_facts;

/* A moment within the current piece, with the bodies sampled there. */
typedef struct pend_moment {
    const void *settings, *state;
    const pend_body *bodies;
    double time;
} pend_moment;

typedef struct pend_quantity {
    const char *name;
    const pend_dimension *dimension;
    bool is_per_body; /* then its columns are NAME1, NAME2, ... */
    double (*measure)(const pend_moment *moment, size_t body);
} pend_quantity;

/* A state is plain bytes, zeroed before `start`: a copy of it is a checkpoint. */
typedef struct pend_system_type {
    pend_variant variant; /* the name and the keys */
    pend_system_facts (*describe)(const void *settings);
    /* A piece that is empty or NaN says that the motion cannot go on. */
    pend_piece (*start)(const void *settings, pend_cpu cpu, void *state);
    pend_piece (*advance)(const void *settings, pend_cpu cpu, void *state);
    void (*sample)(const void *settings, const void *state, double time, pend_body *bodies);
    /* What drift is measured against, in J, from the first moment. */
    double (*energy_scale)(const pend_moment *first);
    const pend_quantity *quantities; /* energy first; ends with {0} */
    void (*shapes)(const void *settings, double time, const pend_body *bodies, pend_shape *shapes);
    const char *stiffness_advice; /* what makes its steps short */
} pend_system_type;

/* One system, checked and ready to run. */
typedef struct pend_system {
    const pend_system_type *type;
    const void *settings;
    pend_system_facts facts;
    double duration; /* s */
    int64_t max_steps;
} pend_system;

#endif
