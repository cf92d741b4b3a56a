#include "stage/notes/chronicle.h"

#include "base/maths.h"
#include "stage/stage.h"

#include <stdlib.h>

enum {
    MOMENTS_PER_SECOND = 200,
    FEWEST_MOMENTS = 2000,
    MOST_MOMENTS = 40000,
    OVERLAY_MOMENTS = 600,
    MOST_RUNS = 8
};
static const double ghost_shrink =
    0x1p-14; /* the sine is then linear to 1e-8, far above rounding */
static const double longest_arrows[PEND_ARROW_SCALES] = {0.24, 0.24,
                                                         0.3}; /* of the motion's extent */

size_t pend_arrow_scale(size_t reading)
{
    return reading < PEND_WEIGHT_ARROW ? reading : PEND_WEIGHT_ARROW;
}

void pend_chronicle_plan(pend_chronicle *self, const pend_stage *stage)
{
    bool has_bodies = false;
    for (size_t i = 0; i < stage->timeline->cues.count; i++) {
        const pend_overlays *overlays = &stage->timeline->cues.items[i].notes->overlays;
        has_bodies |=
            overlays->arrows.is_on || overlays->labels.is_on || overlays->angles || overlays->ghost;
        self->has_energy |= overlays->energy != 0;
        self->has_readings |= has_bodies || overlays->energy || overlays->center_of_mass;
    }
    self->annotated =
        has_bodies ? (size_t)pend_min((double)stage->system->facts.body_count, PEND_MAX_ANNOTATED)
                   : 0;
    const double wanted =
        pend_max(stage->timeline->length, stage->system->duration / stage->speed) *
        MOMENTS_PER_SECOND;
    self->moments =
        stage->system->duration > 0
            ? (size_t)pend_clamp(wanted, FEWEST_MOMENTS,
                                 stage->system->facts.sheet ? FEWEST_MOMENTS : MOST_MOMENTS) +
                  1
            : 1;
}

size_t pend_chronicle_reading_count(const pend_chronicle *self)
{
    return PEND_POSE_READINGS + self->annotated * PEND_BODY_READINGS;
}

void pend_chronicle_read(const pend_chronicle *self, const pend_observation *seen,
                         pend_vector *readings)
{
    const pend_system_type *type = seen->system->type;
    const double kinetic = self->has_energy ? pend_observed_kinetic(seen) : 0;
    readings[PEND_CENTER_READING] = pend_center_of_mass(seen->system, &seen->moment).position;
    readings[PEND_ENERGY_READING] = (pend_vector){
        kinetic, self->has_energy ? type->quantities[0].measure(&seen->moment, 0) - kinetic : 0, 0};
    for (size_t i = 0; i < self->annotated; i++) {
        pend_vector *own = readings + PEND_POSE_READINGS + i * PEND_BODY_READINGS,
                    forces[PEND_FORCES];
        pend_observed_forces(seen, i, forces);
        own[PEND_POSITION_READING] = seen->moment.bodies[i].position;
        own[PEND_VELOCITY_ARROW] = seen->moment.bodies[i].velocity;
        own[PEND_ACCELERATION_ARROW] = seen->accelerations[i];
        own[PEND_WEIGHT_ARROW] = forces[PEND_WEIGHT];
        own[PEND_TENSION_ARROW] = forces[PEND_TENSION];
        own[PEND_TENSION_BELOW_READING] = forces[PEND_TENSION_BELOW];
        own[PEND_SPRING_ARROW] = forces[PEND_SPRING_FORCE];
        double mass = type->mass(&seen->moment, i);
        for (size_t k = i; type->pivot && k <= i + 1 && k < seen->system->facts.body_count; k++)
            mass -= type->bar_mass(&seen->moment, k) / 2;
        own[PEND_NET_ARROW] = pend_scale(seen->accelerations[i], mass);
    }
}

/* An arrow at one moment, in the frame of reference. */
typedef struct shaft {
    pend_vector from, vector;
    size_t scale;
} shaft;

typedef struct scribe {
    pend_stage *stage;
    pend_copy copy;
    pend_motion motion;
    pend_observation seen;
    pend_vector *readings;
    PEND_ARRAY(shaft) shafts;
    pend_range potentials, totals;
    double most_kinetic;
    bool failed;
} scribe;

