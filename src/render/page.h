/* Makes an SVG or a PDF. */
#ifndef PEND_RENDER_PAGE_H
#define PEND_RENDER_PAGE_H

#include "render/plan.h"
#include "render/studio.h"

/* `travel` is set for a plot. */
pend_status pend_page_make(const pend_scene *scene, const pend_target *target,
                           const pend_shoot *shoot, pend_sink *sink, pend_pen_travel *travel,
                           pend_error *error);

#endif
