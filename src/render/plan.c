#include "render/plan.h"

#include "base/maths.h"
#include "preset/preset.h"
#include "render/budget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PREVIEW_SAMPLES = 8 }; /* of motion blur */
static const double max_frames = 2e6;
static const double most_held_pixels = 4e7; /* a larger PNG is written in rows */
static const double look_side = 1080;       /* px; the shorter side that sizes in `look` are for */
static const double draft_side = 360;       /* px, of the shorter one */
static const double forgiven = 1e-7;        /* of a frame */
static const double time_rounding = 1e-12;  /* a share of the duration */

typedef struct planner {
    const pend_scene *scene;
    const pend_output *output;
    const pend_loop *loop;
    const pend_context *context;
    pend_error *error;
} planner;

static pend_status fit_size(const planner *p, pend_target *target)
{
    const pend_size *size = &p->output->size;
    pend_clip *clip = &target->clip;
    double width = pend_size_pixels(size, size->width, p->output->dpi);
    double height = pend_size_pixels(size, size->height, p->output->dpi);
    double shrink = p->output->draft && !target->format->write_page
                        ? pend_min(draft_side / pend_min(width, height), 1)
                        : 1;
    if (target->squeeze.scale > 0) shrink *= target->squeeze.scale;
    width = pend_max(round(width * shrink), 1);
    height = pend_max(round(height * shrink), 1);
    clip->dpi = p->output->dpi * shrink;
    if (pend_max(width, height) > target->format->max_side)
        return PEND_REFUSE_SETTING(
            p->scene, p->error, *size,
            "output.size is %.0fx%.0f pixels, and a side of '%.200s' can have at most %d", width,
            height, clip->path, target->format->max_side);
    clip->width = (int32_t)width;
    clip->height = (int32_t)height;
    if (!target->format->needs_even_size || (clip->width | clip->height) % 2 == 0) return PEND_OK;
    clip->width += clip->width % 2;
    clip->height += clip->height % 2;
    if (shrink == 1)
        pend_context_notify(p->context, PEND_WARNING,
                            "%s: the format needs even sides, so %.0fx%.0f becomes %dx%d",
                            clip->path, width, height, clip->width, clip->height);
    return PEND_OK;
}

static pend_status fit_easel(const planner *p, pend_target *target)
{
    const pend_output *output = p->output;
    pend_clip *clip = &target->clip;
    const pend_size paper = pend_output_paper(output);
    const double side = pend_min(clip->width, clip->height),
                 paper_side = pend_min(paper.width, paper.height);
    const pend_resolution resolution = {side / look_side, side / paper_side * 25.4, 1};
    const double margin = pend_extent_pixels(&output->margin, 0, resolution);
    if (2 * round(margin) >= side)
        return PEND_REFUSE_SETTING(p->scene, p->error, output->margin,
                                   "output.margin leaves no room in a picture of %dx%d",
                                   clip->width, clip->height);
    target->easel = (pend_easel){clip->width,
                                 clip->height,
                                 resolution,
                                 (int32_t)round(margin),
                                 margin,
                                 .is_draft = output->draft,
                                 .is_page = target->format->write_page != NULL,
                                 .thinnest = pend_destinations[output->destination].thinnest};
    target->page_margin = margin / side * paper_side;
    clip->page[0] = output->size.is_on_paper ? paper.width : clip->width / side * paper_side;
    clip->page[1] = output->size.is_on_paper ? paper.height : clip->height / side * paper_side;
    return PEND_OK;
}

