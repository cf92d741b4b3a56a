/* What all the outputs of a render share: a stage for each panel of each shot. */
#ifndef PEND_RENDER_PRODUCTION_H
#define PEND_RENDER_PRODUCTION_H

#include "render/archive.h"
#include "render/pipeline.h"

typedef struct pend_panel {
    size_t shot, number; /* the latter within the former */
    pend_batch batch;    /* these two are its scene's, as a loop needs them */
    pend_camera camera;
    pend_stage stage;
} pend_panel;

/* Starts zeroed, but for what comes before `panels`. */
typedef struct pend_production {
    const pend_scene *scene;
    pend_context context;
    pend_sharing sharing; /* of the first output, as is the next */
    pend_archive archive;
    pend_loop loop;
    pend_panel *panels;
    size_t panel_count;
    pend_tally tally;
} pend_production;

/* As far as the settings tell. */
pend_loop pend_production_guess_loop(const pend_scene *scene);
/* Also sets them anew, for another loop. */
pend_status pend_production_set_stages(pend_production *self, pend_error *error);
pend_status pend_production_find_loop(pend_production *self, pend_error *error);
void pend_production_release(pend_production *self);

#endif
