/* Gives a system's shapes their sizes and colours. */
#include "base/maths.h"
#include "stage/frame.h"

enum { FEW_COPIES = 4 }; /* more get rods of their own colours */
/* In pixels at 1080. */
static const double usual_bob = 48, usual_pivot = 18, usual_rod = 4, usual_bar = 26, least_bob = 3;
static const double lightest = 0.36; /* the least size that a small mass gets, as a share */

/* Half of a size. An `auto` one shrinks to `share` of the room; in a crowd, further than alone. */
static double fit_radius(const pend_frame *frame, const pend_extent *extent, double usual,
                         const pend_shape *shape, double share, double least)
{
    const pend_resolution resolution = frame->framing->easel.resolution;
    const double radius = pend_extent_pixels(extent, usual, resolution) / 2;
    if (!PEND_IS_AUTO(*extent)) return radius;
    const double crowded =
        radius * pend_min(0.5, 2 / (double)frame->stage->system->facts.body_count);
    const double smallest = pend_max(crowded, least / 2 * resolution.pixel);
    return pend_min(radius, pend_max(share * shape->room * frame->view.scale, smallest));
}

static const pend_extent *bar_width(const pend_rods_look *rods)
{
    return PEND_IS_AUTO(rods->bar_width) ? &rods->width : &rods->bar_width;
}

static double bob_radius(const pend_frame *frame, const pend_shape *shape)
{
    const pend_extent *size = &frame->stage->look->bobs.size;
    const double own = frame->stage->bodies[shape->body].style.size,
                 pixel = frame->framing->easel.resolution.pixel;
    if (!PEND_IS_AUTO(own)) return own / 2 * pixel;
    if (shape->radius > 0 && (PEND_IS_AUTO(*size) || shape->weight == 0))
        return pend_max(shape->radius * frame->view.scale, least_bob / 2 * pixel);
    if (shape->weight == 0) return 0;
    const double radius = fit_radius(frame, size, usual_bob, shape, 0.36, least_bob) *
                          pend_max(pend_cbrt(shape->weight), lightest);
    return PEND_IS_AUTO(*size) ? pend_max(radius, least_bob / 2 * pixel) : radius;
}

double pend_shape_radius(const pend_frame *frame, const pend_shape *shape)
{
    const pend_look *look = frame->stage->look;
    double radius = 0;
    switch (shape->role) {
    case PEND_BOB: radius = bob_radius(frame, shape); break;
    case PEND_PIVOT:
        radius = fit_radius(frame, &look->pivot.size, usual_pivot, shape, 0.3, 12);
        break;
    case PEND_BAR:
        radius = fit_radius(frame, bar_width(&look->rods), usual_bar, shape, 0.15, 2) *
                 pend_max(sqrt(shape->weight), lightest);
        break;
    default: radius = fit_radius(frame, &look->rods.width, usual_rod, shape, 0.05, 1.5);
    }
    const double nearer =
        pend_view_scale_at(&frame->system_view, pend_between(shape->from, shape->to, 0.5)) /
        frame->view.scale;
    if (nearer > 0) radius *= nearer;
    return radius > 0 ? pend_max(radius, frame->framing->easel.thinnest / 2) : radius;
}

static pend_color body_color(const pend_frame *frame, size_t body)
{
    const pend_stage *stage = frame->stage;
    const bool is_by_copy = stage->copy_ramp.is_used && !stage->bodies[body].is_held;
    return is_by_copy ? pend_ramp_at(&stage->copy_ramp, pend_stage_copy_share(stage, frame->copy))
                      : stage->bodies[body].style.color;
}

static void add_disc(pend_frame *frame, pend_vector at, double radius, pend_color color)
{
    const pend_point center = pend_view_project(&frame->system_view, at);
    pend_drawing_add(&frame->drawing, (pend_mark){PEND_DISC, .from = center, .to = center,
                                                  .radius = radius, .color = color});
}

static void add_link(pend_frame *frame, const pend_shape *shape, double radius, pend_color color)
{
    pend_point ends[2];
    pend_view_project_line(&frame->system_view, shape->from, shape->to, ends);
    pend_drawing_add(&frame->drawing, (pend_mark){PEND_LINE,
                                                  {pend_frame_body_number(frame, shape->from_body),
                                                   pend_frame_body_number(frame, shape->body)},
                                                  ends[0],
                                                  ends[1],
                                                  .radius = radius,
                                                  .color = color});
}

