/* What the notes need to know of the whole run, so that no axis or scale has to change. */
#ifndef PEND_STAGE_NOTES_CHRONICLE_H
#define PEND_STAGE_NOTES_CHRONICLE_H

#include "stage/notes/notes.h"

typedef struct pend_stage pend_stage;

/* In SI. */
typedef struct pend_datum {
    double time, x, y;
} pend_datum;

typedef struct pend_series {
    PEND_ARRAY(pend_datum) data;
    int64_t copy;
    size_t curve;
} pend_series;

typedef struct pend_plotted {
    pend_series *series; /* by copy, and then by curve */
    size_t count, copies;
} pend_plotted;

/* What a pose holds for the overlays: these, and then PEND_BODY_READINGS for each body. */
enum {
    PEND_CENTER_READING,
    PEND_ENERGY_READING, /* x is kinetic, y potential */
    PEND_POSE_READINGS
};
/* A body's readings: one for each pend_arrow, and then these. */
enum { PEND_TENSION_BELOW_READING = PEND_ARROWS, PEND_POSITION_READING, PEND_BODY_READINGS };

/* Starts zeroed. */
typedef struct pend_chronicle {
    /* pend_chronicle_plan sets these, and `moments`. */
    bool has_readings, has_energy;
    size_t annotated; /* bodies */

    size_t moments; /* of an even grid over the duration */
    pend_plotted plots[PEND_MAX_PLOTS];
    double energy_zero, least_energy,
        most_energy; /* J; the least and the most count from the zero */
    double longest[PEND_ARROW_SCALES], scales[PEND_ARROW_SCALES]; /* in SI; m for each */
    PEND_ARRAY(double) ghosts; /* angles, by copy, moment and link */
} pend_chronicle;

void pend_chronicle_plan(pend_chronicle *self, const pend_stage *stage);
/* Once the stage is surveyed; it adds what the overlays draw to the survey's cloud. */
pend_status pend_chronicle_write(pend_stage *stage, const pend_context *context, pend_error *error);
void pend_chronicle_release(pend_chronicle *self);

size_t pend_chronicle_reading_count(const pend_chronicle *self);
void pend_chronicle_read(const pend_chronicle *self, const pend_observation *seen,
                         pend_vector *readings);
double pend_chronicle_ghost(const pend_stage *stage, int64_t copy, size_t link, double time);
/* Which of the scales a reading is drawn to. */
size_t pend_arrow_scale(size_t reading);

/* series.c */
pend_status pend_plotted_record(pend_plotted *self, const pend_plot_note *plot,
                                const pend_stage *stage, const pend_context *context,
                                pend_error *error);

#endif
