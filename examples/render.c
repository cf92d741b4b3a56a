/* Renders a built-in with one key changed, and shows the progress.
 *     cc render.c $(pkg-config --cflags --libs pendulate) && ./a.out swing.gif */
#include <pendulate.h>
#include <stdio.h>

static bool show_progress(void *user, pend_phase phase, int64_t done, int64_t total)
{
    (void)user;
    if (phase == PEND_RENDERING)
        (void)fprintf(stderr, "\r%3.0f%%", 100.0 * (double)done / (double)total);
    return true; /* false would cancel */
}

int main(int count, char **words)
{
    const char *path = count > 1 ? words[1] : "swing.gif";
    const pend_options options = {.struct_size = sizeof options, .on_progress = show_progress};
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    pend_error error;
    pend_status status = pend_preset_open("double-pendulum", &preset, &error);
    if (status == PEND_OK) status = pend_preset_set(preset, "output.size", "320x320", NULL, &error);
    if (status == PEND_OK) status = pend_scene_create(preset, &options, &scene, &error);
    if (status == PEND_OK) status = pend_render(scene, &path, 1, &options, NULL, &error);
    (void)fprintf(stderr, "\r%s\n", status == PEND_OK ? "done" : error.text);
    pend_scene_destroy(scene);
    pend_preset_destroy(preset);
    return (int)status;
}