/* What the format can and cannot show. */
static pend_status fit_kind(const planner *p, pend_target *target)
{
    const pend_settings *settings = &p->scene->settings;
    const pend_file_format *format = target->format;
    pend_clip *clip = &target->clip;
    if (settings->map.is_on && (format->is_film || format->write_page))
        return PEND_REFUSE_SETTING(
            p->scene, p->error, settings->map,
            "a map is one picture of pixels, so '%.200s' cannot hold it; name a .png", clip->path);
    target->is_plot = p->output->plotter.is_on && strcmp(format->extension, "svg") == 0;
    clip->quality = target->squeeze.quality > 0 ? target->squeeze.quality
                    : PEND_IS_AUTO(p->output->quality) || format->usual_quality == 0
                        ? format->usual_quality
                        : (int32_t)p->output->quality;
    if (pend_is_standard_output(clip->path) && pend_output_cap(p->output) > 0)
        return PEND_REFUSE(p->error, "standard output cannot be tried again, so it takes neither "
                                     "output.max_size nor output.for");
    clip->depth = format->is_lossless ? (int32_t)p->output->depth : 8;
    const bool has_backdrop = settings->map.is_on || settings->look.exposure.is_on;
    clip->is_shaded = has_backdrop || (p->scene->batch.first.facts.sheet &&
                                       settings->look.cloth.style < PEND_LINES);
    target->is_in_rows =
        format->is_lossless && (clip->depth > 8 || (!format->is_film && has_backdrop) ||
                                (double)clip->width * clip->height > most_held_pixels);
    if (format->write_page && !target->is_plot && settings->look.exposure.is_on)
        pend_context_notify(p->context, PEND_NOTICE,
                            "%s: a page holds no film, so the exposure is stroked, without bloom",
                            clip->path);
    return PEND_OK;
}

static void fit_background(const planner *p, pend_target *target)
{
    const pend_look *look = &p->scene->settings.look;
    const pend_alpha alpha = target->format->alpha;
    target->easel.background = pend_look_background(look);
    if (target->easel.background.alpha == 1) return;
    target->clip.has_alpha = alpha == PEND_ALPHA_FULL ||
                             (alpha == PEND_ALPHA_ON_OFF && target->easel.background.alpha == 0);
    target->easel.is_cut_out = target->clip.is_cut_out =
        target->clip.has_alpha && alpha == PEND_ALPHA_ON_OFF;
    if (target->easel.is_cut_out) target->easel.thinnest = 2;
    if (target->easel.is_cut_out && look->exposure.is_on)
        pend_context_notify(
            p->context, PEND_WARNING,
            "%s: a GIF's pixel is clear or opaque, so faint light is lost; WebP and APNG keep it",
            target->clip.path);
    if (target->clip.has_alpha) return;
    target->easel.background = pend_look_opaque_background(look);
    pend_context_notify(p->context, PEND_WARNING,
                        "%s: the format cannot hold a %s background, so the theme's shows through",
                        target->clip.path,
                        alpha == PEND_ALPHA_NONE ? "transparent" : "partly transparent");
}

static double as_number(pend_frame_rate rate)
{
    return (double)rate.frames / rate.seconds;
}

/* In seconds. */
static double film_length(const planner *p)
{
    const pend_loop *loop = p->loop;
    const double length = loop->span / p->scene->settings.speed,
                 most = pend_destinations[p->output->destination].most_seconds;
    return pend_min(loop->mode == PEND_LOOP_BOUNCE
                        ? 2 * length
                        : length + (loop->mode == PEND_LOOP_HOLD ? loop->seam : 0),
                    most > 0 ? most : HUGE_VAL);
}

