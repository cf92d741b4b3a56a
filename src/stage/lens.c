#include "stage/lens.h"

#include "base/maths.h"

#include <stdlib.h>

static const double usual_width = 1.7;  /* px at 1080 */
static const double flatness = 0.05;    /* cells */
static const double fadings = 4;        /* e-folds within `length` */
static const double faded_lengths = 3;  /* after so many, nothing is left */
static const double palest_dye = 0.003; /* of the light, that passes the blackest ink */

typedef struct pend_lens_worker {
    pend_lens *lens;
    pend_tracer tracer;
    pend_pen pens[2];
    double gain; /* plate's counts for a second, or for a cell's length */
    double rod_light;
    pend_shape shapes[];
} worker;

double pend_exposure_width(const pend_look *look, pend_resolution resolution)
{
    resolution.shrink = 1;
    return pend_extent_pixels(&look->exposure.width, usual_width, resolution);
}

double pend_exposure_usual_light(const pend_framing *framing)
{
    const pend_stage *stage = framing->stage;
    const double seconds = pend_min(stage->system->duration, stage->exposed.length / fadings);
    const double speed =
        stage->survey.usual_speed * framing->view.scale / framing->easel.resolution.pixel;
    return pend_clamp(stage->exposed.is_by_length ? seconds * speed : seconds, 1e-200, 1e200);
}

/* Close to an exponential, and quick. */
double pend_exposure_fading(const pend_trails *trails, double age)
{
    const double x = fadings / 32 * age / trails->length;
    double left = 1 / (1 + x * (1 + x / 2));
    for (size_t i = 0; i < 5; i++) left *= left;
    return left;
}

double pend_exposure_start(const pend_trails *trails, double time)
{
    return pend_max(time - faded_lengths * trails->length, 0);
}

/* Ink is stored as what it absorbs, so that inks mix as they do on paper. */
static pend_tint tint_of(pend_color color, bool is_ink)
{
    const double channels[] = {color.red, color.green, color.blue};
    pend_tint tint = {0};
    for (size_t k = 0; k < 3; k++) {
        const double light = pend_color_decode(channels[k]);
        tint[k] =
            (float)(color.alpha *
                    (is_ink ? -pend_log(pend_max(light, palest_dye)) / PEND_DEEPEST_INK : light));
    }
    return tint;
}

static pend_tint tint_at(const pend_lens *lens, double shade)
{
    const float place = (float)(shade * (PEND_RAMP_STEPS - 1));
    const pend_tint *tints = &lens->tints[(int32_t)place];
    return tints[0] + (tints[1] - tints[0]) * (place - (float)(int32_t)place);
}

static pend_tint own_tint(const worker *self, const pend_trace *trace)
{
    const pend_lens *lens = self->lens;
    return lens->own_tints
        .items[trace->trail + (trace->is_of_mote ? self->tracer.trails->bodies.count : 0)];
}

static void draw(void *user, const pend_trace *trace)
{
    worker *self = user;
    const pend_trails *trails = self->tracer.trails;
    const bool fades = isfinite(trails->length);
    for (const pend_trace_point *a = trace->points, *b = a + 1; b < trace->points + trace->count;
         a++, b++) {
        double light = trails->is_by_length
                           ? sqrt((b->x - a->x) * (b->x - a->x) + (b->y - a->y) * (b->y - a->y))
                           : b->time - a->time;
        if (fades) light *= pend_exposure_fading(trails, self->tracer.to - (a->time + b->time) / 2);
        const pend_tint tint = trails->ramp.is_used ? tint_at(self->lens, (a->shade + b->shade) / 2)
                                                    : own_tint(self, trace);
        pend_pen_draw(&self->pens[0], a->x, a->y, b->x, b->y,
                      tint * (float)pend_min(light * self->gain, 1e30));
    }
}

static pend_status flash_rods(worker *self, pend_member *member, pend_error *error)
{
    const pend_tracer *tracer = &self->tracer;
    pend_moment moment;
    pend_placement placement;
    PEND_TRY(pend_stage_observe(tracer->framing->stage, &member->motion, tracer->to, &moment,
                                &placement, error));
    const size_t count = member->copy.system.type->shapes(&moment, self->shapes);
    const pend_tint tint =
        tracer->trails->ramp.is_used
            ? tint_at(self->lens, pend_tracer_shade(tracer, member, &moment, &placement, 0))
            : own_tint(self, &(pend_trace){0});
    for (const pend_shape *shape = self->shapes; shape < self->shapes + count; shape++) {
        if (shape->role != PEND_ROD && shape->role != PEND_BAR && shape->role != PEND_SPRING)
            continue;
        const pend_point
            from = pend_tracer_project(
                tracer,
                pend_placement_apply(&placement, (pend_body){.position = shape->from}).position),
            to = pend_tracer_project(
                tracer,
                pend_placement_apply(&placement, (pend_body){.position = shape->to}).position);
        const double share = pend_distance(shape->from, shape->to) / member->copy.system.facts.size;
        pend_pen_draw(&self->pens[1], from.x, from.y, to.x, to.y,
                      tint * (float)pend_min(share * self->rod_light, 1e30));
    }
    return PEND_OK;
}

