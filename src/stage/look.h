/* The keys under `look`. A colour that is `auto` comes from the theme. */
#ifndef PEND_STAGE_LOOK_H
#define PEND_STAGE_LOOK_H

#include "shapes/figure.h"
#include "stage/extent.h"
#include "stage/theme.h"

typedef struct pend_rods_look {
    bool is_on;
    pend_extent width, bar_width;
    pend_color color;
} pend_rods_look;

typedef struct pend_bobs_look {
    bool is_on;
    pend_extent size;
    pend_colors colors;
    int32_t shaded;
} pend_bobs_look;

typedef struct pend_pivot_look {
    bool is_on;
    pend_extent size;
    pend_color color;
} pend_pivot_look;

typedef enum pend_color_by { PEND_BY_AGE, PEND_BY_BODY, PEND_BY_TIME, PEND_BY_SPEED } pend_color_by;

/* Entries of `bodies` that are not a body's number. */
enum { PEND_ALL_BODIES = -2, PEND_LAST_BODY = -3 };

typedef struct pend_trail_look {
    bool is_on;
    PEND_LIST(int64_t) bodies;
    double length; /* simulated s; infinite for `all` */
    pend_extent width;
    pend_color color;
    int32_t color_by;
    pend_colors palette;
    double opacity;
    int32_t fade, taper;
} pend_trail_look;

typedef struct pend_blur_look {
    bool is_on;
    double shutter;
    int64_t samples;
} pend_blur_look;

typedef struct pend_look {
    int32_t theme;
    pend_color background;
    pend_rods_look rods;
    pend_bobs_look bobs;
    pend_pivot_look pivot;
    pend_trail_look trail;
    pend_blur_look motion_blur;
    int32_t exposure, grid, axes;
} pend_look;

extern const pend_field pend_look_fields[];

/* Settles what depends on other keys. */
pend_status pend_look_check(pend_binder *binder, pend_look *look, size_t body_count);

bool pend_look_shows(const pend_look *look, pend_role role);
pend_color pend_look_background(const pend_look *look);
/* What a format without alpha shows. */
pend_color pend_look_opaque_background(const pend_look *look);
pend_color pend_look_body_color(const pend_look *look, size_t body);

#endif
