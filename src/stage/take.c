#include "stage/take.h"

#include "base/maths.h"

#include <stdlib.h>

static pend_schedule strobe_schedule(const pend_stage *stage)
{
    const pend_strobe_look *strobe = &stage->look->strobe;
    const double duration = stage->system->duration;
    const double every = PEND_IS_AUTO(strobe->every)
                             ? duration / pend_max((double)strobe->count - 1, 1)
                             : strobe->every;
    return (pend_schedule){.stride = 1,
                           .count = (int64_t)pend_strobe_count(strobe, duration),
                           .speed = every,
                           .fps = 1,
                           .samples = 1,
                           .group = INT64_MAX,
                           .is_one_window = true};
}

pend_status pend_take_init(pend_take *take, const pend_stage *stage, pend_schedule schedule,
                           pend_error *error)
{
    *take = (pend_take){stage, .schedule = schedule};
    if (schedule.count == 0 || stage->map->is_on) return PEND_OK;
    const size_t count = stage->drawn_count;
    take->reels = calloc(2 * count, sizeof *take->reels);
    if (!take->reels) return PEND_NO_MEMORY(error);
    take->count = count;
    take->strobes = stage->look->strobe.is_on ? take->reels + count : NULL;
    for (size_t i = 0; i < count; i++) {
        take->reels[i] = (pend_reel){stage, .schedule = pend_schedule_forward(&schedule)};
        if (take->strobes)
            take->strobes[i] = (pend_reel){stage, strobe_schedule(stage), .has_no_track = true};
    }
    return PEND_OK;
}

pend_status pend_take_record(pend_take *take, pend_motion *motion, pend_error *error)
{
    if (take->count == 0) return PEND_OK;
    if (take->strobes) PEND_TRY(pend_reel_record(take->strobes, motion, error));
    return pend_reel_record(take->reels, motion, error);
}

static pend_status wind(pend_reel *reel, const pend_system *system, const pend_context *context,
                        pend_error *error)
{
    if (reel->end == 0) PEND_TRY(pend_motion_start(&reel->checkpoint, system, context, error));
    PEND_TRY(pend_reel_wind(reel, error));
    if (reel->end == reel->schedule.count) pend_motion_release(&reel->checkpoint);
    return PEND_OK;
}

pend_status pend_take_wind(pend_take *take, const pend_context *context, pend_error *error)
{
    const pend_stage *stage = take->stage;
    take->begin = take->end;
    for (size_t i = 0; i < take->count; i++) {
        const pend_system *system = &stage->drawn[i].system;
        pend_reel *reel = &take->reels[i];
        if (i > 0) reel->last = take->reels[0].end;
        pend_status status = pend_context_progress(context, PEND_SIMULATING, (int64_t)i,
                                                   (int64_t)take->count, error);
        if (status == PEND_OK && reel->end == take->begin)
            status = wind(reel, system, context, error);
        if (status == PEND_OK && take->strobes && take->strobes[i].end == 0)
            status = wind(&take->strobes[i], system, context, error);
        PEND_TRY(pend_batch_blame(stage->batch, (int64_t)i, status, error));
    }
    take->end =
        take->count > 0 && take->schedule.turn == 0 ? take->reels[0].end : take->schedule.count;
    return PEND_OK;
}

const pend_pose *pend_take_pose(const pend_take *take, size_t copy, int64_t frame, int64_t sample)
{
    return pend_reel_pose(&take->reels[copy], pend_schedule_forward_frame(&take->schedule, frame),
                          sample);
}

static void morph_pose(const pend_reel *reel, const pend_pose *pose, const pend_reel *lead,
                       const pend_pose *other, double share)
{
    pend_vector *vertices = reel->vertices.items + pose->first_vertex;
    for (size_t i = 0; i < reel->stage->system->facts.body_count; i++)
        vertices[i] =
            pend_between(vertices[i], lead->vertices.items[other->first_vertex + i], share);
    for (size_t i = 0; pose->shape_count == other->shape_count && i < pose->shape_count; i++) {
        pend_shape *shape = &reel->shapes.items[pose->first_shape + i];
        shape->from =
            pend_between(shape->from, lead->shapes.items[other->first_shape + i].from, share);
        shape->to = pend_between(shape->to, lead->shapes.items[other->first_shape + i].to, share);
    }
}

void pend_take_morph(const pend_take *take, const pend_take *lead)
{
    const pend_schedule *schedule = &take->schedule;
    for (int64_t frame = take->begin; frame < take->end; frame++) {
        const double share = pend_schedule_blend(schedule, frame);
        for (size_t copy = 0; share > 0 && copy < take->count; copy++)
            for (int64_t sample = 0; sample < schedule->samples; sample++)
                morph_pose(
                    &take->reels[copy], pend_take_pose(take, copy, frame, sample),
                    &lead->reels[copy],
                    pend_take_pose(lead, copy, pend_schedule_lead_frame(schedule, frame), sample),
                    share);
    }
}

void pend_take_release(pend_take *take)
{
    for (size_t i = 0; i < 2 * take->count; i++) pend_reel_release(&take->reels[i]);
    free(take->reels);
    *take = (pend_take){0};
}
