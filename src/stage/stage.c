#include "stage/stage.h"

#include "base/maths.h"

#include <stdlib.h>

enum { MOST_TRACED = 12 };                /* bodies; more get trails only when asked */
static const double usual_trail_film = 5; /* s */

static bool is_listed(const pend_trail_look *look, size_t body, size_t count)
{
    for (int64_t i = 0; i < look->bodies.count; i++) {
        const int64_t entry = look->bodies.items[i];
        if (entry == PEND_ALL_BODIES ||
            (entry == PEND_LAST_BODY ? count : (size_t)entry) == body + 1)
            return true;
    }
    return false;
}

static bool choose_bodies(pend_stage *stage)
{
    const pend_system_facts *facts = &stage->system->facts;
    size_t free_count = 0;
    for (size_t i = 0; i < facts->body_count; i++) free_count += !stage->bodies[i].is_held;
    for (size_t i = 0; i < facts->body_count; i++) {
        const pend_body_facts *body = &stage->bodies[i];
        bool is_traced = facts->traces_last ? i + 1 == facts->body_count
                         : free_count > 0   ? !body->is_held && free_count <= MOST_TRACED
                                            : !facts->sheet && facts->body_count <= MOST_TRACED;
        if (!PEND_IS_AUTO(body->style.trail)) is_traced = body->style.trail;
        if (!PEND_IS_AUTO(stage->look->trail.bodies))
            is_traced = is_listed(&stage->look->trail, i, facts->body_count);
        if (is_traced && !PEND_PUSH(&stage->trails.bodies, i)) return false;
    }
    return true;
}

static void fill_ramp(pend_ramp *ramp, const pend_look *look, const pend_coloring *given,
                      pend_color_by usual)
{
    pend_color stops[PEND_PALETTE_STOPS];
    const pend_colors palette = pend_look_palette(look, given, stops);
    ramp->color_by = PEND_IS_AUTO(given->color_by) ? usual : (pend_color_by)given->color_by;
    ramp->is_used = ramp->color_by != PEND_BY_BODY || !PEND_IS_AUTO(given->palette) ||
                    !PEND_IS_AUTO(given->color);
    for (size_t i = 0; i < PEND_RAMP_STEPS; i++) {
        const double place = (double)i / (PEND_RAMP_STEPS - 1) * (double)(palette.count - 1);
        const int64_t below = (int64_t)place, above = below + (below + 1 < palette.count);
        ramp->colors[i] = below == above
                              ? palette.items[below]
                              : pend_color_mix_evenly(palette.items[below], palette.items[above],
                                                      place - (double)below);
    }
}

static bool resolve_trails(pend_stage *stage)
{
    const pend_trail_look *trail = &stage->look->trail;
    pend_trails *trails = &stage->trails;
    trails->length = PEND_IS_AUTO(trail->length) ? usual_trail_film * stage->speed : trail->length;
    if (!trail->is_on || trails->length == 0) return true;
    if (!choose_bodies(stage)) return false;
    trails->fades = PEND_IS_AUTO(trail->fade) ? isfinite(trails->length) : trail->fade;
    trails->tapers =
        PEND_IS_AUTO(trail->taper) ? trails->fades && PEND_IS_AUTO(trail->width) : trail->taper;
    fill_ramp(&trails->ramp, stage->look, &trail->coloring,
              trails->bodies.count > 1 ? PEND_BY_BODY
              : isinf(trails->length)  ? PEND_BY_TIME
                                       : PEND_BY_AGE);
    return true;
}

pend_status pend_stage_init(pend_stage *stage, pend_error *error)
{
    const pend_system *system = stage->system;
    stage->bodies = calloc(system->facts.body_count + 1, sizeof *stage->bodies);
    stage->survey.shapes = calloc(system->facts.shape_count + 1, sizeof(pend_shape));
    stage->survey.is_bound = calloc(system->facts.body_count + 1, sizeof(bool));
    if (!stage->bodies || !stage->survey.is_bound || !stage->survey.shapes)
        return PEND_NO_MEMORY(error);
    for (size_t i = 0; i < system->facts.body_count; i++) {
        pend_body_facts *body = &stage->bodies[i];
        *body = system->type->describe_body(system->settings, i);
        if (PEND_IS_AUTO(body->style.color))
            body->style.color = pend_look_body_color(stage->look, i);
    }
    fill_ramp(&stage->mote_ramp, stage->look, &stage->look->particles.coloring, PEND_BY_AGE);
    return resolve_trails(stage) ? PEND_OK : PEND_NO_MEMORY(error);
}

