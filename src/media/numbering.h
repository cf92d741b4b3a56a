/* File names with a frame number in them, such as frames/%04d.png. */
#ifndef PEND_MEDIA_NUMBERING_H
#define PEND_MEDIA_NUMBERING_H

#include "base/file.h"

typedef struct pend_numbering {
    bool is_present;
    const char *prefix, *suffix; /* within the path's last part */
    int32_t prefix_length, digits;
} pend_numbering;

/* A % in a folder, or one that starts no %d or %04d, or a word as in 50%damped, is ordinary. */
pend_status pend_numbering_parse(const char *path, pend_numbering *numbering, pend_error *error);
void pend_numbering_name(const pend_numbering *numbering, int64_t number, char name[NAME_MAX + 1]);
/* The number that gives this name, or -1. */
int64_t pend_numbering_match(const pend_numbering *numbering, const char *name);

#endif
