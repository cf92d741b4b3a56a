#include "stage/look.h"

#include "paint/blend.h"
#include "preset/writer.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_LISTED = 100000 };

static const pend_field rods_fields[] = {
    PEND_FIELD(pend_rods_look, width, pend_extent_kind, .initial = "auto",
               .doc = "Of a massless rod; auto is 4, and less where links are short."),
    PEND_FIELD(pend_rods_look, bar_width, pend_extent_kind, .initial = "auto",
               .doc = "Of the heaviest bar; auto is 26, or `width` if that is given."),
    PEND_FIELD(pend_rods_look, color, pend_color_kind, .initial = "auto",
               .doc = "auto is the theme's for rods, and the bob's colour for bars."),
    {0},
};

static const pend_field bobs_fields[] = {
    PEND_FIELD(pend_bobs_look, size, pend_extent_kind, .initial = "auto",
               .doc = "The heaviest bob's diameter; auto is 48, less where links are short, or to "
                      "scale for a link with a radius."),
    PEND_FIELD(pend_bobs_look, colors, pend_list_kind, .members = &pend_color_entry,
               .initial = "auto", .min = 1, .max = MAX_LISTED,
               .doc = "A colour for each bob; the list repeats."),
    PEND_FIELD(pend_bobs_look, shaded, pend_flag_kind, .initial = "true",
               .doc = "Lit like a ball, or flat."),
    {0},
};

static const pend_field pivot_fields[] = {
    PEND_FIELD(pend_pivot_look, size, pend_extent_kind, .initial = "auto",
               .doc = "Its diameter; auto is 18."),
    PEND_FIELD(pend_pivot_look, color, pend_color_kind, .initial = "auto",
               .doc = "auto is the theme's."),
    {0},
};

static const pend_word body_words[] = {{"all", PEND_ALL_BODIES}, {"last", PEND_LAST_BODY}, {0}};
static const pend_field body_entry = {.kind = &pend_integer_kind,
                                      .size = sizeof(int64_t),
                                      .min = 1,
                                      .max = 1e18,
                                      .words = body_words};
static const pend_word length_words[] = {{"all", (double)INFINITY}, {0}};
static const char *const color_by_names[] = {"age", "body", "time", "speed"};

static pend_status check_trail(pend_binder *binder, void *value)
{
    const pend_trail_look *trail = value;
    const bool has_palette = !PEND_IS_AUTO(trail->palette);
    if (!PEND_IS_AUTO(trail->color) && (has_palette || !PEND_IS_AUTO(trail->color_by)))
        pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, trail->color),
                     "%s.color gives one colour, so %s has no effect; set it to auto", binder->path,
                     has_palette ? "palette" : "color_by");
    return PEND_OK;
}

static const pend_field trail_fields[] = {
    PEND_FIELD(pend_trail_look, bodies, pend_list_kind, .members = &body_entry, .initial = "last",
               .max = MAX_LISTED, .doc = "The bodies that leave a trail."),
    PEND_QUANTITY(pend_trail_look, length, pend_time, .initial = "auto", .max = PEND_HUGE,
                  .words = length_words, .doc = "In simulated time; auto is 5 s of film."),
    PEND_FIELD(pend_trail_look, width, pend_extent_kind, .initial = "auto",
               .doc = "At the body; auto is 8 if it tapers, and otherwise 2."),
    PEND_FIELD(pend_trail_look, color, pend_color_kind, .initial = "auto",
               .doc = "One colour for the whole trail, in place of color_by and palette."),
    PEND_CHOICE(pend_trail_look, color_by, color_by_names, .initial = "auto",
                .doc =
                    "auto is body for several trails, time for `length: all`, and otherwise age."),
    PEND_FIELD(pend_trail_look, palette, pend_palette_kind, .members = &pend_color_entry,
               .initial = "auto", .min = 1, .max = 256,
               .doc = "From old, first, early or slow to new, last, late or fast."),
    PEND_QUANTITY(pend_trail_look, opacity, pend_number, .initial = "1", .max = 1,
                  .doc = "At the body."),
    PEND_FIELD(pend_trail_look, fade, pend_flag_kind, .initial = "auto",
               .doc = "Fades with age; auto does unless the length is all."),
    PEND_FIELD(pend_trail_look, taper, pend_flag_kind, .initial = "auto",
               .doc = "Narrows with age; auto does if it fades and no width is given."),
    {0},
};

