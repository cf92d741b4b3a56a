#include "render/scene.h"

#include "base/maths.h"
#include "base/threads.h"
#include "preset/preset.h"
#include "preset/reference.h"
#include "preset/writer.h"
#include "systems/systems.h"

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

static pend_status bind(pend_scene *scene, const pend_context *context, pend_error *error)
{
    pend_binder binder = {.arena = &scene->arena,
                          .context = context,
                          .origins = &scene->origins,
                          .error = error,
                          .root = &root,
                          .forces = scene->preset->forces};
    pend_settings *settings = &scene->settings;
    PEND_TRY(pend_bind_layers(&binder, scene->preset->layers.items, scene->preset->layers.count,
                              settings));
    if (binder.forces.function)
        return PEND_REFUSE_VALUE(&binder, settings->system,
                                 "a system of this type takes no forces from a function");
    const pend_system_type *type = (const pend_system_type *)settings->system.variant;
    scene->system =
        (pend_system){type, settings->system.settings, type->describe(settings->system.settings),
                      settings->duration, settings->max_steps};
    if (PEND_IS_AUTO(settings->max_steps))
        scene->system.max_steps = (int64_t)pend_min(
            usual_steps, usual_body_steps / (double)scene->system.facts.body_count);
    if (scene->system.facts.sheet) place_camera(&settings->camera, &scene->origins);
    PEND_TRY(pend_look_check(&binder, &settings->look, scene->system.facts.body_count));
    PEND_TRY(pend_camera_check(&binder, &settings->camera, scene->system.facts.body_count));
    return pend_output_check(&binder, &settings->output);
}

pend_status pend_scene_create(pend_preset *preset, const pend_options *options, pend_scene **scene,
                              pend_error *error)
{
    *scene = NULL;
    pend_context context;
    PEND_TRY(pend_context_init(&context, options, error));
    pend_scene *made = calloc(1, sizeof *made);
    if (!made) return PEND_NO_MEMORY(error);
    made->preset = preset;
    preset->owners++;
    const fenv_t mode = pend_float_mode_enter();
    const pend_status status = bind(made, &context, error);
    pend_float_mode_leave(&mode);
    if (status == PEND_OK)
        *scene = made;
    else
        pend_scene_destroy(made);
    return status;
}

static pend_status write_scene(const pend_scene *scene, bool has_comments, char **yaml,
                               pend_error *error)
{
    pend_text text = {0};
    pend_writer writer = {.text = &text, .origins = &scene->origins, .has_comments = has_comments};
    const fenv_t mode = pend_float_mode_enter();
    pend_write_value(&writer, &root, &scene->settings);
    pend_float_mode_leave(&mode);
    pend_text_add(&text, "\n");
    return pend_text_take(&text, yaml, error);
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

size_t pend_scene_body_count(const pend_scene *scene)
{
    return scene->system.facts.body_count;
}

void pend_scene_destroy(pend_scene *scene)
{
    if (!scene) return;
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
