/* Runs the copies of a batch on all cores, and shows each piece of each to a watcher. */
#ifndef PEND_SIM_FLEET_H
#define PEND_SIM_FLEET_H

#include "sim/crew.h"

/* Each function runs on any thread; `worker` is below the context's number of threads. */
typedef struct pend_watcher {
    void *user;
    /* Sees a run's pieces in order. Clearing `is_active` ends the run. */
    pend_status (*see)(void *user, size_t worker, pend_member *member, pend_error *error);
    /* Optional. With it, a run that fails is dropped, and the others go on. */
    void (*lose)(void *user, size_t worker, const pend_member *member);
    /* Optional. Follows a worker's last piece. */
    void (*leave)(void *user, size_t worker);
} pend_watcher;

/* Starts zeroed, but for what comes before `crews`. */
typedef struct pend_fleet {
    const pend_batch *batch;
    const pend_context *context;
    int64_t first, end;  /* of its copies, or of the sample */
    int64_t sample_size; /* above 0, it runs a sample of the batch */
    bool keeps_runs;     /* it keeps every run for a later call, which sees its piece again */
    bool is_serial;      /* it runs one copy after another, on the calling thread */

    pend_crew *crews;
    pend_member *members;
    size_t crew_count;
} pend_fleet;

/* Up to the piece that holds a time. */
pend_status pend_fleet_run(pend_fleet *fleet, double until, const pend_watcher *watcher,
                           pend_error *error);
/* It may then run again, from the start. */
void pend_fleet_release(pend_fleet *fleet);

#endif
