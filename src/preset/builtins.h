/* The files of presets/, which the build compiles in. */
#ifndef PEND_PRESET_BUILTINS_H
#define PEND_PRESET_BUILTINS_H

#include <stddef.h>

typedef struct pend_builtin {
    const char *name;
    const unsigned char *text; /* ends with NUL; its first line is a comment that sums it up */
} pend_builtin;

/* Generated, and sorted by name. */
extern const pend_builtin pend_builtins[];
extern const size_t pend_builtins_length;

const pend_builtin *pend_builtin_find(const char *name);

#endif
