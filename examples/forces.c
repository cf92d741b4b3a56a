/* Moves a body by a force from C, and prints where it is after a second: cos 2.
 *     cc forces.c $(pkg-config --cflags --libs pendulate) && ./a.out */
#include <pendulate.h>
#include <stdio.h>
#include <string.h>

static bool pull_home(void *user, double time, size_t count, const double *positions,
                      const double *velocities, double *forces)
{
    (void)time;
    (void)velocities;
    const double *stiffness = user;
    for (size_t i = 0; i < 3 * count; i++) forces[i] -= *stiffness * positions[i];
    return true;
}

int main(void)
{
    static const char text[] =
        "system: {type: particles, gravity: 0, bodies: [{position: [1, 0]}]}";
    double stiffness = 4, position[3];
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    pend_sampler *sampler = NULL;
    pend_error error;
    pend_status status = pend_preset_parse("spring", text, strlen(text), &preset, &error);
    if (status == PEND_OK) pend_preset_set_forces(preset, pull_home, &stiffness);
    if (status == PEND_OK) status = pend_scene_create(preset, NULL, &scene, &error);
    if (status == PEND_OK) status = pend_sampler_create(scene, NULL, &sampler, &error);
    if (status == PEND_OK) status = pend_sampler_read(sampler, 1, 1, position, NULL, &error);
    if (status == PEND_OK)
        (void)printf("%.9f\n", position[0]);
    else
        (void)fprintf(stderr, "%s\n", error.text);
    pend_sampler_destroy(sampler);
    pend_scene_destroy(scene);
    pend_preset_destroy(preset);
    return (int)status;
}
