/* A render: plan, open, survey, paint, finish, and only then publish. */
#include "base/threads.h"
#include "render/page.h"
#include "render/pipeline.h"
#include "render/recipe.h"
#include "render/report.h"
#include "render/survey.h"
#include "stage/fit.h"

#include <stdlib.h>

/* One output in the making. */
typedef struct job {
    pend_target *target;
    pend_sink *sink;
    pend_framing framing;
    pend_shoot film, previews;
    pend_text recipe;
    pend_pen_travel travel;
} job;

typedef struct render {
    const pend_scene *scene;
    pend_context context;
    pend_plan plan;
    pend_stage stage;
    pend_ledger ledger;
    PEND_ARRAY(job) jobs;
    PEND_ARRAY(pend_take *) takes;
    PEND_ARRAY(pend_written) written;
    pend_tally tally;
} render;

static pend_status open_jobs(render *self, pend_error *error)
{
    const size_t count = self->plan.targets.count;
    if (!PEND_RESERVE(&self->jobs, count) || !PEND_RESERVE(&self->takes, 2 * count))
        return PEND_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        pend_target *target = &self->plan.targets.items[i];
        job *next = &self->jobs.items[self->jobs.count++];
        *next = (job){target,
                      .film = {&next->framing, .is_in_rows = target->is_in_rows,
                               .is_dithered = target->format->is_lossless},
                      .previews = {&next->framing, .is_in_rows = false}};
        target->clip.ink_count =
            pend_stage_inks(&self->stage, target->clip.inks, PEND_COUNT(target->clip.inks));
        self->takes.items[self->takes.count++] = &next->film.take;
        self->takes.items[self->takes.count++] = &next->previews.take;
        PEND_TRY(pend_take_init(&next->film.take, &self->stage, target->schedule, error));
        PEND_TRY(pend_take_init(&next->previews.take, &self->stage, target->previews, error));
        PEND_TRY(pend_sink_open(target->format, &target->clip, &self->context, &next->sink, error));
        self->tally.total += target->clip.count;
    }
    return pend_plan_check_names(&self->plan, error);
}

static pend_status begin_shoot(const render *self, pend_shoot *shoot, pend_error *error)
{
    PEND_TRY(pend_take_wind(&shoot->take, &self->context, error));
    if (self->stage.map->is_on)
        shoot->backdrop = pend_map_backdrop_create(shoot->framing);
    else if (self->stage.look->exposure.is_on)
        shoot->backdrop = pend_exposure_create(shoot->framing, &shoot->take.schedule);
    else
        return PEND_OK;
    return shoot->backdrop ? PEND_OK : PEND_NO_MEMORY(error);
}

static void end_shoot(pend_shoot *shoot)
{
    if (shoot->backdrop) shoot->backdrop->destroy(shoot->backdrop);
    shoot->backdrop = NULL;
    pend_take_release(&shoot->take);
}

static pend_status show_previews(const render *self, job *shown, pend_error *error)
{
    pend_studio studio = {0};
    pend_status status = begin_shoot(self, &shown->previews, error);
    for (int64_t i = 0; i < shown->previews.take.end && status == PEND_OK; i++) {
        const pend_picture *picture = NULL;
        status = pend_context_progress(&self->context, PEND_RENDERING, self->tally.done,
                                       self->tally.total, error);
        if (status == PEND_OK) status = pend_studio_paint(&studio, &shown->previews, i, error);
        if (status == PEND_OK)
            status = pend_studio_finish(&studio, &self->context, i, &picture, error);
        if (status == PEND_OK) status = shown->target->format->preview(shown->sink, picture, error);
    }
    pend_studio_release(&studio);
    end_shoot(&shown->previews);
    return status;
}

static pend_status frame_job(render *self, job *framed, pend_error *error)
{
    pend_target *target = framed->target;
    framed->framing = pend_framing_fit(&self->stage, target->easel);
    if (!self->stage.map->is_on && pend_view_is_empty(&self->stage, &framed->framing.view))
        pend_context_notify(&self->context, PEND_WARNING,
                            "%s: all of the motion is outside the picture, or switched off; check "
                            "camera.center and camera.height",
                            target->clip.path);
    if (self->stage.look->exposure.is_on && !self->stage.map->is_on && !target->is_plot)
        PEND_TRY(pend_exposure_meter(&framed->framing, &self->context, error));
    pend_recipe_write(self->scene, target, &framed->framing, &framed->recipe);
    target->clip.recipe = pend_text_string(&framed->recipe);
    return framed->recipe.failed ? PEND_NO_MEMORY(error) : PEND_OK;
}

static pend_status run_job(render *self, job *run, pend_error *error)
{
    const pend_target *target = run->target;
    PEND_TRY(frame_job(self, run, error));
    if (target->previews.count > 0) PEND_TRY(show_previews(self, run, error));
    if (target->format->write_page) {
        PEND_TRY(pend_take_wind(&run->film.take, &self->context, error));
        PEND_TRY(pend_page_make(self->scene, target, &run->film, run->sink, &run->travel, error));
        self->tally.done++;
    } else {
        PEND_TRY(begin_shoot(self, &run->film, error));
        PEND_TRY(pend_pipeline_run(target, &run->film, run->sink, &self->tally, error));
    }
    while (run->film.take.end < target->clip.count) {
        PEND_TRY(pend_take_wind(&run->film.take, &self->context, error));
        PEND_TRY(pend_pipeline_run(target, &run->film, run->sink, &self->tally, error));
    }
    end_shoot(&run->film);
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
                           .is_page = target->easel.is_page,
                           .time = target->schedule.start,
                           .bytes = done->sink->bytes,
                           .travel = target->is_plot ? &done->travel : NULL};
    }
    return PEND_OK;
}

static pend_status run(render *self, pend_report **report, pend_error *error)
{
    const double started = pend_clock();
    self->stage = pend_scene_stage(self->scene, self->context.cpu);
    PEND_TRY(pend_stage_init(&self->stage, error));
    PEND_TRY(open_jobs(self, error));
    PEND_TRY(pend_survey_run(&self->stage, &self->context, self->takes.items, self->takes.count,
                             &self->ledger, error));
    for (size_t i = 0; i < self->jobs.count; i++)
        PEND_TRY(run_job(self, &self->jobs.items[i], error));
    PEND_TRY(publish(self, error));
    return pend_report_create(self->scene, &self->ledger, self->written.items, self->written.count,
                              started, report, error);
}

static void release(render *self)
{
    for (size_t i = 0; i < self->jobs.count; i++) {
        job *released = &self->jobs.items[i];
        pend_sink_destroy(released->target->format, released->sink);
        end_shoot(&released->film);
        end_shoot(&released->previews);
        pend_text_release(&released->recipe);
    }
    free(self->jobs.items);
    free(self->written.items);
    free(self->takes.items);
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
