/* A render: plan, open, survey, paint, finish, and only then publish. */
#include "base/threads.h"
#include "render/pipeline.h"
#include "render/report.h"
#include "render/studio.h"
#include "stage/fit.h"

#include <stdlib.h>

/* One output in the making. */
typedef struct job {
    const pend_target *target;
    pend_sink *sink;
    pend_reel reel, previews;
} job;

typedef struct render {
    const pend_scene *scene;
    pend_context context;
    pend_plan plan;
    pend_stage stage;
    pend_motion motion;
    PEND_ARRAY(job) jobs;
    PEND_ARRAY(pend_written) written;
    pend_tally tally;
} render;

static pend_status open_jobs(render *self, pend_error *error)
{
    for (size_t i = 0; i < self->plan.targets.count; i++) {
        pend_target *target = &self->plan.targets.items[i];
        target->clip.ink_count =
            pend_stage_inks(&self->stage, target->clip.inks, PEND_COUNT(target->clip.inks));
        const job next = {.target = target,
                          .reel = {.stage = &self->stage, .schedule = target->schedule},
                          .previews = {.stage = &self->stage,
                                       .schedule = target->previews,
                                       .is_full = target->previews.count == 0}};
        if (!PEND_PUSH(&self->jobs, next)) return PEND_NO_MEMORY(error);
        PEND_TRY(pend_sink_open(target->format, &target->clip, &self->context,
                                &self->jobs.items[i].sink, error));
        self->tally.total += target->clip.count;
    }
    return pend_plan_check_names(&self->plan, error);
}

/* Runs the whole motion once. Each reel takes its first window on the way. */
static pend_status survey(render *self, pend_error *error)
{
    const pend_system *system = &self->scene->system;
    PEND_TRY(pend_motion_start(&self->motion, system, &self->context, error));
    for (;;) {
        PEND_TRY(pend_stage_survey(&self->stage, &self->motion, error));
        for (size_t i = 0; i < self->jobs.count; i++) {
            PEND_TRY(pend_reel_record(&self->jobs.items[i].reel, &self->motion, error));
            PEND_TRY(pend_reel_record(&self->jobs.items[i].previews, &self->motion, error));
        }
        if (self->motion.piece.end > system->duration)
            return pend_stage_conclude(&self->stage, &self->context, error);
        PEND_TRY(pend_motion_advance(&self->motion, error));
    }
}

static pend_status show_previews(const render *self, job *shown, const pend_framing *framing,
                                 pend_error *error)
{
    pend_studio studio = {0};
    pend_status status = PEND_OK;
    for (int64_t i = 0; i < shown->previews.end && status == PEND_OK; i++) {
        const pend_picture *picture = NULL;
        status = pend_context_progress(&self->context, PEND_RENDERING, self->tally.done,
                                       self->tally.total, error);
        if (status == PEND_OK)
            status = pend_studio_paint(&studio, framing, &shown->previews, i, &picture, error);
        if (status == PEND_OK) status = shown->target->format->preview(shown->sink, picture, error);
    }
    pend_studio_release(&studio);
    pend_reel_release(&shown->previews);
    return status;
}

static pend_status run_job(render *self, job *run, pend_error *error)
{
    const pend_target *target = run->target;
    const pend_clip *clip = &target->clip;
    pend_framing framing = pend_framing_fit(&self->stage, clip->width, clip->height, clip->dpi);
    framing.background = target->background;
    framing.is_cut_out = clip->has_alpha && target->format->alpha == PEND_ALPHA_ON_OFF;
    if (pend_view_is_empty(&self->stage, &framing.view))
        pend_context_notify(&self->context, PEND_WARNING,
                            "%s: all of the motion is outside the picture, or switched "
                            "off; check camera.center and camera.height",
                            clip->path);
    PEND_TRY(show_previews(self, run, &framing, error));
    PEND_TRY(pend_pipeline_run(target, &framing, &run->reel, run->sink, &self->tally, error));
    while (run->reel.end < clip->count) {
        PEND_TRY(pend_reel_wind(&run->reel, error));
        PEND_TRY(pend_pipeline_run(target, &framing, &run->reel, run->sink, &self->tally, error));
    }
    pend_reel_release(&run->reel);
    return pend_sink_finish(target->format, run->sink, error);
}

static pend_status publish(render *self, pend_error *error)
{
    if (!PEND_RESERVE(&self->written, self->jobs.count)) return PEND_NO_MEMORY(error);
    PEND_TRY(pend_context_progress(&self->context, PEND_RENDERING, self->tally.total,
                                   self->tally.total, error));
    /* Pipes and sequences are the likeliest to fail, so they go before any file is replaced. */
    for (int32_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < self->jobs.count; i++) {
            const job *done = &self->jobs.items[i];
            const bool goes_first = done->sink->file.is_device || done->target->format->is_numbered;
            if (goes_first == (round == 0))
                PEND_TRY(pend_sink_publish(done->target->format, done->sink, error));
        }
    }
    for (size_t i = 0; i < self->jobs.count; i++) {
        const job *done = &self->jobs.items[i];
        const pend_target *target = done->target;
        self->written.items[self->written.count++] =
            (pend_written){.path = target->clip.path,
                           .format = target->format->extension,
                           .clip = &target->clip,
                           .is_film = target->format->is_film,
                           .time = target->schedule.start,
                           .bytes = done->sink->bytes};
    }
    return PEND_OK;
}

static pend_status run(render *self, pend_report **report, pend_error *error)
{
    const double started = pend_clock();
    const pend_settings *settings = &self->scene->settings;
    self->stage = (pend_stage){&self->scene->system, &settings->look, &settings->camera,
                               settings->speed, .cpu = self->context.cpu};
    PEND_TRY(pend_stage_init(&self->stage, error));
    PEND_TRY(open_jobs(self, error));
    PEND_TRY(survey(self, error));
    for (size_t i = 0; i < self->jobs.count; i++)
        PEND_TRY(run_job(self, &self->jobs.items[i], error));
    PEND_TRY(publish(self, error));
    return pend_report_create(self->scene, &self->motion.ledger, self->written.items,
                              self->written.count, started, report, error);
}

static void release(render *self)
{
    for (size_t i = 0; i < self->jobs.count; i++) {
        job *released = &self->jobs.items[i];
        pend_sink_destroy(released->target->format, released->sink);
        pend_reel_release(&released->reel);
        pend_reel_release(&released->previews);
    }
    free(self->jobs.items);
    free(self->written.items);
    pend_motion_release(&self->motion);
    pend_stage_release(&self->stage);
    pend_plan_release(&self->plan);
}

pend_status pend_render(const pend_scene *scene, const char *const *paths, size_t path_count,
                        const pend_options *options, pend_report **report, pend_error *error)
{
    if (report) *report = NULL;
    render self = {.scene = scene};
    PEND_TRY(pend_context_init(&self.context, options, error));
    const fenv_t mode = pend_float_mode_enter();
    pend_status status = pend_plan_make(&self.plan, scene, paths, path_count, &self.context, error);
    if (status == PEND_OK) status = run(&self, report, error);
    pend_float_mode_leave(&mode);
    release(&self);
    return status;
}

pend_status pend_render_check(const pend_scene *scene, const char *const *paths, size_t path_count,
                              const pend_options *options, pend_error *error)
{
    pend_context context;
    PEND_TRY(pend_context_init(&context, options, error));
    pend_plan plan = {0};
    const fenv_t mode = pend_float_mode_enter();
    const pend_status status = pend_plan_make(&plan, scene, paths, path_count, &context, error);
    pend_float_mode_leave(&mode);
    pend_plan_release(&plan);
    return status;
}
