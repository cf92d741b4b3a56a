#ifndef PEND_RENDER_RENDER_H
#define PEND_RENDER_RENDER_H

#include "render/production.h"

/* pend_render, for a production that has only its scene, its sharing and its archive. */
pend_status pend_render_production(pend_production production, const char *const *paths,
                                   size_t path_count, const pend_options *options,
                                   pend_report **report, pend_error *error);

#endif
