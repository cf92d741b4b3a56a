#include "render/recipe.h"

#include "preset/preset.h"
#include "preset/recipe.h"
#include "stage/fit.h"
#include "stage/lens.h"

/* So that a later release may choose other defaults. */
static void resolve_exposure(const pend_stage *stage, pend_color stops[PEND_PALETTE_STOPS],
                             pend_exposure_look *look)
{
    const pend_trails *exposed = &stage->exposed;
    if (PEND_IS_AUTO(look->width))
        look->width =
            (pend_extent){pend_exposure_width(stage->look, (pend_resolution){1, 1, 1}), 0};
    look->bloom = pend_look_bloom(stage->look);
    look->medium = exposed->is_ink ? PEND_INK : PEND_LIGHT;
    look->weight = exposed->is_by_length ? PEND_WEIGHT_BY_LENGTH : PEND_WEIGHT_BY_TIME;
    if (!PEND_IS_AUTO(look->coloring.color)) return;
    if (exposed->ramp.is_used)
        look->coloring.palette =
            pend_ramp_palette(stage->look, &look->coloring, exposed->ramp.color_by, stops);
    look->coloring.color_by = (int32_t)exposed->ramp.color_by - PEND_BY_BODY;
}

void pend_recipe_write(const pend_scene *scene, const pend_target *target,
                       const pend_framing *framing, pend_text *text)
{
    /* Forces from the caller's code cannot be written down. */
    if (!scene->settings.output.recipe || scene->batch.forces.function) return;
    pend_settings settings = scene->settings;
    pend_output *output = &settings.output;
    /* Margins and notes take another share of another sheet, so there the camera has to fit anew.
     */
    const bool is_alone = settings.shots.count + settings.panels.count == 0;
    if (is_alone && !settings.map.is_on && output->margin.value == 0 && !framing->is_boxed &&
        scene->timeline.cues.count == 1)
        settings.camera = pend_camera_resolve(framing->stage, &framing->view);
    settings.camera.orbit = scene->settings.camera.orbit; /* a loop changes these */
    settings.camera.azimuth = scene->settings.camera.azimuth;
    settings.narration.is_on = target->clip.narration != NULL;
    if (target->is_poster) output->at = target->time;
    output->poster.is_on = false;
    pend_color stops[PEND_PALETTE_STOPS];
    if (is_alone && settings.look.exposure.is_on && !output->plotter.is_on)
        resolve_exposure(framing->stage, stops, &settings.look.exposure);
    output->paper = pend_output_paper(output);
    /* A frame is the same file whether it came with the whole film or with a part. */
    if (target->format->is_numbered || !target->format->is_film) {
        PEND_SET_AUTO(output->from);
        PEND_SET_AUTO(output->to);
        PEND_SET_AUTO(output->frames);
    }
    if (target->format->is_film) PEND_SET_AUTO(output->at);
    int32_t format = pend_output_format_number(target->format->extension);
    output->formats.count = 1;
    output->formats.items = &format;
    pend_text_add(text, PEND_RECIPE_MARK);
    pend_settings_write(&settings, &scene->origins, (pend_writer){text, .hides_folders = true});
    pend_text_add(text, "\n" PEND_RECIPE_END);
}