static void fit_rate(const planner *p, pend_target *target)
{
    const pend_destination *place = &pend_destinations[p->output->destination];
    const int32_t most = target->format->max_fps;
    const double asked = as_number(p->output->fps), frames = (double)place->most_frames;
    pend_frame_rate *rate = &target->clip.rate;
    *rate = most > 0 && asked > most ? (pend_frame_rate){most, 1} : p->output->fps;
    if (target->format->is_film && frames > 0 &&
        round(film_length(p) * as_number(*rate)) > frames) {
        const double fps = frames / film_length(p);
        *rate = fps >= 1 ? (pend_frame_rate){(int32_t)fps, 1}
                         : (pend_frame_rate){1, (int32_t)pend_min(ceil(1 / fps), 600)};
        pend_context_notify(p->context, PEND_WARNING,
                            "%s: %s takes at most %.0f frames, so %.5g fps becomes %.5g",
                            target->clip.path, place->name, frames, asked, as_number(*rate));
    } else if (most > 0 && asked > most) {
        pend_context_notify(
            p->context,
            PEND_WAS_GIVEN(&p->scene->origins, p->output->fps) ? PEND_WARNING : PEND_NOTICE,
            "%s: browsers slow this format down above %d fps, so %.5g fps becomes %d",
            target->clip.path, most, asked, most);
    }
    if (target->squeeze.fps > 0) *rate = (pend_frame_rate){target->squeeze.fps, 1};
}

/* Takes the part of a film of `whole` frames that from, to and frames ask for. */
static pend_status fit_part(const planner *p, pend_target *target, double whole)
{
    const pend_output *output = p->output;
    pend_schedule *schedule = &target->schedule;
    double first = 0, end = whole;
    if (!PEND_IS_AUTO(output->from)) first = output->from / schedule->speed * schedule->fps;
    if (!PEND_IS_AUTO(output->to)) end = output->to / schedule->speed * schedule->fps;
    const bool is_by_frame = !PEND_IS_AUTO(output->frames);
    if (is_by_frame) {
        const double fps = as_number(output->fps);
        const double asked = pend_max(round(film_length(p) * fps), 1);
        const bool is_open = output->frames.end == INT64_MAX;
        if ((double)(is_open ? output->frames.first + 1 : output->frames.end) > asked)
            return PEND_REFUSE_SETTING(p->scene, p->error, output->frames,
                                       "output.frames goes past the end: the film is 0:%.0f",
                                       asked);
        first = (double)output->frames.first * schedule->fps / fps;
        end = (double)output->frames.end * schedule->fps / fps;
    }
    first = ceil(first - forgiven);
    end = pend_min(ceil(end - forgiven), whole);
    if (first >= end) {
        const pend_place place = is_by_frame ? PEND_PLACE_OF(&p->scene->origins, output->frames)
                                 : PEND_IS_AUTO(output->from)
                                     ? PEND_PLACE_OF(&p->scene->origins, output->to)
                                     : PEND_PLACE_OF(&p->scene->origins, output->from);
        return PEND_REFUSE_AT(p->error, place, "the part asked for holds no frame of '%.200s'",
                              target->clip.path);
    }
    schedule->first = (int64_t)first;
    schedule->count = (int64_t)(end - first);
    return PEND_OK;
}

static void fit_loop(const pend_loop *loop, pend_schedule *schedule)
{
    const double whole = (double)schedule->whole, seam = round(loop->seam * schedule->fps);
    schedule->start = loop->start;
    if (loop->mode <= PEND_LOOP_BLEND) schedule->speed = loop->span * schedule->fps / whole;
    if (loop->mode == PEND_LOOP_BLEND) schedule->blended = (int64_t)pend_min(seam, whole - 1);
    if (loop->mode == PEND_LOOP_FADE) schedule->faded = (int64_t)seam;
    if (loop->mode == PEND_LOOP_BOUNCE) schedule->turn = schedule->whole / 2;
}

