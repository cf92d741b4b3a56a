/* Flattens the track into ribbons. A span is cut at the same times in every frame, so a trail
 * does not shimmer. */
#include "base/maths.h"
#include "stage/frame.h"

enum { FADE_STEPS = 128, MAX_CUTS = 1 << 16 };
static const double usual_tapered = 8, usual_even = 2; /* px at 1080 */
static const double tail_width = 0.3;                  /* a share of the head's */
static const double flatness = 0.03;                   /* px */

typedef struct ribbon {
    pend_drawing *drawing;
    const pend_shot *shot;
    size_t trail;
    double now, lifetime; /* s */
    double width;         /* px, at the head */
} ribbon;

static double head_width(const pend_shot *shot)
{
    const pend_stage *stage = shot->stage;
    return pend_extent_pixels(&stage->look->trail.width,
                              stage->trails.tapers ? usual_tapered : usual_even, shot->resolution);
}

double pend_trail_reach(const pend_shot *shot)
{
    return shot->stage->trails.bodies.count > 0 ? head_width(shot) / 2 : 0;
}

static pend_color color_at(const ribbon *r, double time, double youth, pend_vector velocity)
{
    const pend_stage *stage = r->shot->stage;
    const pend_trails *trails = &stage->trails;
    if (!trails->has_ramp) return pend_look_body_color(stage->look, trails->bodies.items[r->trail]);
    double share = youth;
    if (trails->color_by == PEND_BY_TIME) share = time / stage->system->duration;
    if (trails->color_by == PEND_BY_BODY)
        share = (double)r->trail / (double)(trails->bodies.count - 1);
    if (trails->color_by == PEND_BY_SPEED) {
        /* A speed that is steady but for rounding gets one colour. */
        const double range = pend_max(stage->fastest - stage->slowest, stage->fastest * 1e-3);
        share = 1 - (stage->fastest - pend_length(velocity)) / range;
    }
    return trails->ramp[lrint(pend_clamp(share, 0, 1) * (PEND_RAMP_STEPS - 1))];
}

static bool add_point(const ribbon *r, double time, pend_body body)
{
    const pend_stage *stage = r->shot->stage;
    const double youth =
        nearbyint(pend_clamp(1 - (r->now - time) / r->lifetime, 0, 1) * FADE_STEPS) / FADE_STEPS;
    const double opacity =
        stage->look->trail.opacity * (stage->trails.fades ? youth * (2 - youth) : 1);
    const double width = stage->trails.tapers ? tail_width + (1 - tail_width) * youth * youth : 1;
    const pend_ribbon_point point = {
        pend_view_project(&r->shot->view, body.position), (float)(r->width * width),
        pend_color_pack(pend_color_faded(color_at(r, time, youth, body.velocity), opacity))};
    return PEND_PUSH(&r->drawing->points, point);
}

/* Enough for the curve and for the fade, and one where the span is far outside the picture. */
static double count_cuts(const ribbon *r, pend_body from, pend_body to, double span)
{
    const pend_view *view = &r->shot->view;
    const double scale =
        pend_max(pend_view_scale_at(view, from.position), pend_view_scale_at(view, to.position));
    const pend_vector chord = pend_subtract(to.position, from.position);
    const pend_vector lead = pend_subtract(pend_scale(from.velocity, span), chord);
    const pend_vector lag = pend_subtract(chord, pend_scale(to.velocity, span));
    const double length = (pend_length(chord) + pend_length(lead) + pend_length(lag)) * scale;
    const pend_point start = pend_view_project(view, from.position);
    if (fabs(start.x) + fabs(start.y) > 2 * (length + r->width) + view->width + view->height)
        return 1;

    const double bend = 2 * pend_max(pend_length(pend_add_scaled(lag, lead, -2)),
                                     pend_length(pend_add_scaled(lead, lag, -2)));
    const double for_curve = sqrt(bend * scale / (8 * flatness));
    const double for_fade = pend_min(span / r->lifetime * FADE_STEPS, length);
    return ceil(pend_clamp(pend_max(for_curve, for_fade), 1, MAX_CUTS));
}

static bool add_span(const ribbon *r, const pend_track *track, size_t knot, double oldest)
{
    const size_t trails = r->shot->stage->trails.bodies.count;
    const double start = track->times.items[knot], span = track->times.items[knot + 1] - start;
    if (span == 0) return true;
    const pend_body from = track->knots.items[knot * trails + r->trail];
    const pend_body to = track->knots.items[(knot + 1) * trails + r->trail];
    const double cuts = count_cuts(r, from, to, span);
    const double first = pend_max((oldest - start) / span, 0);
    const double last = pend_min((r->now - start) / span, 1);
    if (start <= oldest && !add_point(r, oldest, pend_body_between(from, to, span, first)))
        return false;
    for (int32_t cut = (int32_t)(pend_min(first, 1) * cuts) + 1;; cut++) {
        const double share = pend_min(cut / cuts, last);
        if (!add_point(r, start + share * span, pend_body_between(from, to, span, share)))
            return false;
        if (share == last) return true;
    }
}

bool pend_draw_trails(pend_drawing *drawing, const pend_shot *shot, const pend_track *track,
                      double time)
{
    const pend_trails *trails = &shot->stage->trails;
    const double oldest = pend_max(time - trails->length, 0);
    ribbon r = {drawing,
                shot,
                0,
                time,
                isinf(trails->length) ? shot->stage->system->duration : trails->length,
                head_width(shot)};
    for (; r.trail < trails->bodies.count && oldest < time; r.trail++) {
        pend_mark mark = {
            .kind = PEND_RIBBON, .radius = r.width / 2, .first = drawing->points.count};
        for (size_t knot = pend_track_find(track, oldest);
             knot + 1 < track->times.count && track->times.items[knot] < time; knot++)
            if (!add_span(&r, track, knot, oldest)) return false;
        mark.count = drawing->points.count - mark.first;
        if (!PEND_PUSH(&drawing->marks, mark)) return false;
    }
    return true;
}
