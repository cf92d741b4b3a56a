#include "render/scene.h"

#include "base/maths.h"
#include "base/threads.h"
#include "preset/preset.h"
#include "preset/reference.h"
#include "preset/writer.h"
#include "systems/systems.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double usual_steps = 1e8, usual_body_steps = 1e9;

static pend_status use_seed(pend_binder *binder, void *value)
{
    binder->seed = (uint64_t) * (const int64_t *)value;
    return PEND_OK;
}

/* Keys are read in this order, so the seed comes before anything that may be random. */
static const pend_field settings_fields[] = {
    PEND_FIELD(pend_settings, version, pend_integer_kind, .initial = "1", .min = 1,
               .max = PEND_FORMAT_VERSION, .doc = "The version of the preset format."),
    PEND_FIELD(pend_settings, title, pend_text_kind, .initial = "\"\"",
               .doc = "Stored in MP4 and PNG files, and not drawn."),
    PEND_FIELD(pend_settings, extends, pend_text_kind, .initial = "\"\"", .is_transient = true,
               .doc = "A file or built-in to start from; maps merge, and lists replace."),
    PEND_FIELD(pend_settings, seed, pend_integer_kind, .initial = "1", .max = 0x1p63,
               .check = use_seed, .doc = "Decides every {random: [LOW, HIGH]}."),
    PEND_FIELD(pend_settings, constants, pend_constants_kind, .initial = "{}",
               .doc = "Named numbers for formulas; each may use those above it."),
    PEND_QUANTITY(pend_settings, duration, pend_time, .initial = "10 s", .max = PEND_HUGE,
                  .doc = "Simulated time."),
    PEND_QUANTITY(pend_settings, speed, pend_number, .initial = "1", .min = PEND_TINY,
                  .max = PEND_HUGE, .doc = "Simulated seconds per second of film."),
    PEND_FIELD(pend_settings, max_steps, pend_integer_kind, .initial = "auto", .min = 1,
               .max = 1e18,
               .doc = "A run that would take more steps stops early; auto is 1e8, or 1e9 over the "
                      "number of bodies if that is less."),
    PEND_FIELD(pend_settings, system, pend_variant_kind, .variants = pend_system_variants,
               .doc = "What moves."),
    PEND_FIELD(pend_settings, copies, pend_feature_kind, .members = pend_copies_fields,
               .initial = "false", .doc = "Runs the system many times, with some numbers changed."),
    PEND_FIELD(pend_settings, map, pend_feature_kind, .members = pend_map_fields,
               .initial = "false",
               .doc = "Runs it once for each pixel, and paints a measure of each run."),
    PEND_FIELD(pend_settings, look, pend_group_kind, .members = pend_look_fields,
               .doc = "How it is drawn. Sizes are pixels of a picture whose shorter side is 1080."),
    PEND_FIELD(pend_settings, camera, pend_group_kind, .members = pend_camera_fields,
               .doc = "Where it is seen from."),
    PEND_FIELD(pend_settings, output, pend_group_kind, .members = pend_output_fields,
               .doc = "The files."),
    {0},
};

static const pend_field root = {
    .kind = &pend_group_kind, .size = sizeof(pend_settings), .members = settings_fields};

/* A cloth shows its folds only from the side, so a camera that nobody has placed goes there. */
static void place_camera(pend_camera *camera, const pend_origins *origins)
{
    if (!PEND_IS_AUTO(camera->center) || !PEND_IS_AUTO(camera->height) ||
        PEND_WAS_GIVEN(origins, camera->azimuth) || PEND_WAS_GIVEN(origins, camera->elevation) ||
        PEND_WAS_GIVEN(origins, camera->projection))
        return;
    camera->azimuth = 28 * PEND_DEGREE;
    camera->elevation = 18 * PEND_DEGREE;
    camera->projection = PEND_PERSPECTIVE;
}

/* A proof in pixels keeps the proportions of the print that the preset is for. */
static void settle_output(pend_settings *settings, const pend_origins *origins,
                          const pend_preset *preset)
{
    pend_output *output = &settings->output;
    for (size_t i = preset->layers.count; i-- > 0;) {
        const pend_entry *group = pend_node_find(preset->layers.items[i], "output"),
                         *entry = group ? pend_node_find(group->value, "size") : NULL;
        pend_size size;
        if (!entry || !pend_size_parse(entry->value, &size) || size.height == 0) continue;
        if (output->size.height == 0)
            output->size.height = pend_max(round(output->size.width * size.height / size.width), 1);
        if (size.is_on_paper && !output->size.is_on_paper && PEND_IS_AUTO(output->paper))
            output->paper = size;
    }
    if (output->size.height == 0)
        output->size.height = pend_max(round(output->size.width * 9 / 16), 1);
    if (output->margin.value > 0 && !PEND_WAS_GIVEN(origins, settings->camera.margin))
        settings->camera.margin = 0.01;
    if (output->plotter.is_on && PEND_IS_AUTO(settings->look.theme) &&
        PEND_IS_AUTO(settings->look.background))
        settings->look.theme = PEND_LIGHT_THEME;
}

