/* Fits the scene's output settings to each file's format. */
#ifndef PEND_RENDER_PLAN_H
#define PEND_RENDER_PLAN_H

#include "render/scene.h"
#include "stage/framing.h"
#include "stage/reel.h"

typedef struct pend_target {
    const pend_file_format *format;
    pend_clip clip;
    pend_easel easel;
    bool is_in_rows, is_plot;
    double page_margin;               /* mm */
    pend_schedule schedule, previews; /* the latter may be empty */
    int32_t threads;                  /* as many as the memory has room for */
} pend_target;

/* Starts zeroed. */
typedef struct pend_plan {
    PEND_ARRAY(pend_target) targets;
    pend_arena arena;
} pend_plan;

/* Without paths, it takes those of `output.formats`. */
pend_status pend_plan_make(pend_plan *plan, const pend_scene *scene, const char *const *paths,
                           size_t path_count, const pend_context *context, pend_error *error);
/* Tells more once the folders exist. */
pend_status pend_plan_check_names(const pend_plan *plan, pend_error *error);
void pend_plan_release(pend_plan *plan);

#endif
