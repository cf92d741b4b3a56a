/* The keys under `look.exposure` and `look.strobe`, and what they change among the others. */
#include "preset/binder.h"
#include "stage/look_keys.h"

enum { MOST_STROBED = 10000, MOST_STROKED_COPIES = 100 };

static const char *const medium_names[] = {"light", "ink"};
static const char *const weight_names[] = {"time", "length"};
static const char *const color_by_names[] = {"body", "time", "speed", "copy",
                                             "spin"}; /* from PEND_BY_BODY on */

const pend_field pend_exposure_look_fields[] = {
    PEND_FIELD(pend_exposure_look, bodies, pend_list_kind, .members = &pend_body_entry,
               .initial = "auto", .max = PEND_MAX_LISTED,
               .doc = "Those that shine; auto is a pendulum's last, or all that move."),
    PEND_QUANTITY(pend_exposure_look, length, pend_time, .initial = "all", .min = PEND_TINY,
                  .max = PEND_HUGE, .words = pend_length_words,
                  .doc = "The simulated time in which light fades to a fiftieth."),
    PEND_SIZE_FIELD(pend_exposure_look, width, "Of a line; auto is 1.7."),
    PEND_COLORING_FIELDS(pend_exposure_look, color_by_names,
                         "auto is copy for copies, body for up to 12 bodies, and otherwise speed. "
                         "Spin is about the joint above, or the origin."),
    PEND_CHOICE(pend_exposure_look, medium, medium_names, .initial = "auto",
                .doc = "Light adds up, and ink absorbs; auto is ink on a light background, or for "
                       "a color darker than it."),
    PEND_CHOICE(
        pend_exposure_look, weight, weight_names, .initial = "auto",
        .doc = "By time, slow parts are stronger; auto is time for light, and length for ink."),
    PEND_QUANTITY(pend_exposure_look, brightness, pend_number, .initial = "1", .min = 0.01,
                  .max = 100, .doc = "Times the automatic exposure, or the strength of ink."),
    PEND_QUANTITY(pend_exposure_look, bloom, pend_number, .initial = "auto", .max = 20,
                  .doc = "The glow about what is bright; auto is 1 for light, and 0 for ink."),
    PEND_QUANTITY(
        pend_exposure_look, rods, pend_number, .initial = "0", .max = 100,
        .doc = "How much the rods shine where they are now; at 1, as much as all the curves."),
    {0},
};

const pend_field pend_strobe_look_fields[] = {
    PEND_FIELD(pend_strobe_look, count, pend_integer_kind, .initial = "12", .min = 1,
               .max = MOST_STROBED, .doc = "Poses, from the start to the end."),
    PEND_QUANTITY(pend_strobe_look, every, pend_time, .initial = "auto", .min = PEND_TINY,
                  .max = PEND_HUGE, .doc = "The time between poses, in place of count."),
    PEND_QUANTITY(pend_strobe_look, opacity, pend_number, .initial = "0.6", .max = 1,
                  .doc = "Of the newest pose."),
    PEND_FIELD(pend_strobe_look, fade, pend_flag_kind, .initial = "true",
               .doc = "Older poses are fainter."),
    {0},
};

static void check_contrast(const pend_binder *binder, pend_look *look)
{
    const pend_exposure_look *exposure = &look->exposure;
    if (exposure->medium == PEND_INK && PEND_IS_AUTO(look->theme) && PEND_IS_AUTO(look->background))
        look->theme = PEND_LIGHT_THEME;
    const pend_color paper = pend_look_background(look);
    const bool has_ink = pend_look_has_ink(look),
               is_dark = paper.red + paper.green +
                         paper.blue<0.5, is_pale = paper.red + paper.green + paper.blue> 2.5;
    if (paper.alpha == 1 && (has_ink ? is_dark : is_pale))
        pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, look->exposure),
                     "%s; change look.background, or the exposure's medium or color",
                     has_ink ? "ink hardly shows on so dark a background"
                             : "light hardly shows on so pale a background");
}

pend_status pend_look_settle(pend_binder *binder, pend_look *look, const pend_system *system,
                             int64_t overlaid)
{
    const pend_origins *origins = binder->origins;
    const bool asks_for_strokes = PEND_WAS_GIVEN(origins, look->trail) && look->trail.is_on;
    if (overlaid > MOST_STROKED_COPIES && !system->facts.sheet &&
        !PEND_WAS_GIVEN(origins, look->exposure) && !asks_for_strokes)
        look->exposure.is_on = true;
    if (!PEND_IS_AUTO(look->theme) && look->background.alpha == 1 &&
        pend_color_is_light(look->background) !=
            pend_color_is_light(pend_color_opaque(pend_look_theme(look)->background)))
        pend_warn_at(
            binder->context, PEND_PLACE_OF(origins, look->theme),
            "look.background takes the place of this theme's; set it to auto for the theme's own");
    if (look->strobe.is_on && system->duration / look->strobe.every > MOST_STROBED)
        return PEND_REFUSE_VALUE(binder, look->strobe.every,
                                 "look.strobe.every makes over %d poses", MOST_STROBED);
    if (system->facts.sheet && (look->exposure.is_on || look->strobe.is_on))
        return PEND_REFUSE_AT(binder->error,
                              look->exposure.is_on ? PEND_PLACE_OF(origins, look->exposure)
                                                   : PEND_PLACE_OF(origins, look->strobe),
                              "look.exposure and look.strobe are for point masses, not for cloth");
    if (!look->exposure.is_on) return PEND_OK;
    if (look->exposure.width.value == 0)
        return PEND_REFUSE_VALUE(binder, look->exposure.width,
                                 "look.exposure.width must be above 0");
    check_contrast(binder, look);
    /* An exposure stands alone, but for what the preset names. */
    look->trail.is_on = asks_for_strokes;
    look->particles.is_on &= PEND_WAS_GIVEN(origins, look->particles);
    look->walls.is_on &= PEND_WAS_GIVEN(origins, look->walls);
    if (look->strobe.is_on) return PEND_OK;
    look->rods.is_on &= PEND_WAS_GIVEN(origins, look->rods);
    look->bobs.is_on &= PEND_WAS_GIVEN(origins, look->bobs);
    look->springs.is_on &= PEND_WAS_GIVEN(origins, look->springs);
    return PEND_OK;
}
