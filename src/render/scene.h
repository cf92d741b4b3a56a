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
    pend_look look;
    pend_camera camera;
    pend_output output;
} pend_settings;

struct pend_scene {
    pend_settings settings;
    pend_system system;
    pend_preset *preset; /* holds the text that messages quote */
    pend_origins origins;
    pend_arena arena;
};

#define PEND_REFUSE_SETTING(scene, error, value, ...) \
    PEND_REFUSE_AT(error, PEND_PLACE_OF(&(scene)->origins, value), __VA_ARGS__)

#endif
