/* Within the stage: turning a cloth and its solids into a relief. */
#ifndef PEND_STAGE_MODELLER_H
#define PEND_STAGE_MODELLER_H

#include "stage/frame.h"

typedef struct pend_modeller {
    pend_frame *frame;
    pend_relief *relief;
    pend_vector center;
    double radius;  /* m; the relief's unit */
    double spacing; /* m that vertices should be apart */
} pend_modeller;

/* Gives its vertices, for the caller to fill but for `seen`; or NULL without memory. */
pend_relief_vertex *pend_modeller_add(const pend_modeller *modeller, pend_patch patch);
pend_triple pend_modeller_place(const pend_modeller *modeller, pend_vector at);

void pend_model_cloth(const pend_modeller *modeller);                          /* model_cloth.c */
void pend_model_solid(const pend_modeller *modeller, const pend_shape *shape); /* model_solids.c */
void pend_draw_lattice(pend_frame *frame);                                     /* draw_lattice.c */

#endif
