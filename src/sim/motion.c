#include "sim/motion.h"

#include "base/hash.h"
#include "base/maths.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BODY_STEPS_PER_REPORT = 4096,
    FIRST_FORECAST = 1 << 14, /* steps; enough to average over a passing jolt */
    PROGRESS_PARTS = 1 << 20,
};

pend_moment pend_motion_sample(pend_motion *motion, double time)
{
    const pend_system *system = motion->system;
    system->type->sample(system->settings, motion->state, time, motion->bodies);
    return (pend_moment){system->settings, motion->state, motion->bodies, time};
}

static uint64_t hash_vector(uint64_t hash, pend_vector vector)
{
    return pend_hash_double(pend_hash_double(pend_hash_double(hash, vector.x), vector.y), vector.z);
}

static void enter_in_ledger(pend_motion *motion, double time)
{
    const pend_system *system = motion->system;
    const pend_moment moment = pend_motion_sample(motion, time);
    pend_ledger *ledger = &motion->ledger;
    ledger->last_energy = system->type->quantities[0].measure(&moment, 0);
    if (time == 0) {
        ledger->first_energy = ledger->last_energy;
        ledger->energy_scale = system->type->energy_scale(&moment);
    }
    ledger->largest_change =
        pend_max(ledger->largest_change, fabs(ledger->last_energy - ledger->first_energy));
    ledger->hash = pend_hash_double(ledger->hash, time);
    for (size_t i = 0; i < system->facts.body_count; i++)
        ledger->hash = hash_vector(hash_vector(ledger->hash, moment.bodies[i].position),
                                   moment.bodies[i].velocity);
}

/* Refuses a hopeless run in its first moments, not after hours. */
static pend_status forecast(const pend_motion *motion, pend_error *error)
{
    const pend_system *system = motion->system;
    const int64_t steps = motion->ledger.steps;
    const bool is_due = steps >= FIRST_FORECAST && (steps & (steps - 1)) == 0;
    if (!is_due && steps <= system->max_steps) return PEND_OK;
    const double needed = (double)steps * pend_max(system->duration / motion->piece.end, 1);
    if (needed <= (double)system->max_steps) return PEND_OK;
    return PEND_FAIL(error,
                     "the system is too stiff for its duration: with steps of %.4g s, %.4g s takes "
                     "about %.2g of them, and max_steps is %" PRId64 ". Shorten duration, raise "
                     "max_steps, or look for %s",
                     motion->piece.end / (double)steps, system->duration, needed, system->max_steps,
                     system->type->stiffness_advice);
}

static pend_status accept(pend_motion *motion, pend_piece piece, pend_error *error)
{
    const pend_system *system = motion->system;
    if (!(piece.end > piece.start))
        return PEND_FAIL(error,
                         "the system is too stiff to go on at t = %#.6g s: its step has shrunk to "
                         "nothing. Look for %s",
                         piece.start, system->type->stiffness_advice);
    motion->piece = piece;
    if (piece.start > system->duration) return PEND_OK;
    motion->ledger.steps++;
    enter_in_ledger(motion, piece.start);
    if (piece.end > system->duration) enter_in_ledger(motion, system->duration);
    return forecast(motion, error);
}

static pend_status allocate(pend_motion *motion, const pend_system *system, pend_error *error)
{
    pend_motion_release(motion);
    motion->state = pend_allocate_aligned(system->facts.state_size);
    motion->bodies = calloc(system->facts.body_count, sizeof *motion->bodies);
    return motion->state && motion->bodies ? PEND_OK : PEND_NO_MEMORY(error);
}

pend_status pend_motion_start(pend_motion *motion, const pend_system *system,
                              const pend_context *context, pend_error *error)
{
    PEND_TRY(allocate(motion, system, error));
    motion->system = system;
    motion->context = context;
    return accept(motion, system->type->start(system->settings, context->cpu, motion->state),
                  error);
}

pend_status pend_motion_copy(pend_motion *copy, const pend_motion *motion, pend_error *error)
{
    PEND_TRY(allocate(copy, motion->system, error));
    pend_motion same = *motion;
    same.state = memcpy(copy->state, motion->state, motion->system->facts.state_size);
    same.bodies = copy->bodies;
    *copy = same;
    return PEND_OK;
}

void pend_motion_release(pend_motion *motion)
{
    free(motion->state);
    free(motion->bodies);
    *motion = (pend_motion){0};
}

pend_status pend_motion_report(const pend_motion *motion, double time, pend_error *error)
{
    const double share = pend_clamp(time / motion->system->duration, 0, 1);
    return pend_context_progress(motion->context, PEND_SIMULATING,
                                 (int64_t)(share * PROGRESS_PARTS), PROGRESS_PARTS, error);
}

pend_status pend_motion_advance(pend_motion *motion, pend_error *error)
{
    const pend_system *system = motion->system;
    const int64_t interval = BODY_STEPS_PER_REPORT / (int64_t)system->facts.body_count + 1;
    if (motion->ledger.steps % interval == 0)
        PEND_TRY(pend_motion_report(motion, motion->piece.end, error));
    return accept(motion,
                  system->type->advance(system->settings, motion->context->cpu, motion->state),
                  error);
}

pend_status pend_motion_seek(pend_motion *motion, double time, pend_error *error)
{
    while (motion->piece.end <= time) PEND_TRY(pend_motion_advance(motion, error));
    return PEND_OK;
}

double pend_ledger_drift(const pend_ledger *ledger, const pend_system *system)
{
    if (!system->facts.conserves_energy) return (double)NAN;
    return ledger->largest_change == 0 ? 0 : ledger->largest_change / ledger->energy_scale;
}