static pend_status fit_destination(pend_binder *binder, pend_settings *settings)
{
    pend_output *output = &settings->output;
    const pend_destination *place = &pend_destinations[output->destination];
    const bool has_size = PEND_WAS_GIVEN(binder->origins, output->size);
    if (has_size && place->has_fixed_size &&
        (output->size.width != place->width || output->size.height != place->height))
        pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, output->size),
                     "%s takes %dx%d, so that is the size", place->name, place->width,
                     place->height);
    if (place->width > 0 && (!has_size || place->has_fixed_size))
        output->size = (pend_size){place->width, place->height, false};
    const pend_loop loop = pend_loop_guess(&output->loop, settings->duration, settings->speed);
    const double room = loop.mode == PEND_LOOP_BOUNCE
                            ? place->most_seconds / 2
                            : place->most_seconds - (loop.mode == PEND_LOOP_HOLD ? loop.seam : 0);
    if (place->most_seconds == 0 || settings->duration <= room * settings->speed) return PEND_OK;
    if (room <= 0)
        return PEND_REFUSE_VALUE(binder, output->loop.time,
                                 "%s takes at most %g s, which the hold alone fills", place->name,
                                 place->most_seconds);
    pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, settings->duration),
                 "%s takes at most %g s of film, so duration becomes %.6g s", place->name,
                 place->most_seconds, room * settings->speed);
    settings->duration = room * settings->speed;
    return PEND_OK;
}

static pend_status make_batch(pend_scene *scene, pend_binder *binder)
{
    pend_settings *settings = &scene->settings;
    const pend_system_type *type = (const pend_system_type *)settings->system.variant;
    pend_batch *batch = &scene->batch;
    *batch =
        (pend_batch){{type, settings->system.settings, type->describe(settings->system.settings),
                      settings->duration, settings->max_steps},
                     &root,
                     scene->tree,
                     scene->preset->forces,
                     (uint64_t)settings->seed,
                     .count = 1};
    if (PEND_IS_AUTO(settings->max_steps))
        batch->first.max_steps = (int64_t)pend_min(
            usual_steps, usual_body_steps / (double)batch->first.facts.body_count);
    if (settings->copies.is_on && settings->map.is_on)
        return PEND_REFUSE_VALUE(binder, settings->map,
                                 "a preset can have copies or a map, but not both");
    if (settings->copies.is_on) PEND_TRY(pend_copies_check(binder, &settings->copies, batch));
    if (settings->map.is_on &&
        (settings->look.exposure.is_on || settings->look.axes.is_on || settings->look.grid.is_on ||
         !PEND_IS_AUTO(settings->camera.height)))
        pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, settings->map),
                     "a map has no camera, and of look takes only its colours");
    if (settings->map.is_on) PEND_TRY(pend_map_check(binder, &settings->map, batch));
    return batch->sweep_count > 0 ? pend_batch_check(batch, &scene->first, binder->error) : PEND_OK;
}

/* With `slots`, it is one copy alone. */
static pend_status bind(pend_scene *scene, const pend_context *context, pend_slot *slots,
                        pend_error *error)
{
    const pend_preset *preset = scene->preset;
    pend_binder binder = {&scene->arena, context, &scene->origins,
                          error,         &root,   .forces = preset->forces,
                          .slots = slots};
    pend_settings *settings = &scene->settings;
    scene->tree =
        pend_merge_layers(&scene->arena, &root, preset->layers.items, preset->layers.count);
    if (!scene->tree) return PEND_NO_MEMORY(error);
    PEND_TRY(pend_bind_root(&binder, scene->tree, settings));
    if (binder.forces.function)
        return PEND_REFUSE_VALUE(&binder, settings->system,
                                 "a system of this type takes no forces from a function");
    settings->copies.is_on &= !slots;
    PEND_TRY(fit_destination(&binder, settings));
    PEND_TRY(make_batch(scene, &binder));
    const pend_system *system = &scene->batch.first;
    if (system->facts.sheet) place_camera(&settings->camera, &scene->origins);
    settle_output(settings, &scene->origins, preset);
    PEND_TRY(pend_look_settle(&binder, &settings->look, system,
                              pend_copies_overlaid(&settings->copies, &scene->batch)));
    PEND_TRY(pend_look_check(&binder, &settings->look, system->facts.body_count));
    PEND_TRY(pend_camera_check(&binder, &settings->camera, system->facts.body_count));
    return pend_output_check(&binder, &settings->output);
}

static pend_status create(pend_preset *preset, const pend_options *options, pend_slot *slots,
                          pend_scene **scene, pend_error *error)
{
    *scene = NULL;
    pend_context context;
    PEND_TRY(pend_context_init(&context, options, error));
    pend_scene *made = calloc(1, sizeof *made);
    if (!made) return PEND_NO_MEMORY(error);
    made->preset = preset;
    preset->owners++;
    const fenv_t mode = pend_float_mode_enter();
    const pend_status status = bind(made, &context, slots, error);
    pend_float_mode_leave(&mode);
    if (status == PEND_OK)
        *scene = made;
    else
        pend_scene_destroy(made);
    return status;
}

