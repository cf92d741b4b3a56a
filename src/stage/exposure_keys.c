/* The keys under `look.exposure` and `look.strobe`. */
#include "stage/look_keys.h"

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
               .max = PEND_MAX_STROBED, .doc = "Poses, from the start to the end."),
    PEND_QUANTITY(pend_strobe_look, every, pend_time, .initial = "auto", .min = PEND_TINY,
                  .max = PEND_HUGE, .doc = "The time between poses, in place of count."),
    PEND_QUANTITY(pend_strobe_look, opacity, pend_number, .initial = "0.6", .max = 1,
                  .doc = "Of the newest pose."),
    PEND_FIELD(pend_strobe_look, fade, pend_flag_kind, .initial = "true",
               .doc = "Older poses are fainter."),
    {0},
};
