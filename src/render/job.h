/* One output in the making. */
#ifndef PEND_RENDER_JOB_H
#define PEND_RENDER_JOB_H

#include "render/pipeline.h"
#include "render/report.h"

/* What all the outputs of a render share. */
typedef struct pend_production {
    const pend_scene *scene;
    pend_context context;
    pend_loop loop;
    pend_stage stage;
    pend_tally tally;
} pend_production;

enum { PEND_FILM_SHOOT, PEND_LEAD_SHOOT, PEND_PREVIEW_SHOOT, PEND_SHOOTS };

typedef struct pend_job {
    pend_production *production;
    pend_target target;
    pend_sink *sink;
    pend_framing framing;
    pend_shoot shoots[PEND_SHOOTS];
    pend_text recipe, reductions; /* the latter are what a cap took */
    pend_pen_travel travel;
} pend_job;

/* The job is to be destroyed even if this fails. */
pend_status pend_job_open(pend_production *production, const pend_target *target, pend_job **job,
                          pend_error *error);
/* For a job that the survey has not seen: one run serves all its shoots. */
pend_status pend_job_record(pend_job *job, pend_error *error);
/* Once the stage is surveyed. Leaves a finished file, to be published. */
pend_status pend_job_run(pend_job *job, pend_error *error);
void pend_job_destroy(pend_job *job);

/* cap.c. Puts a job that fits in the place of one that has run, if its file is too large. */
pend_status pend_job_fit_cap(pend_job **job, int64_t cap, pend_error *error);

#endif