static void draw_rod(pend_frame *frame, const pend_shape *shape)
{
    const pend_look *look = frame->stage->look;
    const bool is_crowded =
        frame->stage->copy_ramp.is_used && frame->stage->batch->count > FEW_COPIES;
    add_link(frame, shape, pend_shape_radius(frame, shape),
             is_crowded && PEND_IS_AUTO(look->rods.color)
                 ? pend_color_faded(body_color(frame, shape->body), 0.7)
                 : pend_look_color(look->rods.color, pend_look_theme(look)->rod));
}

/* Pins, which show the background, make a bar read as a solid part. */
static void draw_bar(pend_frame *frame, const pend_shape *shape)
{
    const pend_look *look = frame->stage->look;
    const double radius = pend_shape_radius(frame, shape);
    add_link(frame, shape, radius,
             PEND_IS_AUTO(look->rods.color) ? body_color(frame, shape->body) : look->rods.color);
    if (radius <= usual_rod * frame->framing->easel.resolution.pixel) return;
    add_disc(frame, shape->from, radius * 0.36, pend_look_opaque_background(look));
    add_disc(frame, shape->to, radius * 0.36, pend_look_opaque_background(look));
}

static void draw_pivot(pend_frame *frame, const pend_shape *shape)
{
    const pend_look *look = frame->stage->look;
    const double radius = pend_shape_radius(frame, shape);
    const pend_color color = pend_look_color(look->pivot.color, pend_look_theme(look)->pivot);
    add_disc(frame, shape->to, radius, color);
    add_disc(frame, shape->to, radius * 0.4,
             pend_color_faded(pend_look_opaque_background(look), color.alpha));
}

static void draw_bob(pend_frame *frame, const pend_shape *shape)
{
    const pend_ball ball = {pend_view_project(&frame->system_view, shape->to),
                            pend_shape_radius(frame, shape)};
    frame->order.balls.items[pend_frame_body_number(frame, shape->body)] = ball;
    pend_drawing_add(&frame->drawing,
                     (pend_mark){frame->stage->look->bobs.shaded ? PEND_BALL : PEND_DISC,
                                 {pend_frame_body_number(frame, shape->body)},
                                 ball.center,
                                 ball.center,
                                 .radius = ball.radius,
                                 .color = body_color(frame, shape->body)});
}

void pend_draw_shapes(pend_frame *frame)
{
    static void (*const draw[PEND_ROLES])(pend_frame *,
                                          const pend_shape *) = {[PEND_SPRING] = pend_draw_spring,
                                                                 [PEND_ROD] = draw_rod,
                                                                 [PEND_BAR] = draw_bar,
                                                                 [PEND_PIVOT] = draw_pivot,
                                                                 [PEND_BOB] = draw_bob};
    for (pend_role role = 0; role < PEND_ROLES; role++) {
        if (!draw[role] || !pend_look_shows(frame->stage->look, role)) continue;
        for (size_t i = 0; i < frame->pose->shape_count; i++)
            if (frame->shapes[i].role == role) draw[role](frame, &frame->shapes[i]);
    }
}

/* A size given for a shape that the system lacks must not move the camera. */
static double room_for(const pend_framing *framing, bool is_there, const pend_extent *size,
                       double usual)
{
    const pend_resolution resolution = framing->easel.resolution;
    return is_there ? pend_extent_pixels(size, usual, resolution)
                    : usual * resolution.pixel * resolution.shrink;
}

double pend_shape_reach(const pend_framing *framing)
{
    const pend_look *look = framing->stage->look;
    const bool *has = framing->stage->has_role;
    const bool has_points = framing->stage->system->facts.sheet && look->cloth.style >= PEND_LINES;
    const pend_extent *rod = &look->rods.width;
    double sizes[PEND_ROLES] = {
        [PEND_ROD] = room_for(framing, has[PEND_ROD] || has[PEND_BAR], rod, usual_rod),
        [PEND_BAR] = room_for(framing, has[PEND_ROD] || has[PEND_BAR],
                              has[PEND_BAR] ? bar_width(&look->rods) : rod, usual_bar),
        [PEND_PIVOT] = room_for(framing, has[PEND_PIVOT], &look->pivot.size, usual_pivot),
        [PEND_BOB] = room_for(framing, has[PEND_BOB] || has_points, &look->bobs.size, usual_bob)};
    for (size_t i = 0; i < framing->stage->system->facts.body_count; i++)
        sizes[PEND_BOB] =
            pend_max(framing->stage->bodies[i].style.size * framing->easel.resolution.pixel,
                     sizes[PEND_BOB]);
    double widest = 0;
    for (pend_role role = 0; role < PEND_ROLES; role++)
        if (pend_look_shows(look, role)) widest = pend_max(widest, sizes[role]);
    return widest / 2;
}
