/* Runs the copies that a plot shows, and keeps its data. */
#include "base/maths.h"
#include "base/threads.h"
#include "stage/stage.h"

#include <stdlib.h>

enum {
    MOST_SEPARATE = 12,
    GATHERED_SLICES = 240,
    LOOKS_PER_PIECE = 4,
    HALVINGS = 48,
    RUNS_AT_ONCE = 16,
    MOST_DOTS = 200000
};

typedef struct recorder {
    const pend_plot_note *plot;
    const pend_stage *stage;
    const pend_context *context;
    pend_series *series; /* of one copy */
    bool needs_accelerations, has_twin;
    pend_copy copy;
    pend_motion motion, twin;
    pend_observation seen;
    pend_status status;
    pend_error error;
} recorder;

/* The twin, which can only go forward, follows with `is_final`. */
static pend_status look(recorder *self, double time, bool is_final)
{
    if (time > self->motion.piece.end)
        PEND_TRY(pend_motion_seek(&self->motion, time, &self->error));
    PEND_TRY(
        pend_observe(&self->seen, &self->motion, time, self->needs_accelerations, &self->error));
    const size_t count = self->stage->system->facts.body_count;
    if (!self->has_twin || !is_final || count == 0) return PEND_OK;
    PEND_TRY(pend_motion_seek(&self->twin, time, &self->error));
    self->seen.separation =
        pend_distance(self->seen.moment.bodies[count - 1].position,
                      pend_motion_sample(&self->twin, time).bodies[count - 1].position);
    return PEND_OK;
}

static pend_status add_data(recorder *self, double time)
{
    PEND_TRY(look(self, time, true));
    const double x = pend_gauge_read(&self->plot->x, &self->seen);
    for (int64_t i = 0; i < self->plot->y.count; i++)
        if (!PEND_PUSH(
                &self->series[i].data,
                (pend_datum){time, x, pend_gauge_read(&self->plot->y.items[i], &self->seen)}))
            return PEND_NO_MEMORY(&self->error);
    return PEND_OK;
}

/* A link passes straight down again after each whole turn. */
static double read_section(const recorder *self)
{
    const double value = pend_gauge_read(&self->plot->section, &self->seen);
    return pend_gauge_is(&self->plot->section, "angle") ? remainder(value, 2 * PEND_PI) : value;
}

static pend_status find_crossing(recorder *self, pend_piece part, double *last)
{
    const double before = *last;
    PEND_TRY(look(self, part.end, false));
    *last = read_section(self);
    const bool has_wrapped =
        pend_gauge_is(&self->plot->section, "angle") && *last - before > PEND_PI;
    if (!(before < 0 && *last >= 0) || has_wrapped || part.end < self->plot->from) return PEND_OK;
    for (size_t i = 0; i < HALVINGS; i++) {
        const double middle = (part.start + part.end) / 2;
        PEND_TRY(look(self, middle, false));
        *(read_section(self) < 0 ? &part.start : &part.end) = middle;
    }
    return add_data(self, part.end);
}

static pend_status record_section(recorder *self, double duration)
{
    const pend_piece *piece = &self->motion.piece;
    double last = (double)NAN;
    for (double time = 0; time < duration && self->series->data.count < MOST_DOTS;) {
        PEND_TRY(pend_motion_seek(&self->motion, time, &self->error));
        const double step =
            pend_min((piece->end - piece->start) / LOOKS_PER_PIECE, duration / 1000);
        const double next =
            pend_min(time + step > time ? pend_min(time + step, piece->end) : piece->end, duration);
        PEND_TRY(find_crossing(self, (pend_piece){time, next}, &last));
        time = next;
    }
    return PEND_OK;
}

/* Keeps, for a few moments, what the reduction has come to by then. */
static void reduce(pend_series *series, int32_t how)
{
    pend_range range = {HUGE_VAL, -HUGE_VAL};
    double sum = 0;
    const size_t count = series->data.count, stride = count / GATHERED_SLICES + 1;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        pend_datum datum = series->data.items[i];
        pend_range_widen(&range, datum.y);
        sum += datum.y;
        datum.y = how == PEND_MAXIMUM   ? range.most
                  : how == PEND_MINIMUM ? range.least
                  : how == PEND_MEAN    ? sum / (double)(i + 1)
                  : how == PEND_LATEST  ? datum.y
                                        : (range.most - range.least) / 2;
        if (i % stride == 0 || i + 1 == count) series->data.items[kept++] = datum;
    }
    series->data.count = kept;
    pend_datum *smaller = kept > 0 ? realloc(series->data.items, kept * sizeof *smaller) : NULL;
    if (smaller) series->data.items = smaller;
    if (smaller) series->data.capacity = kept;
}

