/* Text to a tree, through libyaml's events, with bounds on depth and on what aliases expand to. */
#ifndef PEND_PRESET_READER_H
#define PEND_PRESET_READER_H

#include "base/limits.h"
#include "preset/node.h"

/* Reads from byte `start` of the source's first line. Empty text gives a null scalar. */
pend_status pend_read_yaml(pend_arena *arena, const pend_source *source, size_t start,
                           const pend_node **root, pend_error *error);

#endif