static void note_arrows(scribe *self, const pend_overlays *overlays,
                        const pend_placement *placement)
{
    const pend_stage *stage = self->stage;
    for (size_t i = 0; i < stage->chronicle.annotated * PEND_POSITION_READING; i++) {
        const size_t body = i / PEND_POSITION_READING, reading = i % PEND_POSITION_READING;
        if (!pend_arrow_is_shown(overlays, reading < PEND_ARROWS ? (pend_arrow)reading
                                                                 : PEND_TENSION_ARROW) ||
            !pend_body_has_arrows(overlays, body, &stage->bodies[body],
                                  stage->system->facts.body_count))
            continue;
        const pend_vector *own = self->readings + PEND_POSE_READINGS + body * PEND_BODY_READINGS;
        const pend_vector from = pend_placement_apply(
                                     placement, (pend_body){.position = own[PEND_POSITION_READING]})
                                     .position,
                          to = pend_placement_apply(
                                   placement,
                                   (pend_body){.position = pend_add(own[PEND_POSITION_READING],
                                                                    own[reading])})
                                   .position;
        const shaft next = {pend_subtract(from, placement->focus),
                            placement->sin == 0 && placement->spin == 0 ? own[reading]
                                                                        : pend_subtract(to, from),
                            pend_arrow_scale(reading)};
        if (pend_is_finite(pend_add(next.from, next.vector)))
            self->failed |= !PEND_PUSH(&self->shafts, next);
    }
}

static pend_status watch_run(scribe *self, pend_error *error)
{
    const pend_stage *stage = self->stage;
    const pend_timeline *timeline = stage->timeline;
    for (size_t i = 0; i <= OVERLAY_MOMENTS; i++) {
        const double time = stage->system->duration * (double)i / OVERLAY_MOMENTS;
        pend_placement placement;
        PEND_TRY(pend_motion_seek(&self->motion, time, error));
        PEND_TRY(
            pend_observe(&self->seen, &self->motion, time, stage->chronicle.annotated > 0, error));
        PEND_TRY(pend_placement_at(stage->camera, &stage->turning, stage->system,
                                   &self->seen.moment, &placement, error));
        pend_chronicle_read(&stage->chronicle, &self->seen, self->readings);
        const pend_vector energy = self->readings[PEND_ENERGY_READING];
        pend_range_widen(&self->potentials, energy.y);
        pend_range_widen(&self->totals, energy.x + energy.y);
        self->most_kinetic = pend_max(energy.x, self->most_kinetic);
        const double next = stage->system->duration * (double)(i + 1) / OVERLAY_MOMENTS;
        const size_t last =
            i == OVERLAY_MOMENTS
                ? timeline->cues.count - 1
                : pend_timeline_cue(timeline, pend_pacing_film_time(&timeline->pacing, next));
        for (size_t cue =
                 pend_timeline_cue(timeline, pend_pacing_film_time(&timeline->pacing, time));
             cue <= last; cue++)
            note_arrows(self, &timeline->cues.items[cue].notes->overlays, &placement);
    }
    return self->failed ? PEND_NO_MEMORY(error) : PEND_OK;
}

static double given_scale(const pend_timeline *timeline, size_t scale)
{
    const pend_arrows_note *arrows = &timeline->cues.items[0].notes->overlays.arrows;
    return ((const double[]){arrows->velocity_scale, arrows->acceleration_scale,
                             arrows->force_scale})[scale];
}

/* Under uniform gravity the potential's zero is arbitrary, so its least value serves. */
static bool conclude(scribe *self)
{
    pend_stage *stage = self->stage;
    pend_chronicle *chronicle = &stage->chronicle;
    chronicle->energy_zero = stage->system->facts.has_halo ? 0 : self->potentials.least;
    chronicle->least_energy = pend_min(self->potentials.least - chronicle->energy_zero, 0);
    chronicle->most_energy =
        pend_max(self->most_kinetic, self->totals.most - chronicle->energy_zero);
    for (size_t i = 0; i < self->shafts.count; i++) {
        const shaft *s = &self->shafts.items[i];
        chronicle->longest[s->scale] =
            pend_max(pend_length(s->vector), chronicle->longest[s->scale]);
    }
    for (size_t i = 0; i < PEND_ARROW_SCALES; i++)
        chronicle->scales[i] =
            given_scale(stage->timeline, i) > 0 ? given_scale(stage->timeline, i)
            : chronicle->longest[i] > 0
                ? longest_arrows[i] * stage->survey.extent / chronicle->longest[i]
                : 0;
    for (size_t i = 0; i < self->shafts.count; i += self->shafts.count / 20000 + 1) {
        const shaft *s = &self->shafts.items[i];
        if (!pend_survey_add_spot(&stage->survey,
                                  pend_add_scaled(s->from, s->vector, chronicle->scales[s->scale])))
            return false;
    }
    return true;
}

