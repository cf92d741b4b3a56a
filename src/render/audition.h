/* Tries many seeds of a scene, and ranks them. */
#ifndef PEND_RENDER_AUDITION_H
#define PEND_RENDER_AUDITION_H

#include "render/scene.h"

typedef enum pend_verdict {
    PEND_FIT,
    PEND_DULL,
    PEND_ESCAPED,
    PEND_BROKEN,
    PEND_VERDICTS
} pend_verdict;

typedef struct pend_candidate {
    int64_t seed;
    double merit;
    pend_verdict verdict;
} pend_candidate;

/* From the scene's own seed on. The best come first. */
pend_status pend_audition(const pend_scene *scene, const pend_context *context,
                          pend_candidate *candidates, int64_t count, pend_error *error);

#endif
