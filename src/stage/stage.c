#include "stage/stage.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

enum { SURVEY_GRID = 4096 };              /* moments over the duration, besides each step's start */
static const double usual_trail_film = 5; /* s */

static bool choose_bodies(pend_trails *trails, const pend_trail_look *look, size_t count)
{
    bool *is_traced = calloc(count, sizeof *is_traced);
    if (!is_traced) return false;
    for (int64_t i = 0; i < look->bodies.count; i++) {
        const int64_t body = look->bodies.items[i];
        if (body == PEND_ALL_BODIES)
            memset(is_traced, true, count);
        else
            is_traced[body == PEND_LAST_BODY ? count - 1 : (size_t)body - 1] = true;
    }
    bool has_memory = true;
    for (size_t body = 0; body < count && has_memory; body++)
        if (is_traced[body]) has_memory = PEND_PUSH(&trails->bodies, body);
    free(is_traced);
    return has_memory;
}

static void fill_ramp(pend_trails *trails, const pend_look *look)
{
    pend_color stops[PEND_PALETTE_STOPS];
    for (size_t i = 0; i < PEND_PALETTE_STOPS; i++)
        stops[i] = pend_color_opaque(pend_themes[look->theme].trail->stops[i]);
    pend_colors palette = {PEND_PALETTE_STOPS, stops};
    if (!PEND_IS_AUTO(look->trail.palette)) palette = look->trail.palette;
    for (size_t i = 0; i < PEND_RAMP_STEPS; i++) {
        const double place = (double)i / (PEND_RAMP_STEPS - 1) * (double)(palette.count - 1);
        const int64_t below = (int64_t)place, above = below + (below + 1 < palette.count);
        trails->ramp[i] = PEND_IS_AUTO(look->trail.color)
                              ? pend_color_mix_evenly(palette.items[below], palette.items[above],
                                                      place - (double)below)
                              : look->trail.color;
    }
}

static pend_color_by usual_color_by(const pend_trails *trails)
{
    if (trails->bodies.count > 1) return PEND_BY_BODY;
    return isinf(trails->length) ? PEND_BY_TIME : PEND_BY_AGE;
}

static bool resolve_trails(pend_trails *trails, const pend_look *look, size_t count, double speed)
{
    const pend_trail_look *trail = &look->trail;
    trails->length = PEND_IS_AUTO(trail->length) ? usual_trail_film * speed : trail->length;
    if (!trail->is_on || trails->length == 0) return true;
    if (!choose_bodies(trails, trail, count)) return false;
    trails->fades = PEND_IS_AUTO(trail->fade) ? isfinite(trails->length) : trail->fade;
    trails->tapers =
        PEND_IS_AUTO(trail->taper) ? trails->fades && PEND_IS_AUTO(trail->width) : trail->taper;
    trails->color_by =
        PEND_IS_AUTO(trail->color_by) ? usual_color_by(trails) : (pend_color_by)trail->color_by;
    trails->has_ramp = trails->color_by != PEND_BY_BODY || !PEND_IS_AUTO(trail->palette) ||
                       !PEND_IS_AUTO(trail->color);
    fill_ramp(trails, look);
    return true;
}

pend_status pend_stage_init(pend_stage *stage, const pend_system *system, const pend_look *look,
                            const pend_camera *camera, double speed, pend_error *error)
{
    *stage = (pend_stage){.system = system,
                          .look = look,
                          .camera = camera,
                          .bounds = pend_bounds_empty(camera),
                          .slowest = HUGE_VAL,
                          .shapes = calloc(system->facts.shape_count, sizeof(pend_shape))};
    if (!stage->shapes || !resolve_trails(&stage->trails, look, system->facts.body_count, speed))
        return PEND_NO_MEMORY(error);
    return PEND_OK;
}

static void survey_moment(pend_stage *stage, pend_motion *motion, double time)
{
    const pend_system *system = stage->system;
    const pend_look *look = stage->look;
    const pend_body *bodies = pend_motion_sample(motion, time).bodies;
    system->type->shapes(system->settings, time, bodies, stage->shapes);
    const bool is_to_scale = PEND_IS_AUTO(look->bobs.size);
    for (size_t i = 0; i < system->facts.shape_count; i++) {
        const pend_shape *shape = &stage->shapes[i];
        if (!pend_look_shows(look, shape->role)) continue;
        pend_bounds_include(&stage->bounds, shape->from, 0);
        pend_bounds_include(&stage->bounds, shape->to, is_to_scale ? shape->radius : 0);
    }
    for (size_t i = 0; i < stage->trails.bodies.count; i++) {
        const pend_body *body = &bodies[stage->trails.bodies.items[i]];
        pend_bounds_include(&stage->bounds, body->position, 0);
        stage->slowest = pend_min(stage->slowest, pend_length(body->velocity));
        stage->fastest = pend_max(stage->fastest, pend_length(body->velocity));
    }
}

void pend_stage_survey(pend_stage *stage, pend_motion *motion)
{
    const pend_piece piece = motion->piece;
    const double duration = stage->system->duration;
    if (piece.start > duration) return;
    survey_moment(stage, motion, piece.start);
    if (duration == 0) return;
    for (int32_t i = (int32_t)(piece.start / duration * SURVEY_GRID) + 1; i <= SURVEY_GRID; i++) {
        const double time = duration * i / SURVEY_GRID;
        if (time >= piece.end) break;
        survey_moment(stage, motion, time);
    }
}

void pend_stage_release(pend_stage *stage)
{
    free(stage->trails.bodies.items);
    free(stage->shapes);
    *stage = (pend_stage){0};
}
