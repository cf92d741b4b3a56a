/* A preset is layers of YAML: what it extends, its own text, then its overrides. */
#ifndef PEND_PRESET_PRESET_H
#define PEND_PRESET_PRESET_H

#include "preset/binder.h"

#include <stdatomic.h>

enum { PEND_FORMAT_VERSION = 1 };

struct pend_preset {
    atomic_int owners; /* the caller, and each scene, whose messages quote the text */
    pend_arena arena;
    const char *name; /* for output files: no folder and no extension */
    PEND_ARRAY(const pend_node *) layers;
    pend_force_source forces;
};

#endif
