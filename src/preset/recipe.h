/* Finds the preset within a PNG, GIF, MP4 or SVG that Pendulate rendered. */
#ifndef PEND_PRESET_RECIPE_H
#define PEND_PRESET_RECIPE_H

#include "base/text.h"

/* A recipe's first line. */
#define PEND_RECIPE_END "# End of the recipe\n"
#define PEND_RECIPE_MARK "# Pendulate recipe"

/* By its first bytes. */
bool pend_is_rendered(const char *bytes, size_t length);
/* False if it holds none, or only a part of one. */
bool pend_recipe_find(const char *bytes, size_t length, pend_text *recipe);

#endif
