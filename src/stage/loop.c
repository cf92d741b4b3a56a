#include "stage/loop.h"

#include "base/maths.h"

enum { MOST_WITNESSED = 211 }; /* bodies; a prime, so that those of a sheet form no line */
static const double usual_hold = 1.5, usual_fade = 0.5, usual_blend = 1; /* s of film */
static const double shortest = 0.5; /* s of film; a shorter period is repeated */
static const double free_share = 0.65, orbiting_share = 0.85; /* of the duration, at least */
static const double faded_lengths = 2;                        /* of an exposure */

const char *const pend_loop_names[] = {"period", "blend", "fade", "hold", "back_and_forth"};

const pend_field pend_loop_fields[] = {
    PEND_CHOICE(pend_loop_settings, mode, pend_loop_names, .initial = "auto",
                .doc = "auto is period where the motion has one, fade where the picture builds up "
                       "for ever, and otherwise blend."),
    PEND_QUANTITY(
        pend_loop_settings, time, pend_time, .initial = "auto", .max = 600,
        .doc = "The film's time for a blend, each fade or the hold; auto is 1 s, 0.5 s and 1.5 s."),
    PEND_FIELD(pend_loop_settings, periods, pend_integer_kind, .initial = "auto", .min = 1,
               .max = 10000,
               .doc = "How many the film holds; auto is one, or enough for a turn of the camera."),
    {0},
};

size_t pend_witness_count(const pend_stage *stage)
{
    return (size_t)pend_min((double)stage->system->facts.body_count, MOST_WITNESSED);
}

pend_status pend_witness_start(pend_witness *self, const pend_stage *stage, int64_t copy,
                               double until, const pend_context *context, pend_error *error)
{
    self->stage = stage;
    self->count = pend_witness_count(stage);
    PEND_TRY(pend_copy_make(&self->copy, stage->batch, copy, error));
    self->copy.system.duration = until;
    PEND_TRY(pend_motion_start(&self->motion, &self->copy.system, context, error));
    const pend_moment first = pend_motion_sample(&self->motion, 0);
    self->turning = pend_turning_from(stage->camera, &first);
    return PEND_OK;
}

pend_status pend_witness_look(pend_witness *self, double time, pend_body *bodies, pend_error *error)
{
    if (time > self->motion.piece.end) PEND_TRY(pend_motion_seek(&self->motion, time, error));
    const pend_moment moment = pend_motion_sample(&self->motion, time);
    const pend_system *system = &self->copy.system;
    pend_placement placement;
    PEND_TRY(
        pend_placement_at(self->stage->camera, &self->turning, system, &moment, &placement, error));
    for (size_t i = 0; i < self->count; i++) {
        bodies[i] = pend_placement_apply(&placement,
                                         moment.bodies[i * system->facts.body_count / self->count]);
        bodies[i].position = pend_subtract(bodies[i].position, placement.focus);
    }
    return PEND_OK;
}

void pend_witness_release(pend_witness *self)
{
    pend_motion_release(&self->motion);
    pend_copy_release(&self->copy);
}

void pend_bodies_compare(const pend_body *a, const pend_body *b, size_t count, double apart[2])
{
    double squares[2] = {0};
    for (size_t i = 0; i < count; i++) {
        if (!pend_body_exists(&a[i]) || !pend_body_exists(&b[i])) continue;
        const pend_vector way = pend_subtract(a[i].position, b[i].position),
                          change = pend_subtract(a[i].velocity, b[i].velocity);
        squares[0] = pend_max(pend_dot(way, way), squares[0]);
        squares[1] = pend_max(pend_dot(change, change), squares[1]);
    }
    apart[0] = sqrt(squares[0]);
    apart[1] = sqrt(squares[1]);
}

