#include "support.h"

static const char *describe(const pend_error *error)
{
    return format("%s: %s\n%s", error->place, error->text, error->excerpt);
}

static void require(pend_status status, const pend_error *error)
{
    if (status != PEND_OK) FAIL("%s", describe(error));
}

static void release_scene(void *scene)
{
    pend_scene_destroy(scene);
}

static pend_status finish(pend_status status, pend_preset *preset, pend_scene **scene,
                          pend_error *error)
{
    if (status == PEND_OK) status = pend_scene_create(preset, NULL, scene, error);
    pend_preset_destroy(preset);
    release_later(release_scene, *scene);
    return status;
}

static pend_status parse(const char *yaml, pend_scene **scene, pend_error *error)
{
    pend_preset *preset = NULL;
    const pend_status status = pend_preset_parse("p.yaml", yaml, strlen(yaml), &preset, error);
    return finish(status, preset, scene, error);
}

pend_scene *scene_from(const char *yaml)
{
    pend_scene *scene = NULL;
    pend_error error;
    require(parse(yaml, &scene, &error), &error);
    return scene;
}

pend_scene *scene_named(const char *name)
{
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    pend_error error;
    const pend_status status = pend_preset_open(name, &preset, &error);
    require(finish(status, preset, &scene, &error), &error);
    return scene;
}

const char *shown(const pend_scene *scene)
{
    char *yaml = NULL;
    pend_error error;
    require(pend_scene_show(scene, &yaml, &error), &error);
    const char *copy = format("%s", yaml);
    pend_string_destroy(yaml);
    return copy;
}

const char *refusal(const char *yaml)
{
    pend_scene *scene = NULL;
    pend_error error;
    if (parse(yaml, &scene, &error) != PEND_INVALID) FAIL("not refused:\n%.800s", yaml);
    return describe(&error);
}

static pend_vector read_body(const pend_scene *scene, size_t body, double time, bool is_velocity)
{
    pend_sampler *sampler = NULL;
    pend_error error;
    double both[2][3];
    require(pend_sampler_create(scene, NULL, &sampler, &error), &error);
    const pend_status status = pend_sampler_read(sampler, time, body, both[0], both[1], &error);
    pend_sampler_destroy(sampler);
    require(status, &error);
    return (pend_vector){both[is_velocity][0], both[is_velocity][1], both[is_velocity][2]};
}

pend_vector position_at(const pend_scene *scene, size_t body, double time)
{
    return read_body(scene, body, time, false);
}

pend_vector velocity_at(const pend_scene *scene, size_t body, double time)
{
    return read_body(scene, body, time, true);
}
