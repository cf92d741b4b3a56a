/* A preset is refused with a cause, or shows as one that shows the same. */
#include "fuzz.h"

static char *show(const char *text, size_t length, pend_error *error)
{
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    char *shown = NULL;
    pend_status status = pend_preset_parse("p.yaml", text, length, &preset, error);
    if (status == PEND_OK) status = pend_scene_create(preset, NULL, &scene, error);
    if (status == PEND_OK) status = pend_scene_show(scene, &shown, error);
    require(status == PEND_OK || (status == PEND_INVALID && error->text[0]),
            "a bad preset is invalid, for a cause", error->text);
    pend_scene_destroy(scene);
    pend_preset_destroy(preset);
    return shown;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    pend_error error = {0};
    char *first = show((const char *)bytes, length, &error);
    if (!first) return 0;
    char *second = show(first, strlen(first), &error);
    require(second != NULL, "what is shown is valid", error.text);
    require(second && strcmp(first, second) == 0, "it shows the same again", first);
    pend_string_destroy(first);
    pend_string_destroy(second);
    return 0;
}