static pend_status schedule_film(const planner *p, pend_target *target)
{
    const pend_settings *settings = &p->scene->settings;
    const pend_destination *place = &pend_destinations[p->output->destination];
    const double fps = target->schedule.fps;
    double whole = round(film_length(p) * fps);
    if (place->most_seconds > 0) whole = pend_min(whole, floor(place->most_seconds * fps));
    if (p->loop->mode == PEND_LOOP_BOUNCE) whole -= fmod(whole, 2);
    whole = pend_max(whole, 1);
    if (place->most_frames > 0 && whole > (double)place->most_frames)
        return PEND_REFUSE_SETTING(p->scene, p->error, settings->duration,
                                   "%s takes too few frames for so long a film; raise speed",
                                   place->name);
    if (whole > max_frames)
        return PEND_REFUSE_SETTING(
            p->scene, p->error, settings->duration,
            "a duration of %.4g s at speed %.4g makes %.3g frames, and the limit is %.3g; "
            "raise speed (%.3g gives a minute of film), or shorten duration",
            settings->duration, settings->speed, whole, max_frames, settings->duration / 60);
    target->schedule.whole = (int64_t)whole;
    fit_loop(p->loop, &target->schedule);
    if (target->format->previews > 0) {
        /* From the whole film, so that a part has the same colours. The last frame is one. */
        pend_schedule *previews = &target->previews;
        *previews = target->schedule;
        previews->count = (int64_t)pend_min((double)target->format->previews, whole);
        previews->stride = (int64_t)whole / previews->count;
        previews->first = (int64_t)whole - 1 - (previews->count - 1) * previews->stride;
        previews->is_one_window = true;
        previews->blended = 0;
        previews->samples =
            previews->samples < PREVIEW_SAMPLES ? previews->samples : PREVIEW_SAMPLES;
    }
    return fit_part(p, target, whole);
}

static pend_status schedule(const planner *p, pend_target *target)
{
    const pend_settings *settings = &p->scene->settings;
    const pend_blur_look *blur = &settings->look.motion_blur;
    const bool is_blurred =
        blur->is_on && blur->shutter > 0 && !p->output->draft && !target->format->write_page;
    target->schedule =
        (pend_schedule){.stride = 1,
                        .count = 1,
                        .speed = settings->speed,
                        .fps = as_number(target->clip.rate),
                        .samples = is_blurred ? blur->samples : 1,
                        .shutter = blur->shutter,
                        .is_still = !target->format->is_film,
                        .group = target->format->group > 0 ? target->format->group : 1};
    if (target->format->is_film)
        PEND_TRY(schedule_film(p, target));
    else
        target->schedule.start = PEND_IS_AUTO(p->output->at) ? settings->duration : p->output->at;
    target->clip.first = target->schedule.first;
    target->clip.count = target->schedule.count;
    return PEND_OK;
}

static pend_status check_time(const planner *p, const char *name, const double *time)
{
    const double duration = p->scene->settings.duration;
    if (PEND_IS_AUTO(*time) || *time <= duration * (1 + time_rounding)) return PEND_OK;
    return PEND_REFUSE_SETTING(p->scene, p->error, *time,
                               "output.%s is %.6g s, past the end: duration is %.6g s", name, *time,
                               duration);
}

static pend_status fit_target(const planner *p, pend_target *target)
{
    *target = (pend_target){.clip = {target->clip.path, p->scene->settings.title, .recipe = ""},
                            .squeeze = target->squeeze};
    PEND_TRY(pend_file_format_for(target->clip.path, &target->format, p->error));
    PEND_TRY(pend_file_format_check(target->format, target->clip.path, p->error));
    PEND_TRY(fit_size(p, target));
    PEND_TRY(fit_easel(p, target));
    PEND_TRY(fit_kind(p, target));
    fit_rate(p, target);
    fit_background(p, target);
    PEND_TRY(schedule(p, target));
    return pend_budget_fit(p->scene, p->context, target, p->error);
}

pend_status pend_target_refit(pend_target *target, const pend_scene *scene, const pend_loop *loop,
                              const pend_context *context, pend_error *error)
{
    pend_context silent = *context;
    silent.options.on_notice = NULL;
    return fit_target(&(planner){scene, &scene->settings.output, loop, &silent, error}, target);
}

