/* A preset, checked. Nothing changes it afterwards. */
#ifndef PEND_RENDER_SCENE_H
#define PEND_RENDER_SCENE_H

#include "preset/binder.h"
#include "render/output.h"
#include "stage/stage.h"

typedef struct pend_settings {
    int64_t version;
    const char *title, *extends;
    int64_t seed;
    pend_constants constants;
    double duration, speed;
    int64_t max_steps;
    pend_chosen system;
    pend_copies copies;
    pend_map map;
    pend_look look;
    pend_camera camera;
    pend_output output;
} pend_settings;

struct pend_scene {
    pend_settings settings;
    pend_batch batch;
    pend_copy first;       /* holds the settings of the batch's first copy */
    const pend_node *tree; /* the preset's layers, merged */
    pend_preset *preset;   /* holds the text that messages quote */
    pend_origins origins;
    pend_arena arena;
};

/* The scene with some keys set to other values, without its notices. `scene` must outlive it. */
pend_status pend_scene_derive(const pend_scene *scene, const char *const (*overrides)[2],
                              size_t count, pend_scene **derived, pend_error *error);

void pend_settings_write(const pend_settings *settings, const pend_origins *origins,
                         bool has_comments, pend_text *text);

#define PEND_REFUSE_SETTING(scene, error, value, ...) \
    PEND_REFUSE_AT(error, PEND_PLACE_OF(&(scene)->origins, value), __VA_ARGS__)

#endif
