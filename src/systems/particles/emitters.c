/* Emitted particles. Each is a run of its own, with its own steps, made from its number alone;
 * those that lag behind the time asked for are stepped side by side, in vector lanes. */
#include "base/hash.h"
#include "base/maths.h"
#include "systems/particles/world.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BATCH = 64, MAX_TRIES = 20000, WARY_STEPS = 16 };
enum {
    DRAW_BIRTH,
    DRAW_FASTER,
    DRAW_SLOWER,
    DRAW_TILT,
    DRAW_TURN,
    DRAW_PLACE,
    DRAWS = DRAW_PLACE + 3
};
static const double least_hop = 1e-7; /* of the system's size */
static const double max_births = 1e15;

typedef struct slot {
    int64_t tenant; /* its number plus 1; 0 if there is none */
    int32_t tries;
    pend_footing footing;
    pend_pace pace;
    pend_mover mover;
} slot;

typedef struct batch {
    const pend_particles_settings *settings;
    size_t emitter, count;
    double time, most_tries;
    pend_ambient ambient;
    pend_stepper stepper;
    slot *slots[BATCH];
    pend_pace paces[BATCH];
    pend_mover movers[BATCH];
} batch;

size_t pend_emitters_cache_size(const pend_particles_settings *settings)
{
    return settings->slot_count * sizeof(slot);
}

static double draw(const pend_emitter *emitter, int64_t number, uint64_t which)
{
    return pend_random(emitter->stream, (uint64_t)number * DRAWS + which);
}

static double birth_of(const pend_emitter *emitter, int64_t number)
{
    return emitter->start + ((double)number + draw(emitter, number, DRAW_BIRTH)) / emitter->rate;
}

/* Uniform over the directions within `spread` of a unit vector. */
static pend_vector scatter(pend_vector axis, double spread, bool is_flat, double tilt, double turn)
{
    if (is_flat) {
        const pend_sincos angle = pend_sincos_angle(spread * (2 * tilt - 1));
        return (pend_vector){axis.x * angle.cos - axis.y * angle.sin,
                             axis.x * angle.sin + axis.y * angle.cos, axis.z};
    }
    const double half = pend_sincos_angle(spread / 2).sin, fall = 2 * half * half * tilt;
    const pend_sincos around = pend_sincos_turns(turn);
    const pend_vector first = pend_unit(
        pend_cross(axis, fabs(axis.x) < 0.5 ? (pend_vector){1, 0, 0} : (pend_vector){0, 1, 0}));
    const pend_vector aside =
        pend_add_scaled(pend_scale(first, around.cos), pend_cross(axis, first), around.sin);
    return pend_add_scaled(pend_scale(axis, 1 - fall), aside, sqrt(fall * (2 - fall)));
}

static void give_birth(const pend_emitter *emitter, int64_t number, slot *born)
{
    const double birth = birth_of(emitter, number);
    *born = (slot){.tenant = number + 1, .pace = {.time = birth, .end = birth, .birth = birth}};
    const double speed = pend_length(emitter->velocity) *
                         (1 + emitter->speed_spread * (draw(emitter, number, DRAW_FASTER) -
                                                       draw(emitter, number, DRAW_SLOWER)));
    const pend_vector direction =
        scatter(pend_unit(emitter->velocity), emitter->spread, emitter->flat,
                draw(emitter, number, DRAW_TILT), draw(emitter, number, DRAW_TURN));
    born->mover.start = (pend_body){emitter->position, pend_scale(direction, speed)};
    if (emitter->radius == 0) return;
    const double share = draw(emitter, number, DRAW_PLACE);
    const pend_vector away =
        scatter((pend_vector){1, 0, 0}, PEND_PI, emitter->flat,
                draw(emitter, number, DRAW_PLACE + 1), draw(emitter, number, DRAW_PLACE + 2));
    born->mover.start.position =
        pend_add_scaled(emitter->position, away,
                        emitter->radius * (emitter->flat ? sqrt(share) : pend_cbrt(share)));
}

static void accelerate(void *user, const pend_probe *probe)
{
    batch *b = user;
    pend_ambient_accelerate(&b->ambient, probe);
    for (size_t i = 0; i < probe->count; i++)
        if (b->slots[i]->footing.resting)
            pend_scatter(probe->acceleration, i,
                         pend_walls_support(b->settings, b->slots[i]->footing,
                                            pend_gather(probe->acceleration, i)));
}

static pend_status explain_stop(batch *b, size_t lane, pend_error *error)
{
    char subject[80];
    pend_format(subject, sizeof subject, "particle %" PRId64 " of emitter %zu",
                b->slots[lane]->tenant, b->emitter + 1);
    const pend_pace pace = b->paces[lane];
    /* Once more, alone, so that a fault is its own. */
    b->ambient.fault = (pend_fault){0};
    b->slots[0] = b->slots[lane];
    pend_stepper_try(&b->stepper, &b->movers[lane], &b->paces[lane], 1);
    if (b->ambient.fault.formula) return pend_fault_fail(&b->ambient.fault, subject, error);
    if (!pace.is_stuck)
        return PEND_FAIL(error,
                         "%s is too stiff: by t = %#.4g s it has taken %d steps; look for a strong "
                         "drag or field on a "
                         "small mass, a very short integrator step, or a long lifetime",
                         subject, pace.time, (int)b->most_tries);
    if (b->settings->integrator.method != PEND_ADAPTIVE)
        return pend_integrator_fail(&b->settings->integrator, pace.time, error);
    return PEND_FAIL(error, "system.force becomes infinite for %s at t = %#.7g s", subject,
                     pace.time);
}

