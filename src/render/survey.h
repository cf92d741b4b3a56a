/* The first pass of a render. */
#ifndef PEND_RENDER_SURVEY_H
#define PEND_RENDER_SURVEY_H

#include "render/scene.h"
#include "stage/take.h"

/* Runs the watched copies. Of a lone run, the takes record their first windows on the way. */
pend_status pend_survey_run(pend_stage *stage, const pend_context *context, pend_take *const *takes,
                            size_t take_count, pend_ledger *ledger, pend_error *error);

#endif
