/* Gives a system's shapes their sizes and colours. */
#include "base/maths.h"
#include "stage/frame.h"

/* In pixels at 1080. */
static const double usual_bob = 48, usual_pivot = 18, usual_rod = 4, usual_bar = 26;
static const double lightest = 0.36; /* the least size that a small mass gets, as a share */

typedef struct dresser {
    pend_drawing *drawing;
    const pend_shot *shot;
    const pend_look *look;
} dresser;

/* Half of a size. An `auto` one shrinks to `share` of the room; in a crowd, further than alone. */
static double fit_radius(const dresser *d, const pend_extent *extent, double usual,
                         const pend_shape *shape, double share, double least)
{
    const pend_shot *shot = d->shot;
    const double radius = pend_extent_pixels(extent, usual, shot->resolution) / 2;
    const double nearer = pend_view_scale_at(&shot->view, shape->to) / shot->view.scale;
    if (!PEND_IS_AUTO(*extent)) return radius * nearer;
    const double crowded =
        radius * pend_min(0.5, 2 / (double)shot->stage->system->facts.body_count);
    const double smallest = pend_max(crowded, least / 2 * shot->resolution.pixel);
    return pend_min(radius, pend_max(share * shape->room * shot->view.scale, smallest)) * nearer;
}

static bool add_mark(const dresser *d, pend_mark_kind kind, const pend_shape *shape, double radius,
                     pend_color color)
{
    const pend_view *view = &d->shot->view;
    const pend_mark mark = {.kind = kind,
                            .from = pend_view_project(view, shape->from),
                            .to = pend_view_project(view, shape->to),
                            .radius = radius,
                            .color = color};
    return radius == 0 || PEND_PUSH(&d->drawing->marks, mark);
}

static bool draw_rod(const dresser *d, const pend_shape *shape)
{
    const pend_rods_look *rods = &d->look->rods;
    const pend_color usual = pend_color_opaque(pend_themes[d->look->theme].rod);
    return add_mark(d, PEND_LINE, shape, fit_radius(d, &rods->width, usual_rod, shape, 0.05, 1.5),
                    PEND_IS_AUTO(rods->color) ? usual : rods->color);
}

static const pend_extent *bar_width(const pend_rods_look *rods)
{
    return PEND_IS_AUTO(rods->bar_width) ? &rods->width : &rods->bar_width;
}

/* Pins, which show the background, make a bar read as a solid part. */
static bool draw_bar(const dresser *d, const pend_shape *shape)
{
    const pend_rods_look *rods = &d->look->rods;
    const double radius = fit_radius(d, bar_width(rods), usual_bar, shape, 0.15, 2) *
                          pend_max(sqrt(shape->weight), lightest);
    const pend_color color =
        PEND_IS_AUTO(rods->color) ? pend_look_body_color(d->look, shape->body) : rods->color;
    const pend_color pin = pend_look_opaque_background(d->look);
    const double pin_radius = radius > usual_rod * d->shot->resolution.pixel ? radius * 0.36 : 0;
    pend_shape top = *shape, bottom = *shape;
    top.to = top.from;
    bottom.from = bottom.to;
    return add_mark(d, PEND_LINE, shape, radius, color) &&
           add_mark(d, PEND_DISC, &top, pin_radius, pin) &&
           add_mark(d, PEND_DISC, &bottom, pin_radius, pin);
}

static bool draw_pivot(const dresser *d, const pend_shape *shape)
{
    const pend_pivot_look *pivot = &d->look->pivot;
    const double radius = fit_radius(d, &pivot->size, usual_pivot, shape, 0.3, 12);
    const pend_color color = PEND_IS_AUTO(pivot->color)
                                 ? pend_color_opaque(pend_themes[d->look->theme].pivot)
                                 : pivot->color;
    const pend_color axle = pend_color_faded(pend_look_opaque_background(d->look), color.alpha);
    return add_mark(d, PEND_DISC, shape, radius, color) &&
           add_mark(d, PEND_DISC, shape, radius * 0.4, axle);
}

static bool draw_bob(const dresser *d, const pend_shape *shape)
{
    const pend_bobs_look *bobs = &d->look->bobs;
    double radius = shape->radius * pend_view_scale_at(&d->shot->view, shape->to);
    if (shape->weight > 0 && (shape->radius == 0 || !PEND_IS_AUTO(bobs->size)))
        radius = fit_radius(d, &bobs->size, usual_bob, shape, 0.36, 3) *
                 pend_max(pend_cbrt(shape->weight), lightest);
    return add_mark(d, bobs->shaded ? PEND_BALL : PEND_DISC, shape, radius,
                    pend_look_body_color(d->look, shape->body));
}

bool pend_draw_shapes(pend_drawing *drawing, const pend_shot *shot, const pend_shape *shapes)
{
    static bool (*const draw[PEND_ROLES])(const dresser *,
                                          const pend_shape *) = {[PEND_ROD] = draw_rod,
                                                                 [PEND_BAR] = draw_bar,
                                                                 [PEND_PIVOT] = draw_pivot,
                                                                 [PEND_BOB] = draw_bob};
    const dresser d = {drawing, shot, shot->stage->look};
    for (pend_role role = 0; role < PEND_ROLES; role++) {
        if (!pend_look_shows(d.look, role)) continue;
        for (size_t i = 0; i < shot->stage->system->facts.shape_count; i++)
            if (shapes[i].role == role && !draw[role](&d, &shapes[i])) return false;
    }
    return true;
}

double pend_shape_reach(const pend_shot *shot)
{
    const pend_look *look = shot->stage->look;
    const double sizes[PEND_ROLES] = {
        [PEND_ROD] = pend_extent_pixels(&look->rods.width, usual_rod, shot->resolution),
        [PEND_BAR] = pend_extent_pixels(bar_width(&look->rods), usual_bar, shot->resolution),
        [PEND_PIVOT] = pend_extent_pixels(&look->pivot.size, usual_pivot, shot->resolution),
        [PEND_BOB] = pend_extent_pixels(&look->bobs.size, usual_bob, shot->resolution)};
    double widest = 0;
    for (pend_role role = 0; role < PEND_ROLES; role++)
        if (pend_look_shows(look, role)) widest = pend_max(widest, sizes[role]);
    return widest / 2;
}
