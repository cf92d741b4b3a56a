#include "stage/reel.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

/* Large enough that workers seldom wait for a window's last frames. */
enum { WINDOW_FRAMES = 7200, WINDOW_BYTES = 64 << 20 };

double pend_reel_time(const pend_reel *reel, int64_t frame, int64_t sample)
{
    const pend_schedule *schedule = &reel->schedule;
    const double offset =
        schedule->shutter * (((double)sample + 0.5) / (double)schedule->samples - 0.5);
    const double film_time =
        ((double)(schedule->first + frame * schedule->stride) + offset) / schedule->fps;
    return pend_clamp(schedule->start + schedule->speed * film_time, 0,
                      reel->stage->system->duration);
}

const pend_body *pend_reel_pose(const pend_reel *reel, int64_t frame, int64_t sample)
{
    const size_t index = (size_t)((frame - reel->begin) * reel->schedule.samples + sample);
    return &reel->poses.items[index * reel->stage->system->facts.body_count];
}

static bool should_close(const pend_reel *reel)
{
    if (reel->end == reel->schedule.count) return true;
    const size_t bytes = reel->poses.count * sizeof(pend_body) + pend_track_bytes(&reel->track);
    return reel->end % reel->schedule.group == 0 &&
           (reel->end - reel->begin >= WINDOW_FRAMES || bytes >= WINDOW_BYTES);
}

pend_status pend_reel_record(pend_reel *reel, pend_motion *motion, pend_error *error)
{
    const size_t bodies = reel->stage->system->facts.body_count;
    while (!reel->is_full) {
        const int64_t sample = (int64_t)(reel->poses.count / bodies) % reel->schedule.samples;
        const double time = pend_reel_time(reel, reel->end, sample);
        if (time - reel->stage->trails.length < motion->piece.end)
            PEND_TRY(pend_track_extend(&reel->track, reel->stage, motion, error));
        if (time >= motion->piece.end) break;

        if (!PEND_RESERVE(&reel->poses, reel->poses.count + bodies)) return PEND_NO_MEMORY(error);
        memcpy(reel->poses.items + reel->poses.count, pend_motion_sample(motion, time).bodies,
               bodies * sizeof(pend_body));
        reel->poses.count += bodies;
        if (sample + 1 < reel->schedule.samples) continue;
        reel->end++;
        reel->is_full = should_close(reel);
        if (reel->is_full && reel->end < reel->schedule.count && motion != &reel->checkpoint)
            PEND_TRY(pend_motion_copy(&reel->checkpoint, motion, error));
    }
    return PEND_OK;
}

pend_status pend_reel_wind(pend_reel *reel, pend_error *error)
{
    reel->begin = reel->end;
    reel->is_full = false;
    reel->poses.count = 0;
    pend_track_forget_before(&reel->track,
                             pend_reel_time(reel, reel->begin, 0) - reel->stage->trails.length);
    for (;;) {
        PEND_TRY(pend_reel_record(reel, &reel->checkpoint, error));
        if (reel->is_full) return PEND_OK;
        PEND_TRY(pend_motion_advance(&reel->checkpoint, error));
    }
}

void pend_reel_release(pend_reel *reel)
{
    free(reel->poses.items);
    pend_track_release(&reel->track);
    pend_motion_release(&reel->checkpoint);
    *reel = (pend_reel){0};
}
