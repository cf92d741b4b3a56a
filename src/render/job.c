#include "render/job.h"

#include "render/page.h"
#include "render/recipe.h"
#include "stage/fit.h"

#include <stdlib.h>
#include <string.h>

pend_status pend_job_open(pend_production *production, const pend_target *target, pend_job **job,
                          pend_error *error)
{
    pend_job *self = *job = calloc(1, sizeof *self);
    if (!self) return PEND_NO_MEMORY(error);
    self->production = production;
    self->target = *target;
    pend_clip *clip = &self->target.clip;
    clip->ink_count = pend_stage_inks(&production->stage, clip->inks, PEND_COUNT(clip->inks));
    const pend_schedule schedules[PEND_SHOOTS] = {
        target->schedule, pend_schedule_lead(&target->schedule), target->previews};
    for (size_t i = 0; i < PEND_SHOOTS; i++) {
        self->shoots[i].framing = &self->framing;
        PEND_TRY(pend_take_init(&self->shoots[i].take, &production->stage, schedules[i], error));
    }
    self->shoots[PEND_FILM_SHOOT].is_in_rows = target->is_in_rows;
    self->shoots[PEND_FILM_SHOOT].is_dithered = target->format->is_lossless;
    production->tally.total += clip->count;
    return pend_sink_open(target->format, clip, &production->context, &self->sink, error);
}

pend_status pend_job_record(pend_job *job, pend_error *error)
{
    const pend_batch *batch = job->production->stage.batch;
    if (batch->count > 1) return PEND_OK;
    pend_motion motion = {0};
    pend_status status =
        pend_motion_start(&motion, &batch->first, &job->production->context, error);
    while (status == PEND_OK) {
        for (size_t i = 0; i < PEND_SHOOTS && status == PEND_OK; i++)
            status = pend_take_record(&job->shoots[i].take, &motion, error);
        if (motion.piece.end > batch->first.duration) break;
        if (status == PEND_OK) status = pend_motion_advance(&motion, error);
    }
    pend_motion_release(&motion);
    return status;
}

static pend_status begin_shoot(const pend_job *self, pend_shoot *shoot, pend_error *error)
{
    const pend_stage *stage = self->framing.stage;
    PEND_TRY(pend_take_wind(&shoot->take, &self->production->context, error));
    if (stage->map->is_on)
        shoot->backdrop = pend_map_backdrop_create(shoot->framing);
    else if (stage->look->exposure.is_on)
        shoot->backdrop = pend_exposure_create(shoot->framing, &shoot->take.schedule);
    else
        return PEND_OK;
    return shoot->backdrop ? PEND_OK : PEND_NO_MEMORY(error);
}

static void end_shoots(pend_shoot *shoots, size_t count)
{
    for (pend_shoot *shoot = shoots; shoot < shoots + count; shoot++) {
        if (shoot->backdrop) shoot->backdrop->destroy(shoot->backdrop);
        shoot->backdrop = NULL;
        pend_take_release(&shoot->take);
    }
}

static pend_status show_previews(pend_job *self, pend_error *error)
{
    const pend_production *production = self->production;
    pend_shoot *shoot = &self->shoots[PEND_PREVIEW_SHOOT];
    pend_studio studio = {0};
    pend_status status = begin_shoot(self, shoot, error);
    for (int64_t i = 0; i < shoot->take.end && status == PEND_OK; i++) {
        const pend_picture *picture = NULL;
        status = pend_context_progress(&production->context, PEND_RENDERING, production->tally.done,
                                       production->tally.total, error);
        if (status == PEND_OK) status = pend_studio_paint(&studio, shoot, i, error);
        if (status == PEND_OK)
            status = pend_studio_finish(&studio, &production->context, i, &picture, error);
        if (status == PEND_OK) status = self->target.format->preview(self->sink, picture, error);
    }
    pend_studio_release(&studio);
    end_shoots(shoot, 1);
    return status;
}

static pend_status frame(pend_job *self, pend_error *error)
{
    const pend_production *production = self->production;
    const pend_stage *stage = &production->stage;
    pend_target *target = &self->target;
    self->framing = pend_framing_fit(stage, target->easel);
    if (!stage->map->is_on && pend_view_is_empty(stage, &self->framing.view))
        pend_context_notify(&production->context, PEND_WARNING,
                            "%s: all of the motion is outside the picture, or switched off; check "
                            "camera.center and camera.height",
                            target->clip.path);
    if (stage->look->exposure.is_on && !stage->map->is_on && !target->is_plot)
        PEND_TRY(pend_exposure_meter(&self->framing, &production->context, error));
    if (!target->squeeze.drops_recipe)
        pend_recipe_write(production->scene, target, &self->framing, &self->recipe);
    target->clip.recipe = pend_text_string(&self->recipe);
    static const char open_time[] = "\n  at: auto\n";
    const char *time = strstr(target->clip.recipe, open_time);
    if (time && production->loop.mode == PEND_LOOP_NONE)
        target->clip.recipe_time = (size_t)(time - target->clip.recipe) + strlen("\n  at: ");
    return self->recipe.failed ? PEND_NO_MEMORY(error) : PEND_OK;
}

static pend_status shoot_film(pend_job *self, pend_error *error)
{
    pend_production *production = self->production;
    pend_shoot *film = &self->shoots[PEND_FILM_SHOOT], *lead = &self->shoots[PEND_LEAD_SHOOT];
    const bool is_blended = self->target.schedule.blended > 0,
               is_morphed = is_blended && production->stage.system->facts.sheet;
    if (is_blended) PEND_TRY(begin_shoot(self, lead, error));
    if (is_blended && !is_morphed) film->lead = lead;
    PEND_TRY(begin_shoot(self, film, error));
    for (;;) {
        if (is_morphed) pend_take_morph(&film->take, &lead->take);
        PEND_TRY(pend_pipeline_run(&self->target, film, self->sink, &production->tally, error));
        if (film->take.end == self->target.clip.count) return PEND_OK;
        PEND_TRY(pend_take_wind(&film->take, &production->context, error));
    }
}

pend_status pend_job_run(pend_job *self, pend_error *error)
{
    pend_production *production = self->production;
    const pend_target *target = &self->target;
    PEND_TRY(frame(self, error));
    if (target->previews.count > 0) PEND_TRY(show_previews(self, error));
    if (target->format->write_page) {
        PEND_TRY(pend_take_wind(&self->shoots->take, &production->context, error));
        PEND_TRY(pend_page_make(production->scene, target, self->shoots, self->sink, &self->travel,
                                error));
        production->tally.done++;
    } else {
        PEND_TRY(shoot_film(self, error));
    }
    end_shoots(self->shoots, PEND_SHOOTS);
    return pend_sink_finish(self->sink, error);
}

void pend_job_destroy(pend_job *job)
{
    if (!job) return;
    pend_sink_destroy(job->sink);
    end_shoots(job->shoots, PEND_SHOOTS);
    pend_text_release(&job->recipe);
    pend_text_release(&job->reductions);
    free(job);
}
