#include "stage/track.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SPANS = 64 }; /* of one piece */
static const size_t max_bytes = (size_t)2 << 30;
/* Of a span's length. A circle is then right to 2e-6 of its radius: 0.03 px in the largest picture.
 */
static const double tolerance = 1e-5;

pend_body pend_body_interpolate(pend_body from, pend_body to, double span, double share)
{
    const pend_vector chord = pend_subtract(to.position, from.position);
    const pend_vector lead = pend_subtract(pend_scale(from.velocity, span), chord);
    const pend_vector lag = pend_subtract(chord, pend_scale(to.velocity, span));
    const pend_vector bow = pend_between(lead, lag, share);
    const pend_vector slope = pend_add_scaled(pend_add_scaled(chord, bow, 1 - 2 * share),
                                              pend_subtract(lag, lead), share * (1 - share));
    return (pend_body){
        pend_add_scaled(pend_add_scaled(from.position, chord, share), bow, share * (1 - share)),
        pend_scale(slope, 1 / span)};
}

static double time_within(pend_piece piece, double share)
{
    return share == 1 ? piece.end : piece.start + (piece.end - piece.start) * share;
}

static pend_status add_knots(pend_track *track, const pend_stage *stage, pend_motion *motion,
                             int32_t spans, pend_error *error)
{
    for (int32_t i = 0; i <= spans; i++) {
        pend_moment moment;
        pend_placement placement;
        PEND_TRY(pend_stage_observe(stage, motion, time_within(motion->piece, (double)i / spans),
                                    &moment, &placement, error));
        if (!PEND_PUSH(&track->times, moment.time)) return PEND_NO_MEMORY(error);
        for (size_t j = 0; j < stage->trails.bodies.count; j++)
            if (!PEND_PUSH(
                    &track->knots,
                    pend_placement_apply(&placement, moment.bodies[stage->trails.bodies.items[j]])))
                return PEND_NO_MEMORY(error);
    }
    return PEND_OK;
}

/* Compares the middle of each span from knot `first` on with the motion. */
static bool is_faithful(const pend_track *track, const pend_stage *stage, pend_motion *motion,
                        size_t first)
{
    const size_t count = stage->trails.bodies.count;
    for (size_t i = first; i + 1 < track->times.count; i++) {
        const double span = track->times.items[i + 1] - track->times.items[i];
        pend_moment moment;
        pend_placement placement;
        pend_error unused; /* add_knots would have failed first */
        pend_stage_observe(stage, motion, track->times.items[i] + span / 2, &moment, &placement,
                           &unused);
        for (size_t j = 0; j < count; j++) {
            const pend_body from = track->knots.items[i * count + j],
                            to = track->knots.items[(i + 1) * count + j];
            const pend_body truth =
                pend_placement_apply(&placement, moment.bodies[stage->trails.bodies.items[j]]);
            const double length =
                (pend_length(from.velocity) + pend_length(to.velocity)) / 2 * span;
            const double miss =
                pend_distance(pend_body_interpolate(from, to, span, 0.5).position, truth.position);
            if (miss > tolerance * length + pend_system_grain(&stage->system->facts)) return false;
        }
    }
    return true;
}

pend_status pend_track_extend(pend_track *track, const pend_stage *stage, pend_motion *motion,
                              pend_error *error)
{
    const size_t first = track->times.count, trails = stage->trails.bodies.count;
    if (trails == 0 || (first > 0 && track->times.items[first - 1] >= motion->piece.end))
        return PEND_OK;
    for (int32_t spans = 1;; spans *= 2) {
        track->times.count = first;
        track->knots.count = first * trails;
        PEND_TRY(add_knots(track, stage, motion, spans, error));
        if (spans == MAX_SPANS || is_faithful(track, stage, motion, first)) break;
    }
    if (pend_track_bytes(track) <= max_bytes) return PEND_OK;
    return PEND_FAIL(error,
                     "the trails need over %zu GB of memory by t = %#.4g s; shorten "
                     "look.trail.length, or name fewer look.trail.bodies",
                     max_bytes >> 30, motion->piece.end);
}

size_t pend_track_find(const pend_track *track, double time)
{
    size_t low = 0, high = track->times.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(track->times.items[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

void pend_track_forget_before(pend_track *track, double time)
{
    const size_t dropped = pend_track_find(track, time);
    if (dropped == 0) return;
    const size_t trails = track->knots.count / track->times.count;
    track->times.count -= dropped;
    track->knots.count -= dropped * trails;
    memmove(track->times.items, track->times.items + dropped, track->times.count * sizeof(double));
    memmove(track->knots.items, track->knots.items + dropped * trails,
            track->knots.count * sizeof(pend_body));
}

size_t pend_track_bytes(const pend_track *track)
{
    return track->times.count * sizeof(double) + track->knots.count * sizeof(pend_body);
}

void pend_track_release(pend_track *track)
{
    free(track->times.items);
    free(track->knots.items);
    *track = (pend_track){0};
}