static pend_status see(void *user, size_t number, pend_member *member, pend_error *error)
{
    const pend_lens *lens = user;
    worker *self = lens->workers.items[number];
    PEND_TRY(pend_tracer_follow(&self->tracer, member, error));
    const bool is_last = member->motion.piece.end > self->tracer.to;
    return is_last && lens->plates[1].cells && self->tracer.trails->bodies.count > 0
               ? flash_rods(self, member, error)
               : PEND_OK;
}

static void leave(void *user, size_t number)
{
    worker *self = ((const pend_lens *)user)->workers.items[number];
    pend_pen_flush(&self->pens[0]);
    pend_pen_flush(&self->pens[1]);
}

static bool mix_tints(pend_lens *lens)
{
    const pend_stage *stage = lens->framing->stage;
    const pend_trails *trails = &stage->exposed;
    for (size_t i = 0; i <= PEND_RAMP_STEPS; i++)
        lens->tints[i] = tint_of(trails->ramp.colors[i - (i == PEND_RAMP_STEPS)], trails->is_ink);
    const pend_tracer tracer = {lens->framing, .trails = trails};
    lens->own_tints.count = 0;
    for (size_t i = 0; i < trails->bodies.count + stage->system->facts.emitter_count; i++) {
        const bool is_of_mote = i >= trails->bodies.count;
        const pend_trace trace = {.trail = is_of_mote ? i - trails->bodies.count : i,
                                  .is_of_mote = is_of_mote};
        if (!PEND_PUSH(&lens->own_tints,
                       tint_of(pend_trace_own_color(&tracer, &trace), trails->is_ink)))
            return false;
    }
    return true;
}

pend_status pend_lens_load(pend_lens *lens, int32_t top, int32_t bottom, pend_error *error)
{
    if (!mix_tints(lens)) return PEND_NO_MEMORY(error);
    for (size_t i = 0; i < (lens->framing->stage->look->exposure.rods > 0 ? 2U : 1U); i++)
        if (!pend_plate_load(&lens->plates[i], lens->film.width, top, bottom))
            return PEND_NO_MEMORY(error);
    return PEND_OK;
}

pend_status pend_lens_expose(pend_lens *lens, const pend_context *context, const pend_view *view,
                             pend_piece time, pend_error *error)
{
    const pend_stage *stage = lens->framing->stage;
    const double cells =
        lens->film.zoom * lens->framing->easel.resolution.pixel; /* along a pixel at 1080 */
    const double sampled = lens->fleet.sample_size > 0
                               ? (double)stage->batch->count / (double)lens->fleet.sample_size
                               : 1;
    const double gain = PEND_PLATE_UNIT * cells * cells * sampled / lens->level;
    if (!PEND_RESERVE(&lens->workers, (size_t)context->threads)) return PEND_NO_MEMORY(error);
    for (size_t i = 0; i < (size_t)context->threads; i++) {
        if (i == lens->workers.count)
            lens->workers.items[lens->workers.count++] =
                calloc(1, sizeof(worker) + stage->system->facts.shape_count * sizeof(pend_shape));
        worker *self = lens->workers.items[i];
        if (!self) return PEND_NO_MEMORY(error);
        self->lens = lens;
        self->tracer = (pend_tracer){lens->framing, &stage->exposed,
                                     *view,         lens->film.zoom,
                                     flatness,      time.start,
                                     time.end,      draw,
                                     self,          .knots = self->tracer.knots};
        self->pens[0].plate = &lens->plates[0];
        self->pens[1].plate = &lens->plates[1];
        self->gain = stage->exposed.is_by_length ? gain / cells : gain;
        self->rod_light =
            gain * stage->look->exposure.rods * pend_exposure_usual_light(lens->framing);
    }
    lens->fleet.context = context;
    return pend_fleet_run(&lens->fleet, time.end, &(pend_watcher){lens, see, .leave = leave},
                          error);
}

double pend_lens_deepest_tint(const pend_lens *lens)
{
    const bool is_used = lens->framing->stage->exposed.ramp.is_used;
    const pend_tint *tints = is_used ? lens->tints : lens->own_tints.items;
    const size_t count = is_used ? PEND_RAMP_STEPS : lens->own_tints.count;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)fmaxf(fmaxf(tints[i][0], tints[i][1]), tints[i][2]) / (double)count;
    return pend_max(sum, 1e-6);
}

pend_development pend_lens_development(const pend_lens *lens)
{
    const pend_easel *easel = &lens->framing->easel;
    return (pend_development){&lens->film,
                              {&lens->plates[0], lens->plates[1].cells ? &lens->plates[1] : NULL},
                              NULL,
                              easel->width,
                              lens->framing->stage->exposed.is_ink,
                              easel->background};
}

void pend_lens_release(pend_lens *lens)
{
    for (size_t i = 0; i < lens->workers.count; i++) {
        if (lens->workers.items[i]) pend_tracer_release(&lens->workers.items[i]->tracer);
        free(lens->workers.items[i]);
    }
    free(lens->workers.items);
    free(lens->own_tints.items);
    pend_fleet_release(&lens->fleet);
    pend_plate_release(&lens->plates[0]);
    pend_plate_release(&lens->plates[1]);
}
