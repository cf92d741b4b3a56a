#include "sim/fleet.h"

#include "base/maths.h"
#include "base/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { STEPS_PER_REPORT = 256, CREWS_PER_TURN = 8 };

/* One call of pend_fleet_run, which its workers share. */
typedef struct voyage {
    pend_fleet *fleet;
    const pend_watcher *watcher;
    double until;
    bool is_first;            /* the crews are new */
    atomic_int_fast64_t next; /* the copies that workers have taken */
    atomic_bool is_over;

    pthread_mutex_t lock; /* of what follows */
    pend_status status;
    int64_t culprit; /* the copy that `error` is about; the lowest wins */
    pend_error *error;
} voyage;

typedef struct worker {
    voyage *voyage;
    size_t number;
    pend_context context;
    int64_t next, end; /* the copies that it has taken */
    int64_t culprit, steps;
    pend_error error;
} worker;

static bool pass_on_progress(void *user, pend_phase phase, int64_t done, int64_t total)
{
    const worker *self = user;
    voyage *v = self->voyage;
    const pend_fleet *fleet = v->fleet;
    const pend_options *options = &fleet->context->options;
    if (fleet->end - fleet->first > 1) {
        total = fleet->end - fleet->first;
        done = v->next < total ? v->next : total;
    }
    if (self->number == 0 && options->on_progress &&
        !options->on_progress(options->user, phase, done, total))
        return false;
    return !v->is_over;
}

static bool take_copies(worker *self, int64_t wanted)
{
    const pend_fleet *fleet = self->voyage->fleet;
    self->next = fleet->first + atomic_fetch_add(&self->voyage->next, wanted);
    self->end = self->next + wanted < fleet->end ? self->next + wanted : fleet->end;
    return self->next < self->end;
}

/* Ends a run that has failed. That stops the fleet, unless the watcher can do without it. */
static pend_status handle_failure(worker *self, pend_member *member, pend_status status)
{
    const pend_watcher *watcher = self->voyage->watcher;
    if (status == PEND_OK) return PEND_OK;
    member->is_active = false;
    self->culprit = member->index;
    if (status == PEND_CANCELLED || !watcher->lose) return status;
    watcher->lose(watcher->user, self->number, member);
    return PEND_OK;
}

/* Shows a member's piece, and fills its slot once it is done. One that needs a step stays active
 * after this. */
static pend_status attend(worker *self, pend_crew *crew, size_t slot)
{
    const voyage *v = self->voyage;
    const pend_fleet *fleet = v->fleet;
    pend_member *member = &crew->members[slot];
    if (member->is_active) {
        member->motion.context = &self->context;
        PEND_TRY(handle_failure(
            self, member, v->watcher->see(v->watcher->user, self->number, member, &self->error)));
        member->is_active &= member->motion.piece.end <= v->until;
    }
    while (!member->is_active && !fleet->keeps_runs &&
           (self->next < self->end || take_copies(self, 1))) {
        const int64_t number = self->next++;
        const int64_t index = fleet->sample_size > 0
                                  ? pend_batch_pick(fleet->batch, number, fleet->sample_size)
                                  : number;
        member->is_active = true;
        PEND_TRY(handle_failure(self, member,
                                pend_crew_enlist(crew, slot, index, &self->context, &self->error)));
    }
    return PEND_OK;
}

static pend_status run_crew(worker *self, pend_crew *crew)
{
    for (;;) {
        uint32_t due = 0;
        for (size_t slot = 0; slot < crew->size; slot++) {
            if (!crew->members[slot].is_active || !crew->members[slot].is_new)
                PEND_TRY(attend(self, crew, slot));
            due |= (uint32_t)crew->members[slot].is_active << slot;
        }
        if (!due) return PEND_OK;
        if (++self->steps % STEPS_PER_REPORT == 0 && self->voyage->fleet->batch->count > 1)
            PEND_TRY(pend_context_progress(&self->context, PEND_SIMULATING, 0, 1, &self->error));
        pend_crew_step(crew, due, self->context.cpu);
        for (size_t slot = 0; slot < crew->size; slot++)
            if (due >> slot & 1)
                PEND_TRY(handle_failure(self, &crew->members[slot],
                                        pend_crew_take_piece(crew, slot, &self->error)));
    }
}