static pend_loop whole_run(const pend_loop_settings *settings, pend_loop_mode mode, double duration,
                           double speed)
{
    const double film = duration / speed, given = settings->time;
    const double seam = mode == PEND_LOOP_HOLD ? (PEND_IS_AUTO(given) ? usual_hold : given)
                        : !PEND_IS_AUTO(given)
                            ? pend_min(given, film / 2)
                            : pend_min(mode == PEND_LOOP_FADE ? usual_fade : usual_blend, film / 4);
    return (pend_loop){mode, 0, duration, .seam = seam};
}

pend_loop pend_loop_guess(const pend_loop_settings *settings, double duration, double speed)
{
    return whole_run(settings,
                     !settings->is_on               ? PEND_LOOP_NONE
                     : PEND_IS_AUTO(settings->mode) ? PEND_LOOP_BLEND
                                                    : (pend_loop_mode)settings->mode,
                     duration, speed);
}

/* How long the picture takes to forget its start; a trail of all is left to the caller. */
static double filling_time(const pend_stage *stage)
{
    const double trail =
        stage->trails.bodies.count > 0 && isfinite(stage->trails.length) ? stage->trails.length : 0;
    return pend_max(trail, stage->look->exposure.is_on ? faded_lengths * stage->exposed.length : 0);
}

static void fit_periods(const pend_stage *stage, const pend_loop_settings *settings, double longest,
                        pend_loop *loop)
{
    const double film = loop->period / stage->speed, orbit = fabs(stage->camera->orbit);
    const double wanted = orbit > 0 ? round(2 * PEND_PI / orbit / film) : ceil(shortest / film);
    const double periods = PEND_IS_AUTO(settings->periods)
                               ? pend_max(pend_min(wanted, floor(longest / film)), 1)
                               : (double)settings->periods;
    loop->mode = PEND_LOOP_PERIOD;
    loop->span = periods * loop->period;
    loop->seam = 0;
    loop->start = loop->period *
                  ceil(pend_max(filling_time(stage) / loop->period,
                                stage->trails.bodies.count > 0 || stage->look->motion_blur.is_on));
}

pend_status pend_loop_find(const pend_stage *stage, const pend_loop_settings *settings,
                           double longest, const pend_context *context, pend_loop *loop,
                           pend_error *error)
{
    const pend_system *system = stage->system;
    if (loop->mode > PEND_LOOP_BLEND) return PEND_OK;
    const bool is_open = PEND_IS_AUTO(settings->mode),
               builds_up = !isfinite(filling_time(stage)) || stage->look->strobe.is_on;
    if (builds_up && !is_open)
        return PEND_REFUSE(
            error, "output.loop cannot close a picture that builds up for ever; give look.exposure "
                   "a length, leave out look.strobe, or choose fade, hold or back_and_forth");
    if (!builds_up && (is_open || loop->mode == PEND_LOOP_PERIOD) && !system->facts.sheet &&
        system->facts.mote_count == 0)
        PEND_TRY(pend_loop_find_period(stage, context, loop, error));
    const bool has_whole_trail = stage->trails.bodies.count > 0 && isinf(stage->trails.length);
    if (loop->period > 0) {
        fit_periods(stage, settings, longest, loop);
    } else if (loop->mode == PEND_LOOP_PERIOD) {
        return PEND_FAIL(error, "the motion has no period that output.loop could find; lengthen "
                                "duration, or choose blend, fade, hold or back_and_forth");
    } else if (builds_up || (is_open && has_whole_trail) || system->duration == 0) {
        *loop = whole_run(settings, PEND_LOOP_FADE, system->duration, stage->speed);
        return PEND_OK;
    } else {
        PEND_TRY(pend_loop_find_return(
            stage, context,
            pend_min(filling_time(stage), 4 * system->duration) + loop->seam * stage->speed,
            stage->camera->orbit != 0 ? orbiting_share : free_share, loop, error));
    }
    const double turns = stage->camera->orbit * loop->span / stage->speed / (2 * PEND_PI);
    if (turns != 0) loop->orbit = copysign(pend_max(round(fabs(turns)), 1), turns) * 2 * PEND_PI;
    return PEND_OK;
}