static const pend_field blur_fields[] = {
    PEND_QUANTITY(pend_blur_look, shutter, pend_number, .initial = "0.5", .max = 1,
                  .doc = "The share of a frame's time that is exposed."),
    PEND_FIELD(pend_blur_look, samples, pend_integer_kind, .initial = "16", .min = 2,
               .max = PEND_MAX_BLENDED, .doc = "The moments averaged in each frame."),
    {0},
};

static pend_status check_reserved(pend_binder *binder, void *value)
{
    const int32_t *flag = value;
    if (!*flag) return PEND_OK;
    return PEND_REFUSE_VALUE(binder, *flag, "%s is not available in this version; set it to false",
                             binder->path);
}

#define RESERVED(member) \
    PEND_FIELD(pend_look, member, pend_flag_kind, .initial = "false", .check = check_reserved, \
               .doc = "Reserved; only false is accepted.")

const pend_field pend_look_fields[] = {
    PEND_CHOICE(pend_look, theme, pend_themes, .initial = "dark",
                .doc = "Gives every colour that is auto."),
    PEND_FIELD(pend_look, background, pend_color_kind, .initial = "auto",
               .doc = "transparent works in PNG and GIF."),
    PEND_FIELD(pend_look, rods, pend_feature_kind, .members = rods_fields, .initial = "true",
               .doc = "Draws the rods and bars."),
    PEND_FIELD(pend_look, bobs, pend_feature_kind, .members = bobs_fields, .initial = "true",
               .doc = "Draws the bobs, with a volume that follows their mass."),
    PEND_FIELD(pend_look, pivot, pend_feature_kind, .members = pivot_fields, .initial = "true",
               .doc = "Draws the pivot; unless it is given, it goes when the rods do."),
    PEND_FIELD(pend_look, trail, pend_feature_kind, .members = trail_fields, .initial = "true",
               .check = check_trail, .doc = "Draws where bodies have been."),
    PEND_FIELD(pend_look, motion_blur, pend_feature_kind, .members = blur_fields,
               .initial = "false", .doc = "Blurs what moves fast, as a camera does."),
    RESERVED(exposure),
    RESERVED(grid),
    RESERVED(axes),
    {0},
};

pend_status pend_look_check(pend_binder *binder, pend_look *look, size_t body_count)
{
    if (!PEND_WAS_GIVEN(binder->origins, look->pivot)) look->pivot.is_on = look->rods.is_on;
    for (int64_t i = 0; i < look->trail.bodies.count; i++) {
        const int64_t *body = &look->trail.bodies.items[i];
        if (*body > (int64_t)body_count)
            return PEND_REFUSE_VALUE(
                binder, *body, "look.trail.bodies names body %" PRId64 ", but the system has %zu",
                *body, body_count);
    }
    return PEND_OK;
}

bool pend_look_shows(const pend_look *look, pend_role role)
{
    if (role == PEND_BOB) return look->bobs.is_on;
    return role == PEND_PIVOT ? look->pivot.is_on : look->rods.is_on;
}

pend_color pend_look_background(const pend_look *look)
{
    if (!PEND_IS_AUTO(look->background)) return look->background;
    return pend_color_opaque(pend_themes[look->theme].background);
}

pend_color pend_look_opaque_background(const pend_look *look)
{
    return pend_color_over(pend_look_background(look),
                           pend_color_opaque(pend_themes[look->theme].background));
}

pend_color pend_look_body_color(const pend_look *look, size_t body)
{
    const pend_colors *colors = &look->bobs.colors;
    if (!PEND_IS_AUTO(*colors)) return colors->items[body % (size_t)colors->count];
    return pend_color_opaque(pend_themes[look->theme].bobs[body % PEND_THEME_BOBS]);
}