static pend_status watch_overlays(scribe *self, const pend_context *context, pend_error *error)
{
    const pend_stage *stage = self->stage;
    const int64_t runs = (int64_t)pend_min((double)stage->drawn_count, MOST_RUNS);
    self->readings =
        calloc(pend_chronicle_reading_count(&stage->chronicle), sizeof *self->readings);
    if (!self->readings) return PEND_NO_MEMORY(error);
    for (int64_t run = 0; run < runs; run++) {
        PEND_TRY(pend_copy_make(&self->copy, stage->batch, pend_batch_pick(stage->batch, run, runs),
                                error));
        PEND_TRY(pend_motion_start(&self->motion, &self->copy.system, context, error));
        PEND_TRY(watch_run(self, error));
    }
    return conclude(self) ? PEND_OK : PEND_NO_MEMORY(error);
}

/* The true pendulum at a tiny amplitude, scaled back up. */
static pend_status follow_ghost(scribe *self, int64_t copy, const pend_context *context,
                                pend_error *error)
{
    pend_chronicle *chronicle = &self->stage->chronicle;
    const pend_system *system = &self->copy.system;
    PEND_TRY(pend_copy_bind(&self->copy, self->stage->batch, copy, error));
    system->type->shrink(pend_shelf_over(system->settings).bytes, ghost_shrink);
    for (size_t i = 0; i < system->change_count; i++)
        system->type->shrink(pend_shelf_over(system->changes[i].settings).bytes, ghost_shrink);
    PEND_TRY(pend_motion_start(&self->motion, system, context, error));
    for (size_t i = 0; i < chronicle->moments; i++) {
        const double time =
            system->duration * (double)i / pend_max((double)chronicle->moments - 1, 1);
        PEND_TRY(pend_motion_seek(&self->motion, time, error));
        const pend_moment moment = pend_motion_sample(&self->motion, time);
        for (size_t link = 0; link < system->facts.body_count; link++)
            if (!PEND_PUSH(&chronicle->ghosts,
                           pend_quantity_named(system->type, "angle")->measure(&moment, link) /
                               ghost_shrink))
                return PEND_NO_MEMORY(error);
    }
    return PEND_OK;
}

double pend_chronicle_ghost(const pend_stage *stage, int64_t copy, size_t link, double time)
{
    const pend_chronicle *self = &stage->chronicle;
    const size_t links = stage->system->facts.body_count;
    const double *angles = self->ghosts.items + (size_t)copy * self->moments * links + link;
    const double place =
        pend_clamp(time / stage->system->duration, 0, 1) * (double)(self->moments - 1);
    const double before = angles[(size_t)place * links],
                 after = angles[(size_t)ceil(place) * links];
    return before + (after - before) * (place - floor(place));
}

static bool frame_marks(pend_stage *stage, const pend_overlays *overlays)
{
    const bool is_still = stage->camera->follow == PEND_NOBODY;
    for (const pend_fixed_mark *mark = overlays->marks.items;
         is_still && mark < overlays->marks.items + overlays->marks.count; mark++)
        for (size_t step = 0; step <= pend_fixed_mark_steps(mark);
             step += pend_fixed_mark_steps(mark) / 120 + 1)
            if (pend_is_finite(pend_fixed_mark_point(mark, step)) &&
                !pend_survey_add_spot(&stage->survey, pend_fixed_mark_point(mark, step)))
                return false;
    return true;
}

static pend_status write_all(scribe *self, const pend_context *context, pend_error *error)
{
    pend_stage *stage = self->stage;
    bool has_ghost = false;
    for (size_t i = 0; i < stage->timeline->cues.count; i++) {
        const pend_overlays *overlays = &stage->timeline->cues.items[i].notes->overlays;
        has_ghost |= overlays->ghost != 0;
        if (!frame_marks(stage, overlays)) return PEND_NO_MEMORY(error);
    }
    if (stage->chronicle.has_readings) PEND_TRY(watch_overlays(self, context, error));
    for (int64_t copy = 0; has_ghost && copy < stage->batch->count; copy++)
        PEND_TRY(follow_ghost(self, copy, context, error));
    for (int64_t i = 0; i < stage->notes->plots.count; i++)
        PEND_TRY(pend_plotted_record(&stage->chronicle.plots[i], &stage->notes->plots.items[i],
                                     stage, context, error));
    return PEND_OK;
}

pend_status pend_chronicle_write(pend_stage *stage, const pend_context *context, pend_error *error)
{
    scribe self = {stage, .potentials = {HUGE_VAL, -HUGE_VAL}, .totals = {HUGE_VAL, -HUGE_VAL}};
    const pend_status status = write_all(&self, context, error);
    pend_motion_release(&self.motion);
    pend_copy_release(&self.copy);
    pend_observation_release(&self.seen);
    free(self.readings);
    free(self.shafts.items);
    return status;
}

void pend_chronicle_release(pend_chronicle *self)
{
    for (pend_plotted *plot = self->plots; plot < self->plots + PEND_MAX_PLOTS; plot++) {
        for (size_t i = 0; i < plot->count; i++) free(plot->series[i].data.items);
        free(plot->series);
    }
    free(self->ghosts.items);
}
