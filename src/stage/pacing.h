/* Simulated time as a function of the film's. */
#ifndef PEND_STAGE_PACING_H
#define PEND_STAGE_PACING_H

#include "base/memory.h"

/* Lasts until the next. */
typedef struct pend_stretch {
    double film_time, time;
    double speed, acceleration;
} pend_stretch;

/* Starts with `speed` and `duration` set. It is built forward, and `now` is how far. */
typedef struct pend_pacing {
    double speed, duration;
    PEND_ARRAY(pend_stretch) stretches;
    double film_now, now;
    double paused_until, eased_until, goal; /* two times of the film; the speed at the latter */
    double opening;                         /* s of film before the scene shows */
    bool failed;
} pend_pacing;

/* Goes on until either time is reached; the simulated one never passes the duration. */
void pend_pacing_run(pend_pacing *self, double film_time, double time);
void pend_pacing_pause(pend_pacing *self, double seconds);
void pend_pacing_ease(pend_pacing *self, double speed, double seconds);

/* `self` may be NULL. */
bool pend_pacing_is_opening(const pend_pacing *self, double film_time);
double pend_pacing_time(const pend_pacing *self, double film_time);
/* The first moment after the opening that shows a time. */
double pend_pacing_film_time(const pend_pacing *self, double time);

#endif
