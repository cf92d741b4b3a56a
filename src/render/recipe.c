#include "render/recipe.h"

#include "preset/preset.h"
#include "preset/recipe.h"
#include "stage/fit.h"

#include <string.h>

void pend_recipe_write(const pend_scene *scene, const pend_target *target,
                       const pend_framing *framing, pend_text *text)
{
    /* Forces from the caller's code cannot be written down. */
    if (!scene->settings.output.recipe || scene->batch.forces.function) return;
    pend_settings settings = scene->settings;
    pend_output *output = &settings.output;
    /* A margin in mm takes another share of another sheet, so there the camera has to fit anew. */
    if (!settings.map.is_on && output->margin.value == 0)
        settings.camera = pend_camera_resolve(framing->stage, &framing->view);
    if (!PEND_IS_AUTO(settings.look.cloth.image))
        settings.look.cloth.image.path = pend_path_name(settings.look.cloth.image.path);
    output->paper = pend_output_paper(output);
    /* A frame is the same file whether it came with the whole film or with a part. */
    if (target->format->is_numbered || !target->format->is_film) {
        memset(&output->from, 0xFF, sizeof output->from);
        memset(&output->to, 0xFF, sizeof output->to);
        memset(&output->frames, 0xFF, sizeof output->frames);
    }
    if (target->format->is_film) memset(&output->at, 0xFF, sizeof output->at);
    int32_t format = pend_output_format_number(target->format->extension);
    output->formats.count = 1;
    output->formats.items = &format;
    pend_text_add(text, PEND_RECIPE_MARK);
    pend_settings_write(&settings, &scene->origins, false, text);
}