/* Tries a step for each, and puts those that have caught up back into their slots. */
static pend_status step_batch(batch *b, pend_error *error)
{
    const double hop = least_hop * b->settings->size;
    for (size_t i = 0; i < b->count; i++) {
        pend_footing *footing = &b->slots[i]->footing;
        pend_pace_move_on(&b->paces[i], &b->movers[i], 1);
        if (footing->struck) {
            const pend_wall *wall = &b->settings->all_walls[footing->struck - 1];
            pend_wall_set_speed(wall, &b->movers[i],
                                pend_walls_strike(b->settings, &b->movers[i], 0, hop, footing));
        }
        pend_walls_settle(b->settings, &b->movers[i], 0, hop, &b->paces[i], footing);
    }
    pend_stepper_try(&b->stepper, b->movers, b->paces, b->count);
    for (size_t i = b->count; i-- > 0;) {
        slot *home = b->slots[i];
        pend_pace *pace = &b->paces[i];
        if (pace->is_stuck || ++home->tries > b->most_tries) return explain_stop(b, i, error);
        if (pace->share > 0 && b->settings->wall_count > 0)
            pend_walls_cut(b->settings, &b->movers[i], 0, &home->footing, pace);
        if (pace->end <= b->time) continue;
        home->pace = *pace;
        home->mover = b->movers[i];
        b->count--;
        b->slots[i] = b->slots[b->count];
        b->paces[i] = b->paces[b->count];
        b->movers[i] = b->movers[b->count];
    }
    return PEND_OK;
}

static pend_status catch_up(batch *b, slot *lagging, pend_error *error)
{
    while (b->count == BATCH) PEND_TRY(step_batch(b, error));
    b->slots[b->count] = lagging;
    b->paces[b->count] = lagging->pace;
    b->movers[b->count++] = lagging->mover;
    return PEND_OK;
}

static pend_status emit_from(batch *b, slot *slots, int64_t stride, pend_motes *motes,
                             pend_error *error)
{
    const pend_emitter *emitter = &b->settings->emitters.items[b->emitter];
    const double last = (pend_min(b->time, emitter->stop) - emitter->start) * emitter->rate;
    const double first =
        pend_clamp((b->time - emitter->lifetime - emitter->start) * emitter->rate, 0, max_births);
    if (last > max_births)
        return PEND_FAIL(error, "emitter %zu has over %g births; lower its rate", b->emitter + 1,
                         max_births);
    for (size_t i = 0; i < BATCH; i++) {
        b->ambient.mass[i] = emitter->mass;
        b->ambient.mobility[i] = 1 / emitter->mass;
        b->ambient.charge[i] = emitter->charge;
    }
    b->stepper.horizon = emitter->lifetime / (b->settings->force.count > 0 ? WARY_STEPS : 1);
    const double step = b->settings->integrator.step;
    b->most_tries =
        pend_min(MAX_TRIES + (PEND_IS_AUTO(step) ? 0 : emitter->lifetime / step), 100 * MAX_TRIES);
    const size_t earlier = motes->count;
    for (int64_t number = ((int64_t)first + stride - 1) / stride * stride; (double)number <= last;
         number += stride) {
        const double birth = birth_of(emitter, number), age = b->time - birth;
        if (age < 0 || age >= emitter->lifetime || birth >= emitter->stop ||
            motes->count - earlier == emitter->slots)
            continue;
        slot *home = &slots[(size_t)number % emitter->slots];
        if (home->tenant != number + 1 || home->pace.time > b->time)
            give_birth(emitter, number, home);
        if (home->pace.end <= b->time) PEND_TRY(catch_up(b, home, error));
        motes->items[motes->count++] = (pend_mote){
            .age = age, .lifetime = emitter->lifetime, .number = number, .emitter = b->emitter};
    }
    while (b->count > 0) PEND_TRY(step_batch(b, error));
    for (size_t i = earlier; i < motes->count; i++) {
        const slot *home = &slots[(size_t)motes->items[i].number % emitter->slots];
        motes->items[i].body = pend_pace_sample(&home->pace, &home->mover, b->time);
    }
    return PEND_OK;
}

pend_status pend_emitters_emit(const void *settings, pend_cpu cpu, double time, int64_t stride,
                               pend_motes *motes, pend_error *error)
{
    batch b = {.settings = settings, .time = time};
    pend_shelf shelf = {0};
    pend_ambient_lay_out(&shelf, settings, BATCH);
    shelf =
        (pend_shelf){.bytes = pend_allocate_aligned(shelf.used + pend_stepper_scratch_size(BATCH))};
    if (!shelf.bytes) return PEND_NO_MEMORY(error);
    b.ambient = pend_ambient_lay_out(&shelf, settings, BATCH);
    b.ambient.cpu = cpu;
    b.stepper = (pend_stepper){.integrator = &b.settings->integrator,
                               .cpu = cpu,
                               .size = b.settings->size,
                               .reads_time = b.settings->reads_time,
                               .is_sharp = b.settings->is_sharp,
                               .law = accelerate,
                               .user = &b,
                               .scratch = pend_shelf_take(&shelf, 0)};
    pend_status status = PEND_OK;
    for (slot *slots = motes->cache;
         status == PEND_OK && b.emitter < (size_t)b.settings->emitters.count; b.emitter++) {
        status = emit_from(&b, slots, stride, motes, error);
        slots += b.settings->emitters.items[b.emitter].slots;
    }
    free(shelf.bytes);
    return status;
}
