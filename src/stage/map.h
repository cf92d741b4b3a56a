/* The keys under `map`, and its measures: one number from each run. */
#ifndef PEND_STAGE_MAP_H
#define PEND_STAGE_MAP_H

#include "sim/fleet.h"
#include "stage/theme.h"

typedef enum pend_map_measure {
    PEND_FLIP_TIME,
    PEND_DIVERGENCE,
    PEND_FINAL_ANGLE,
    PEND_ATTRACTOR
} pend_map_measure;

enum { PEND_LINEAR, PEND_LOGARITHMIC };

typedef struct pend_map {
    bool is_on;
    pend_sweep x, y;
    int32_t measure;
    int64_t body;
    PEND_LIST(pend_vector) attractors;
    int32_t scale;
    PEND_LIST(double) range;
    pend_colors palette;
    pend_color never;
    int64_t samples;
} pend_map;

extern const pend_field pend_map_fields[];

bool pend_map_is_logarithmic(const pend_map *map);
/* Makes its batch, which needs what pend_batch_prepare needs. */
pend_status pend_map_check(pend_binder *binder, pend_map *map, pend_batch *batch);

typedef struct pend_reading {
    double value; /* NaN where the event never happens, or the run fails */
    double way;   /* m; how far the body has gone */
    pend_vector start, end;
} pend_reading;

/* Starts zeroed, but for what comes before `failures`. */
typedef struct pend_chart {
    const pend_map *map;
    const pend_batch *batch;
    int64_t columns, rows;
    int64_t failures;
} pend_chart;

/* Rows count from the top. */
pend_status pend_chart_read(pend_chart *chart, const pend_context *context, int64_t first_row,
                            int64_t end_row, pend_reading *readings, pend_error *error);
/* Tells of the runs that have failed. */
void pend_chart_warn(const pend_chart *chart, const pend_context *context);
pend_batch pend_chart_batch(const pend_chart *chart);

/* Runs a few to their end, for the report. Fails only if they all do. */
pend_status pend_map_audit(const pend_batch *batch, const pend_context *context,
                           pend_ledger *ledger, pend_error *error);

#endif
