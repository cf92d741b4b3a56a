/* The motion as CSV. */
#include "base/threads.h"
#include "render/report.h"

#include <inttypes.h>
#include <string.h>

enum { FLUSHED_BYTES = 1 << 16 };
static const double max_rows = 5e7;
static const double forgiven = 1e-9; /* of a row */

typedef struct table {
    const pend_scene *scene;
    double every;
    int64_t times;
    pend_motes motes;
    pend_context context;
    pend_motion motion;
    pend_text text;
    pend_file file;
    pend_written written;
} table;

pend_status pend_interval_parse(const char *text, const char *source, double *seconds,
                                pend_error *error)
{
    pend_error cause;
    pend_measure measure;
    const fenv_t mode = pend_float_mode_enter();
    const pend_status status = pend_quantity_parse(text, &pend_time, &measure, &cause);
    pend_float_mode_leave(&mode);
    if (status != PEND_OK) return PEND_REFUSE(error, "%s %s", source, cause.text);
    *seconds = measure.value;
    if (*seconds > 0) return PEND_OK;
    return PEND_REFUSE(error, "%s must be a time above 0, not '%.60s'", source, text);
}

static size_t columns_of(const pend_quantity *quantity, const pend_system *system)
{
    return quantity->is_per_body ? system->facts.body_count : 1;
}

static void add_header(pend_text *text, const pend_system *system)
{
    pend_text_add(text, "t");
    for (size_t n = 1; n <= system->facts.body_count; n++)
        pend_text_add_format(text, ",x%zu,y%zu,z%zu,vx%zu,vy%zu,vz%zu", n, n, n, n, n, n);
    for (const pend_quantity *quantity = system->type->quantities; quantity->name; quantity++)
        for (size_t i = 0; i < columns_of(quantity, system); i++)
            pend_text_add_format(text, quantity->is_per_body ? ",%s%zu" : ",%s", quantity->name,
                                 i + 1);
    pend_text_add(text, "\n");
}

/* Adding 0 turns -0 into 0. */
static void add_vector(pend_text *text, pend_vector vector)
{
    if (isnan(vector.x))
        pend_text_add(text, ",,,");
    else
        pend_text_add_format(text, ",%.17g,%.17g,%.17g", vector.x + 0.0, vector.y + 0.0,
                             vector.z + 0.0);
}

static void add_row(pend_text *text, const pend_system *system, const pend_moment *moment)
{
    pend_text_add_format(text, "%.17g", moment->time);
    for (size_t i = 0; i < system->facts.body_count; i++) {
        add_vector(text, moment->bodies[i].position);
        add_vector(text, moment->bodies[i].velocity);
    }
    for (const pend_quantity *quantity = system->type->quantities; quantity->name; quantity++)
        for (size_t i = 0; i < columns_of(quantity, system); i++)
            pend_text_add_format(text, ",%.17g", quantity->measure(moment, i) + 0.0);
    pend_text_add(text, "\n");
}

static pend_status add_motes(table *self, double time, pend_error *error)
{
    PEND_TRY(
        pend_motes_find(&self->motes, &self->scene->system, self->context.cpu, time, 1, error));
    for (size_t i = 0; i < self->motes.count; i++) {
        const pend_mote *mote = &self->motes.items[i];
        pend_text_add_format(&self->text, "%.17g,%zu,%" PRId64, time, mote->emitter + 1,
                             mote->number + 1);
        add_vector(&self->text, mote->body.position);
        add_vector(&self->text, mote->body.velocity);
        pend_text_add_format(&self->text, ",%.17g\n", mote->age);
    }
    self->written.rows += (int64_t)self->motes.count;
    return PEND_OK;
}

static pend_status flush(table *self, int descriptor, pend_error *error)
{
    if (self->text.failed) return PEND_NO_MEMORY(error);
    const size_t length = self->text.length;
    self->written.bytes += (int64_t)length;
    self->text.length = 0;
    return pend_write_all(descriptor, self->text.bytes, length, self->written.path, error);
}

