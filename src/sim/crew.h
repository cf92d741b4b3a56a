/* A few copies that step side by side in vector lanes, each with the bits of its lone run. They
 * share a state (pend_lane_type) or a step (pend_together_type); a misfit steps alone. */
#ifndef PEND_SIM_CREW_H
#define PEND_SIM_CREW_H

#include "sim/batch.h"

typedef struct pend_member {
    int64_t index; /* in its batch */
    pend_copy copy;
    pend_motion motion;
    pend_motes motes;   /* for whoever watches it, as is `memo` */
    bool is_new;        /* it has no piece yet */
    bool goes_together; /* it fits the crew's pend_together_type */
    pend_piece piece;   /* from a step together; otherwise empty */
    bool is_active;     /* the fleet has yet to finish it */
    double memo[8];     /* zeroed for each run */
} pend_member;

/* Starts zeroed, but for the first three. */
typedef struct pend_crew {
    const pend_batch *batch;
    size_t size;
    pend_member *members;
    void *shared;    /* the lanes' state, or the scratch of a step together */
    pend_copy model; /* what a member must fit; it also fills the lanes that nobody has */
} pend_crew;

size_t pend_crew_size(const pend_batch *batch, pend_cpu cpu);
/* Roughly what a copy holds while it runs, in bytes. */
double pend_member_bytes(const pend_batch *batch);

/* Puts copy `index` into a slot, in place of the run that was there. */
pend_status pend_crew_enlist(pend_crew *crew, size_t slot, int64_t index,
                             const pend_context *context, pend_error *error);
/* Steps those that go side by side, among the members whose bits are set. Then each takes its
 * piece. */
void pend_crew_step(pend_crew *crew, uint32_t slots, pend_cpu cpu);
pend_status pend_crew_take_piece(pend_crew *crew, size_t slot, pend_error *error);
void pend_crew_release(pend_crew *crew);

#endif