pend_status pend_scene_create(pend_preset *preset, const pend_options *options, pend_scene **scene,
                              pend_error *error)
{
    return create(preset, options, NULL, scene, error);
}

pend_status pend_scene_derive(const pend_scene *scene, const char *const (*overrides)[2],
                              size_t count, pend_scene **derived, pend_error *error)
{
    pend_preset *preset = NULL;
    pend_status status = pend_preset_over(scene->preset, scene->tree, &preset, error);
    for (size_t i = 0; i < count && status == PEND_OK; i++)
        status = pend_preset_set(preset, overrides[i][0], overrides[i][1], NULL, error);
    if (status == PEND_OK) status = create(preset, NULL, NULL, derived, error);
    pend_preset_destroy(preset);
    return status;
}

void pend_settings_write(const pend_settings *settings, const pend_origins *origins,
                         bool has_comments, pend_text *text)
{
    pend_writer writer = {.text = text, .origins = origins, .has_comments = has_comments};
    pend_write_value(&writer, &root, settings);
    pend_text_add(text, "\n");
}

static pend_status write_scene(const pend_scene *scene, bool has_comments, char **yaml,
                               pend_error *error)
{
    pend_text text = {0};
    const fenv_t mode = pend_float_mode_enter();
    pend_settings_write(&scene->settings, &scene->origins, has_comments, &text);
    pend_float_mode_leave(&mode);
    return pend_text_take(&text, yaml, error);
}

pend_status pend_scene_show_copy(const pend_scene *scene, int64_t number, char **yaml,
                                 pend_error *error)
{
    const int64_t count = scene->settings.copies.is_on ? scene->batch.count : 0;
    if (count == 0) return PEND_REFUSE(error, "--copy needs a preset with copies");
    if (number < 1 || number > count)
        return PEND_REFUSE(error, "there is no copy %" PRId64 "; they count from 1 to %" PRId64,
                           number, count);
    pend_slot slots[PEND_MAX_SWEEPS];
    const fenv_t mode = pend_float_mode_enter();
    pend_batch_fill_slots(&scene->batch, number - 1, slots);
    pend_float_mode_leave(&mode);
    pend_preset *preset = NULL;
    pend_scene *lone = NULL;
    pend_status status = pend_preset_over(scene->preset, scene->batch.tree, &preset, error);
    if (status == PEND_OK) status = create(preset, NULL, slots, &lone, error);
    if (status == PEND_OK) status = write_scene(lone, false, yaml, error);
    pend_scene_destroy(lone);
    pend_preset_destroy(preset);
    return status;
}

pend_status pend_scene_show(const pend_scene *scene, char **yaml, pend_error *error)
{
    return write_scene(scene, false, yaml, error);
}

pend_status pend_scene_save_new(const pend_scene *scene, const char *path, pend_error *error)
{
    struct stat earlier;
    if (stat(path, &earlier) == 0 && S_ISREG(earlier.st_mode))
        return PEND_REFUSE(error, "'%.400s' already exists; choose another name, or remove it",
                           path);
    char *yaml = NULL;
    PEND_TRY(write_scene(scene, true, &yaml, error));
    pend_file file = {0};
    int64_t size = 0;
    pend_status status = pend_file_open(&file, path, error);
    if (status == PEND_OK)
        status = pend_write_all(file.descriptor, yaml, strlen(yaml), path, error);
    if (status == PEND_OK) status = pend_file_finish(&file, &size, error);
    if (status == PEND_OK) status = pend_file_publish(&file, error);
    pend_file_close(&file);
    free(yaml);
    return status;
}

double pend_scene_duration(const pend_scene *scene)
{
    return scene->settings.duration;
}

const char *pend_scene_file(const pend_scene *scene, size_t index)
{
    const pend_preset *preset = scene->preset;
    if (index < preset->files.count) return preset->files.items[index];
    const pend_image *image = &scene->settings.look.cloth.image;
    return index == preset->files.count && !PEND_IS_AUTO(*image) ? image->path : NULL;
}

size_t pend_scene_body_count(const pend_scene *scene)
{
    return scene->batch.first.facts.body_count;
}

void pend_scene_destroy(pend_scene *scene)
{
    if (!scene) return;
    pend_copy_release(&scene->first);
    pend_origins_release(&scene->origins);
    pend_arena_release(&scene->arena);
    pend_preset_destroy(scene->preset);
    free(scene);
}

pend_status pend_keys_explain(const char *key, char **text, pend_error *error)
{
    pend_text explanation = {0};
    const pend_status status = pend_reference_explain(&root, key, &explanation, error);
    if (status == PEND_OK) return pend_text_take(&explanation, text, error);
    pend_text_release(&explanation);
    return status;
}

pend_status pend_keys_tabulate(char **markdown, pend_error *error)
{
    pend_text page = {0};
    pend_reference_tabulate(&root, &page);
    return pend_text_take(&page, markdown, error);
}