static pend_status add_target(const planner *p, pend_plan *plan, const char *path)
{
    pend_target target = {.clip = {.path = pend_arena_string(&plan->arena, path, strlen(path))}};
    if (!target.clip.path) return PEND_NO_MEMORY(p->error);
    PEND_TRY(fit_target(p, &target));
    return PEND_PUSH(&plan->targets, target) ? PEND_OK : PEND_NO_MEMORY(p->error);
}

static void warn_of_unused(const planner *p, const pend_plan *plan)
{
    const pend_output *output = p->output;
    size_t films = 0, deep = 0, graded = 0, plots = 0;
    for (size_t i = 0; i < plan->targets.count; i++) {
        films += plan->targets.items[i].format->is_film;
        graded += plan->targets.items[i].format->usual_quality > 0;
        plots += plan->targets.items[i].is_plot;
        deep += plan->targets.items[i].clip.depth > 8;
    }
    if (output->loop.is_on && films == 0)
        pend_context_notify(p->context, PEND_NOTICE, "output.loop has no effect on a still");
    if (!PEND_IS_AUTO(output->quality) && graded == 0)
        pend_context_notify(p->context, PEND_NOTICE, "output.quality has no effect on this format");
    if (output->plotter.is_on && plots == 0)
        pend_context_notify(
            p->context, PEND_NOTICE,
            "output.plotter has pens only in an SVG; here it only makes the default theme light");
    if (output->depth > 8 && deep == 0)
        pend_context_notify(p->context, PEND_NOTICE, "output.depth has an effect only on PNG");
    if (p->scene->settings.map.is_on && !PEND_IS_AUTO(output->at))
        pend_context_notify(p->context, PEND_WARNING,
                            "output.at (--at) has no effect on a map; duration sets its time");
    if (films == plan->targets.count && !PEND_IS_AUTO(output->at))
        pend_context_notify(p->context, PEND_WARNING,
                            "output.at (--at) has no effect on a film; name a .png for a still");
    if (films == 0 &&
        !(PEND_IS_AUTO(output->from) && PEND_IS_AUTO(output->to) && PEND_IS_AUTO(output->frames)))
        pend_context_notify(p->context, PEND_WARNING,
                            "output.from, to and frames have no effect on a still; output.at "
                            "(--at) picks its time");
}

pend_status pend_plan_make(pend_plan *plan, const pend_scene *scene, const pend_loop *loop,
                           const char *const *paths, size_t path_count, const pend_context *context,
                           pend_error *error)
{
    const planner p = {scene, &scene->settings.output, loop, context, error};
    PEND_TRY(check_time(&p, "at", &p.output->at));
    PEND_TRY(check_time(&p, "from", &p.output->from));
    PEND_TRY(check_time(&p, "to", &p.output->to));
    for (size_t i = 0; i < path_count; i++) PEND_TRY(add_target(&p, plan, paths[i]));
    for (int64_t i = 0;
         path_count == 0 && pend_output_extension(p.output, scene->settings.map.is_on, i); i++) {
        char path[PATH_MAX];
        pend_format(path, sizeof path, "out/%s.%s", scene->preset->name,
                    pend_output_extension(p.output, scene->settings.map.is_on, i));
        PEND_TRY(add_target(&p, plan, path));
    }
    warn_of_unused(&p, plan);
    return pend_plan_check_names(plan, error);
}

pend_status pend_plan_check_names(const pend_plan *plan, pend_error *error)
{
    const pend_target *targets = plan->targets.items;
    for (size_t i = 0; i < plan->targets.count; i++)
        for (size_t j = 0; j < i; j++)
            if (pend_outputs_clash(targets[j].clip.path, targets[i].clip.path))
                return PEND_REFUSE(error, "the outputs '%.400s' and '%.400s' name the same file",
                                   targets[j].clip.path, targets[i].clip.path);
    return PEND_OK;
}

void pend_plan_release(pend_plan *plan)
{
    free(plan->targets.items);
    pend_arena_release(&plan->arena);
    *plan = (pend_plan){0};
}
