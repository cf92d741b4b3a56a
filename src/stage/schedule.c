#include "stage/schedule.h"

#include "base/maths.h"

static int64_t within_whole(const pend_schedule *schedule, int64_t frame)
{
    return schedule->first + frame * schedule->stride;
}

static int64_t source_of(const pend_schedule *schedule, int64_t frame)
{
    const int64_t number = within_whole(schedule, frame);
    return schedule->turn > 0 && number > schedule->turn ? 2 * schedule->turn - number : number;
}

double pend_schedule_time(const pend_schedule *schedule, double duration, int64_t frame)
{
    return pend_clamp(schedule->start +
                          schedule->speed * ((double)source_of(schedule, frame) / schedule->fps),
                      0, duration);
}

int64_t pend_schedule_lead_frame(const pend_schedule *schedule, int64_t frame)
{
    return within_whole(schedule, frame) - (schedule->whole - schedule->blended);
}

double pend_schedule_blend(const pend_schedule *schedule, int64_t frame)
{
    return schedule->blended > 0
               ? pend_ease((double)(pend_schedule_lead_frame(schedule, frame) + 1) /
                           (double)(schedule->blended + 1))
               : 0;
}

double pend_schedule_veil(const pend_schedule *schedule, int64_t frame)
{
    const double number = (double)within_whole(schedule, frame);
    return schedule->faded > 0 ? 1 - pend_ease(pend_min(number, (double)schedule->whole - number) /
                                               (double)schedule->faded)
                               : 0;
}

pend_schedule pend_schedule_lead(const pend_schedule *schedule)
{
    pend_schedule lead = *schedule;
    lead.start -= (double)schedule->blended * schedule->speed / schedule->fps;
    lead.count = lead.whole = schedule->blended;
    lead.first = lead.blended = 0;
    lead.stride = 1;
    lead.is_one_window = true;
    lead.group = INT64_MAX;
    return lead;
}

pend_schedule pend_schedule_forward(const pend_schedule *schedule)
{
    pend_schedule forward = *schedule;
    if (schedule->turn == 0) return forward;
    forward.count = schedule->turn + 1;
    forward.first = forward.turn = 0;
    forward.stride = 1;
    forward.is_one_window = true;
    forward.group = INT64_MAX;
    return forward;
}

int64_t pend_schedule_forward_frame(const pend_schedule *schedule, int64_t frame)
{
    return schedule->turn > 0 ? source_of(schedule, frame) : frame;
}