static pend_status count_rows(table *self, pend_error *error)
{
    const double duration = self->scene->settings.duration;
    if (!(self->every > 0 && isfinite(self->every)))
        return PEND_REFUSE(error, "--every must be a time above 0");
    const double rows = floor(duration / self->every * (1 + 1e-14) + forgiven) + 1;
    if (rows > max_rows)
        return PEND_REFUSE(error,
                           "a row every %.4g s for %.4g s makes %.3g rows, and the limit is "
                           "%.3g; raise --every, or shorten duration",
                           self->every, duration, rows, max_rows);
    if (self->scene->settings.output.emitted && self->scene->system.facts.mote_count == 0)
        return PEND_REFUSE(error, "--emitted needs a system with emitters");
    self->times = (int64_t)rows;
    return PEND_OK;
}

static pend_status write_rows(table *self, int descriptor, pend_error *error)
{
    const pend_system *system = &self->scene->system;
    PEND_TRY(pend_motion_start(&self->motion, system, &self->context, error));
    const bool lists_motes = self->scene->settings.output.emitted;
    if (lists_motes)
        pend_text_add(&self->text, "t,emitter,particle,x,y,z,vx,vy,vz,age\n");
    else
        add_header(&self->text, system);
    if (!lists_motes && system->facts.mote_count > 0)
        pend_context_notify(&self->context, PEND_NOTICE,
                            "the emitted particles are left out; --emitted lists them");
    for (int64_t row = 0; row < self->times; row++) {
        const double time = (double)row * self->every;
        PEND_TRY(pend_motion_seek(&self->motion, time, error));
        const pend_moment moment = pend_motion_sample(&self->motion, time);
        if (lists_motes)
            PEND_TRY(add_motes(self, time, error));
        else
            add_row(&self->text, system, &moment);
        self->written.rows += !lists_motes;
        if (self->text.length < FLUSHED_BYTES && !self->text.failed) continue;
        PEND_TRY(flush(self, descriptor, error));
        PEND_TRY(pend_motion_report(&self->motion, time, error));
    }
    PEND_TRY(pend_motion_seek(&self->motion, system->duration, error));
    return flush(self, descriptor, error);
}

/* Writes to `path`, or without one to `descriptor`. */
static pend_status write_table(table *self, const char *path, int descriptor, pend_error *error)
{
    PEND_TRY(count_rows(self, error));
    if (!path) return write_rows(self, descriptor, error);
    const pend_file_format *picture = NULL;
    if (pend_file_format_for(path, &picture, error) == PEND_OK)
        return PEND_REFUSE(error, "simulate writes CSV; for '%.400s', use render", path);
    static const char *const presets[] = {"yaml", "yml", "json"};
    for (size_t i = 0; i < PEND_COUNT(presets); i++)
        if (pend_name_equal(pend_path_extension(path), presets[i]))
            return PEND_REFUSE(error, "simulate writes CSV, and '%.400s' is named like a preset",
                               path);
    PEND_TRY(pend_file_open(&self->file, path, error));
    PEND_TRY(write_rows(self, self->file.descriptor, error));
    PEND_TRY(pend_file_finish(&self->file, &self->written.bytes, error));
    return pend_file_publish(&self->file, error);
}

static pend_status simulate(const pend_scene *scene, const char *path, int descriptor, double every,
                            const pend_options *options, pend_report **report, pend_error *error)
{
    if (report) *report = NULL;
    const double started = pend_clock();
    table self = {
        .scene = scene, .every = every, .written = {.path = path ? path : "-", .format = "csv"}};
    PEND_TRY(pend_context_init(&self.context, options, error));
    const fenv_t mode = pend_float_mode_enter();
    pend_status status = write_table(&self, path, descriptor, error);
    if (status == PEND_OK)
        status = pend_report_create(scene, &self.motion.ledger, &self.written, path != NULL,
                                    started, report, error);
    pend_float_mode_leave(&mode);
    pend_file_close(&self.file);
    pend_text_release(&self.text);
    pend_motion_release(&self.motion);
    pend_motes_release(&self.motes);
    return status;
}

pend_status pend_simulate(const pend_scene *scene, const char *path, double every,
                          const pend_options *options, pend_report **report, pend_error *error)
{
    return simulate(scene, path, -1, every, options, report, error);
}

pend_status pend_simulate_stream(const pend_scene *scene, int descriptor, double every,
                                 const pend_options *options, pend_report **report,
                                 pend_error *error)
{
    return simulate(scene, NULL, descriptor, every, options, report, error);
}
