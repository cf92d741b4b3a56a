/* Writes bound values back as YAML that reads to the same bits. */
#ifndef PEND_PRESET_WRITER_H
#define PEND_PRESET_WRITER_H

#include "preset/binder.h"

struct pend_writer {
    pend_text *text;
    const pend_origins *origins;
    bool has_comments;
    bool is_inline; /* within {...} or [...] */
    int32_t indent;
    bool hides_folders;         /* paths are written as bare file names */
    const char *const *omitted; /* keys of the next group; ends with NULL; or NULL */
};

void pend_write_value(pend_writer *writer, const pend_field *field, const void *value);

/* A group's keys: a line each, or {key: value} when inline. `type` is a variant's name, or NULL. */
void pend_write_members(pend_writer *writer, const pend_field *group, const char *type,
                        const void *value);

void pend_write_path(pend_writer *writer, const char *path);
/* As it was written, on one line. */
void pend_write_node(pend_writer *writer, const pend_node *node);

/* Starts a line at the current indent. */
void pend_write_line(pend_writer *writer);

/* A comment line for each key of a group. */
void pend_write_legend(pend_writer *writer, const pend_field *group);

#endif