void pend_stage_release(pend_stage *stage)
{
    free(stage->bodies);
    free(stage->trails.bodies.items);
    free(stage->survey.shapes);
    free(stage->survey.is_bound);
    free(stage->survey.cloud.items);
    pend_motes_release(&stage->survey.motes);
    *stage = (pend_stage){0};
}

pend_status pend_stage_observe(const pend_stage *stage, pend_motion *motion, double time,
                               pend_moment *moment, pend_placement *placement, pend_error *error)
{
    *moment = pend_motion_sample(motion, time);
    return pend_placement_at(stage->camera, &stage->turning, stage->system, moment, placement,
                             error);
}

int pend_stage_grid_axis(const pend_stage *stage)
{
    if (!PEND_IS_AUTO(stage->look->grid.plane)) return stage->look->grid.plane;
    if (stage->camera->elevation != 0 || stage->camera->orbit != 0) return 1;
    return fabs(pend_sincos_angle(stage->camera->azimuth).cos) < 0.7 ? 0 : 2;
}

bool pend_stage_has_ground(const pend_stage *stage)
{
    const pend_look *look = stage->look;
    const bool has_floor = isfinite(stage->survey.walls[1].least) && look->walls.is_on;
    const bool has_relief = stage->system->facts.sheet && look->cloth.style < PEND_LINES;
    return stage->camera->elevation > 0 && (pend_look_has_shadows(look, has_relief) || has_floor ||
                                            (look->grid.is_on && pend_stage_grid_axis(stage) == 1));
}

pend_range pend_stage_axis_span(const pend_stage *stage, int axis)
{
    const pend_survey *survey = &stage->survey;
    const double low = pend_along(survey->low, axis), high = pend_along(survey->high, axis);
    const double spare = pend_max(0.06 * survey->extent, (0.3 * survey->extent - (high - low)) / 2);
    return (pend_range){low - spare, high + spare};
}

pend_vector pend_stage_axes_origin(const pend_stage *stage, pend_vector focus)
{
    pend_view view = {0};
    pend_view_turn(&view, stage->camera, 0);
    const pend_vector toward = view.axes[2];
    const bool is_face_on =
        fabs(toward.x) + fabs(toward.y) + fabs(toward.z) == 1 && stage->camera->orbit == 0;
    pend_vector origin = focus;
    for (int axis = 0; axis < 3; axis++) {
        const pend_range span = pend_stage_axis_span(stage, axis);
        const double nearest =
            pend_clamp(-pend_along(focus, axis), pend_along(stage->survey.low, axis),
                       pend_along(stage->survey.high, axis));
        const double side = pend_along(pend_add(view.axes[0], view.axes[1]), axis);
        *pend_axis(&origin, axis) += !is_face_on || side == 0 ? nearest
                                     : side > 0               ? span.least
                                                              : span.most;
    }
    return origin;
}

size_t pend_stage_inks(const pend_stage *stage, uint32_t *inks, size_t room)
{
    const pend_look *look = stage->look;
    const pend_ramp *ramp =
        stage->system->facts.mote_count > 0 ? &stage->mote_ramp : &stage->trails.ramp;
    size_t count = 0;
    inks[count++] = pend_color_pack(pend_look_color(look->rods.color, pend_look_theme(look)->rod));
    for (size_t i = 0; ramp->is_used && i < PEND_PALETTE_STOPS && count < room; i++)
        inks[count++] = pend_color_pack(pend_ramp_at(ramp, (double)i / (PEND_PALETTE_STOPS - 1)));
    for (size_t i = 0; i < stage->system->facts.body_count && count < room; i++)
        inks[count++] = pend_color_pack(stage->bodies[i].style.color);
    return count;
}

pend_color pend_ramp_at(const pend_ramp *ramp, double share)
{
    return ramp->colors[(size_t)(pend_clamp(share, 0, 1) * (PEND_RAMP_STEPS - 1) + 0.5)];
}

double pend_speed_share(pend_range speeds, double speed)
{
    /* A speed that is steady but for rounding gets one colour. */
    return 1 - (speeds.most - speed) / pend_max(speeds.most - speeds.least, speeds.most * 1e-3);
}