/* For a fleet that goes on, where each copy keeps its slot from call to call. */
static pend_status run_kept_crews(worker *self)
{
    const pend_fleet *fleet = self->voyage->fleet;
    const int64_t size = fleet->crews[0].size > 1 ? (int64_t)fleet->crews[0].size : 1;
    while (take_copies(self, size * (size > 1 ? CREWS_PER_TURN : 1))) {
        for (; self->next < self->end; self->next += size) {
            pend_crew *crew = &fleet->crews[(self->next - fleet->first) / size];
            for (int64_t slot = 0; slot < size && self->next + slot < self->end; slot++) {
                crew->members[slot].is_active = true;
                self->culprit = self->next + slot;
                if (self->voyage->is_first)
                    PEND_TRY(pend_crew_enlist(crew, (size_t)slot, self->next + slot, &self->context,
                                              &self->error));
            }
            PEND_TRY(run_crew(self, crew));
        }
    }
    return PEND_OK;
}

static void work(void *shared, int32_t number)
{
    voyage *v = shared;
    const pend_fleet *fleet = v->fleet;
    worker self = {v, (size_t)number, .context = *fleet->context};
    self.context.options =
        (pend_options){sizeof(pend_options), .on_progress = pass_on_progress, .user = &self};
    if (fleet->crew_count > 1) self.context.threads = 1;
    const pend_status status =
        fleet->keeps_runs ? run_kept_crews(&self) : run_crew(&self, &fleet->crews[number]);
    if (v->watcher->leave) v->watcher->leave(v->watcher->user, self.number);
    if (status == PEND_OK) return;
    pthread_mutex_lock(&v->lock);
    if (v->status == PEND_OK || (status != PEND_CANCELLED && self.culprit < v->culprit)) {
        v->status = status;
        v->culprit = self.culprit;
        *v->error = self.error;
    }
    v->is_over = true;
    pthread_mutex_unlock(&v->lock);
}

static bool form_crews(pend_fleet *fleet, size_t threads)
{
    const size_t size = fleet->is_serial ? 1 : pend_crew_size(fleet->batch, fleet->context->cpu);
    const size_t needed = ((size_t)(fleet->end - fleet->first) + size - 1) / size;
    const size_t count = fleet->keeps_runs || needed < threads ? needed : threads;
    fleet->crews = calloc(count + 1, sizeof *fleet->crews);
    fleet->members = calloc(count * size + 1, sizeof *fleet->members);
    if (!fleet->crews || !fleet->members) return false;
    for (; fleet->crew_count < count; fleet->crew_count++)
        fleet->crews[fleet->crew_count] =
            (pend_crew){fleet->batch, size, .members = fleet->members + fleet->crew_count * size};
    return true;
}

pend_status pend_fleet_run(pend_fleet *fleet, double until, const pend_watcher *watcher,
                           pend_error *error)
{
    /* A caller's force function is promised the caller's thread. */
    const size_t threads =
        fleet->is_serial || fleet->batch->forces.function ? 1 : (size_t)fleet->context->threads;
    voyage v = {fleet,         watcher, until, !fleet->crews, .lock = PTHREAD_MUTEX_INITIALIZER,
                .error = error};
    if (!fleet->crews && !form_crews(fleet, threads)) return PEND_NO_MEMORY(error);
    if (fleet->crew_count > 0)
        pend_parallel((int32_t)(threads < fleet->crew_count ? threads : fleet->crew_count), work,
                      &v);
    pthread_mutex_destroy(&v.lock);
    return v.status;
}

void pend_fleet_release(pend_fleet *fleet)
{
    for (size_t i = 0; i < fleet->crew_count; i++) pend_crew_release(&fleet->crews[i]);
    free(fleet->crews);
    free(fleet->members);
    fleet->crews = NULL;
    fleet->members = NULL;
    fleet->crew_count = 0;
}
