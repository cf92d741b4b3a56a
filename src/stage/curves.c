#include "stage/curves.h"

#include "base/maths.h"
#include "base/threads.h"
#include "stage/lens.h"

#include <stdlib.h>

static const double most_points = 8e6, point_bytes = 250; /* the latter until the page is written */
static const double page_flatness = 0.12;                 /* px at 1080 */
static const double faintest = 2.0 / 255; /* opacity; a viewer drops what is fainter */
static const double widest_gap = 1e-3;    /* px, between stretches of one curve */

typedef PEND_ARRAY(pend_trace_point) strand;

typedef struct collector {
    const pend_tracer *model;
    pend_tracer tracer;
    strand *strands; /* by trail */
    size_t total;
    double most; /* points */
    bool failed;
} collector;

static void hand_over(collector *self, size_t trail, int64_t copy)
{
    strand *s = &self->strands[trail];
    if (s->count > 1)
        self->model->draw(self->model->user,
                          &(pend_trace){s->items, s->count, trail, .copy = copy});
    s->count = 0;
}

static void collect(void *user, const pend_trace *trace)
{
    collector *self = user;
    if (trace->is_of_mote) return;
    strand *s = &self->strands[trace->trail];
    if (s->count > 0 && fabs(s->items[s->count - 1].x - trace->points->x) +
                                fabs(s->items[s->count - 1].y - trace->points->y) >
                            widest_gap)
        hand_over(self, trace->trail, trace->copy);
    for (size_t i = s->count > 0; i < trace->count; i++)
        self->failed |= !PEND_PUSH(s, trace->points[i]);
    self->total += trace->count;
}

static pend_status see(void *user, size_t worker, pend_member *member, pend_error *error)
{
    (void)worker;
    collector *self = user;
    PEND_TRY(pend_tracer_follow(&self->tracer, member, error));
    if (self->failed) return PEND_NO_MEMORY(error);
    if ((double)self->total > self->most)
        return PEND_FAIL(error,
                         "the page would hold over %.2g million points, and need over %.1f GB of "
                         "memory; shorten duration, lower copies.count, or render a PNG",
                         self->most / 1e6, self->most * point_bytes / 1e9);
    for (size_t i = 0;
         member->motion.piece.end > self->tracer.to && i < self->tracer.trails->bodies.count; i++)
        hand_over(self, i, member->index);
    return PEND_OK;
}

pend_status pend_curves_trace(const pend_tracer *model, const pend_context *context,
                              pend_error *error)
{
    pend_trails trails = *model->trails;
    if (trails.has_motes)
        pend_context_notify(context, PEND_WARNING,
                            "a page leaves out the paths of emitted particles; a PNG has them");
    trails.has_motes = false;
    collector self = {model, *model, .strands = calloc(trails.bodies.count + 1, sizeof(strand))};
    if (!self.strands) return PEND_NO_MEMORY(error);
    self.most = pend_min(most_points, pend_usable_memory() / 2 / point_bytes);
    self.tracer.trails = &trails;
    self.tracer.draw = collect;
    self.tracer.user = &self;
    const pend_batch *batch = model->framing->stage->batch;
    pend_fleet fleet = {batch, context, .end = batch->count, .is_serial = true};
    const pend_status status =
        pend_fleet_run(&fleet, model->to, &(pend_watcher){&self, .see = see}, error);
    pend_fleet_release(&fleet);
    pend_tracer_release(&self.tracer);
    for (size_t i = 0; i < trails.bodies.count; i++) free(self.strands[i].items);
    free(self.strands);
    return status;
}

typedef struct stroker {
    const pend_tracer *tracer;
    pend_drawing *drawing;
    double width;
} stroker;

/* About as strong as the film would make that line alone. */
static double opacity_of(const stroker *self, const pend_trace_point *a, const pend_trace_point *b)
{
    const pend_framing *framing = self->tracer->framing;
    const pend_trails *trails = self->tracer->trails;
    const double pixel = framing->easel.resolution.pixel,
                 length = hypot(b->x - a->x, b->y - a->y) / pixel;
    const double light = (trails->is_by_length ? 1 : (b->time - a->time) / length) /
                         (self->width / pixel) / framing->light_level *
                         pend_exposure_fading(trails, self->tracer->to - b->time);
    const double strength = trails->is_ink ? light * PEND_DEEPEST_INK / 2 : 1.5 * light;
    return pend_clamp(1 - 1 / (1 + strength), isinf(trails->length) ? faintest : 0, 1);
}

static void stroke(void *user, const pend_trace *trace)
{
    const stroker *self = user;
    const pend_trails *trails = self->tracer->trails;
    const pend_mark mark = {PEND_RIBBON, .radius = self->width / 2,
                            .first = self->drawing->points.count, .is_added = !trails->is_ink};
    for (size_t i = 0; i < trace->count; i++) {
        const pend_trace_point *at = &trace->points[i];
        const pend_color color = trails->ramp.is_used ? pend_ramp_at(&trails->ramp, at->shade)
                                                      : pend_trace_own_color(self->tracer, trace);
        pend_drawing_add_point(
            self->drawing, (pend_point){at->x, at->y, 0}, self->width,
            pend_color_faded(color, opacity_of(self, at - (i > 0), at + (i + 1 < trace->count))));
    }
    pend_drawing_close(self->drawing, mark);
}

pend_status pend_curves_draw(pend_tracer model, const pend_context *context, pend_drawing *drawing,
                             pend_error *error)
{
    const pend_framing *framing = model.framing;
    stroker self = {&model, drawing,
                    pend_exposure_width(framing->stage->look, framing->easel.resolution)};
    const pend_trails *trails = &framing->stage->exposed;
    model = (pend_tracer){framing,
                          trails,
                          model.view,
                          1,
                          page_flatness * framing->easel.resolution.pixel,
                          pend_max(model.to - trails->length, 0),
                          model.to,
                          stroke,
                          .user = &self};
    const size_t marks = drawing->marks.count;
    PEND_TRY(pend_curves_trace(&model, context, error));
    pend_drawing_sink(drawing, marks);
    return drawing->failed ? PEND_NO_MEMORY(error) : PEND_OK;
}