static pend_status record(recorder *self)
{
    const pend_plot_note *plot = self->plot;
    const pend_batch *batch = self->stage->batch;
    const double duration = batch->first.duration;
    PEND_TRY(pend_copy_make(&self->copy, batch, self->series->copy, &self->error));
    PEND_TRY(pend_motion_start(&self->motion, &self->copy.system, self->context, &self->error));
    if (self->has_twin)
        PEND_TRY(pend_motion_start(&self->twin, &batch->first, self->context, &self->error));
    self->seen.varied = batch->sweep_count > 0 ? pend_batch_value(batch, 0, self->series->copy) : 0;
    if (!PEND_IS_AUTO(plot->section)) return record_section(self, duration);
    const size_t moments = self->stage->chronicle.moments;
    const size_t count =
        PEND_IS_AUTO(plot->every) ? moments : (size_t)(duration / plot->every + 1e-9) + 1;
    for (size_t i = 0; i < count; i++) {
        const double time = PEND_IS_AUTO(plot->every)
                                ? duration * (double)i / pend_max((double)moments - 1, 1)
                                : (double)i * plot->every;
        if (time >= plot->from) PEND_TRY(add_data(self, time));
    }
    for (int64_t i = 0; pend_plot_gathers(plot) && !pend_plot_has_dots(plot) && i < plot->y.count;
         i++)
        reduce(&self->series[i], plot->reduce);
    return PEND_OK;
}

static void run_recorder(void *shared, size_t index)
{
    recorder *self = (recorder *)shared + index;
    self->status =
        pend_batch_blame(self->stage->batch, self->series->copy, record(self), &self->error);
    pend_motion_release(&self->motion);
    pend_motion_release(&self->twin);
    pend_copy_release(&self->copy);
    pend_observation_release(&self->seen);
}

static recorder prepare(const pend_plot_note *plot, const pend_stage *stage)
{
    recorder model = {plot, stage, .needs_accelerations = plot->x.needs_accelerations,
                      .has_twin = pend_gauge_uses(&plot->x, "separation")};
    model.needs_accelerations |= !PEND_IS_AUTO(plot->section) && plot->section.needs_accelerations;
    for (int64_t i = 0; i < plot->y.count; i++) {
        model.needs_accelerations |= plot->y.items[i].needs_accelerations;
        model.has_twin |= pend_gauge_uses(&plot->y.items[i], "separation");
    }
    return model;
}

pend_status pend_plotted_record(pend_plotted *self, const pend_plot_note *plot,
                                const pend_stage *stage, const pend_context *context,
                                pend_error *error)
{
    recorder model = prepare(plot, stage);
    const pend_batch *batch = stage->batch;
    const size_t picked = (size_t)pend_min((double)batch->count, pend_plot_gathers(plot) ? HUGE_VAL
                                                                 : pend_plot_has_dots(plot)
                                                                     ? PEND_WATCHED_COPIES
                                                                     : MOST_SEPARATE),
                 curves = (size_t)plot->y.count;
    self->copies = picked - model.has_twin;
    self->series = calloc(self->copies * curves, sizeof *self->series);
    recorder *recorders = calloc(RUNS_AT_ONCE, sizeof *recorders);
    pend_status status = self->series && recorders ? PEND_OK : PEND_NO_MEMORY(error);
    for (; status == PEND_OK && self->count < self->copies * curves; self->count++)
        self->series[self->count] = (pend_series){
            .copy = pend_batch_pick(batch, (int64_t)(self->count / curves + model.has_twin),
                                    (int64_t)picked),
            .curve = self->count % curves};
    /* Only the caller's thread may report, or call the caller's forces. */
    const bool is_shared = self->copies > 1 && !batch->forces.function;
    const pend_context silent = {.threads = 1, .cores = 1, .cpu = context->cpu};
    model.context = is_shared ? &silent : context;
    for (size_t first = 0; first < self->copies && status == PEND_OK; first += RUNS_AT_ONCE) {
        const size_t count =
            self->copies - first < RUNS_AT_ONCE ? self->copies - first : RUNS_AT_ONCE;
        for (size_t i = 0; i < count; i++) {
            recorders[i] = model;
            recorders[i].series = self->series + (first + i) * curves;
        }
        pend_parallel_for(is_shared ? context->threads : 1, count, run_recorder, recorders);
        status = pend_context_progress(context, PEND_SIMULATING, (int64_t)first,
                                       (int64_t)self->copies, error);
        for (size_t i = 0; i < count && status == PEND_OK; i++) {
            status = recorders[i].status;
            if (status != PEND_OK) *error = recorders[i].error;
        }
    }
    free(recorders);
    return status;
}
