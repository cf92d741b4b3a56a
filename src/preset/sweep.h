/* A key that takes many values, for `copies` and `map`. The key may be any number of the preset, so
 * its values are kept as written until the field that they are for is known. */
#ifndef PEND_PRESET_SWEEP_H
#define PEND_PRESET_SWEEP_H

#include "preset/binder.h"

enum { PEND_MAX_SWEEPS = 32 };

typedef struct pend_swept {
    const pend_node *node;
    const pend_field *field; /* once resolved, as is the value */
    double value;
} pend_swept;

/* All but `key` may be `auto`. */
typedef struct pend_sweep {
    const char *key;
    pend_swept from, to;
    PEND_LIST(pend_swept) values;
    int64_t count;
    pend_field field; /* once resolved */
} pend_sweep;

typedef PEND_LIST(pend_sweep) pend_sweeps;

/* Fills pend_sweeps from a map of keys. */
extern const pend_kind pend_sweeps_kind;
/* The keys of a pend_sweep. */
extern const pend_field pend_sweep_fields[];         /* from, to, values */
extern const pend_field pend_counted_sweep_fields[]; /* key, from, to, values, count */
extern const pend_field pend_axis_sweep_fields[];    /* key, from, to */

/* Lays the key over a preset's tree, with a value that the binder takes from slot `slot`. */
pend_status pend_sweep_plant(pend_binder *binder, const pend_sweep *sweep, size_t slot,
                             const pend_node **tree);
/* Reads the values, once binding that tree has found their field. */
pend_status pend_sweep_resolve(pend_binder *binder, pend_sweep *sweep, const pend_slot *slot);

/* Its number of values, or 0 if it does not say. */
int64_t pend_sweep_length(const pend_sweep *sweep);
/* Value `index` of `count`, with both ends included. The index may lie between two. */
double pend_sweep_value(const pend_sweep *sweep, double index, int64_t count);
/* At the centre of cell `index` of `count`, exactly symmetric about the middle. */
double pend_sweep_center(const pend_sweep *sweep, int64_t index, int64_t count);

#endif
