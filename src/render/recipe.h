/* The preset that a rendered file carries. */
#ifndef PEND_RENDER_RECIPE_H
#define PEND_RENDER_RECIPE_H

#include "render/plan.h"

/* Leaves the text empty if the file is to carry none. */
void pend_recipe_write(const pend_scene *scene, const pend_target *target,
                       const pend_framing *framing, pend_text *text);

#endif
