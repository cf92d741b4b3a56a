/* The file that holds one machine's share of a render: numbered records, each with a checksum. */
#ifndef PEND_MEDIA_PART_H
#define PEND_MEDIA_PART_H

#include "base/file.h"
#include "base/memory.h"

#include <pthread.h>

typedef struct pend_part_head {
    int64_t number, count; /* the former from 1, or 0 for a survey alone */
    uint64_t identity;     /* of the preset */
    uint64_t build;        /* of the program and its encoders */
    char kind[8];          /* of the output */
} pend_part_head;

/* Starts zeroed. */
typedef struct pend_part_writer {
    pend_file file;
    pthread_mutex_t lock;
    int64_t records;
} pend_part_writer;

uint64_t pend_part_build(void);

/* Whether a file is there that does not start like a part. */
bool pend_part_would_replace_other(const char *path);

pend_status pend_part_begin(pend_part_writer *self, const char *path, const pend_part_head *head,
                            const char *preset, pend_error *error);
/* From any thread, in any order. `packs` is for bytes that are not compressed yet. */
pend_status pend_part_add(pend_part_writer *self, int64_t index, const void *bytes, size_t size,
                          bool packs, pend_error *error);
/* Publishes it. */
pend_status pend_part_end(pend_part_writer *self, int64_t *size, pend_error *error);
void pend_part_writer_release(pend_part_writer *self);

typedef struct pend_record {
    int64_t index;
    uint64_t size, stored; /* if they differ, it is deflated */
    const uint8_t *bytes;
} pend_record;

/* Starts zeroed. */
typedef struct pend_part {
    char *path, *preset;
    pend_part_head head;
    void *map;
    size_t size;
    PEND_ARRAY(pend_record) records; /* by index */
} pend_part;

/* Checks every byte. It is to be released even if this fails. */
pend_status pend_part_open(pend_part *self, const char *path, pend_error *error);
/* Refuses the part unless it has that record. */
pend_status pend_part_find(const pend_part *self, int64_t index, const pend_record **record,
                           pend_error *error);
/* Likewise, and the record has to be of that size. */
pend_status pend_part_read(const pend_part *self, int64_t index, void *bytes, size_t size,
                           pend_error *error);
pend_status pend_part_refuse(const pend_part *self, pend_error *error);
void pend_part_release(pend_part *self);

/* How a render is shared out. Zeroed, it is not. */
typedef struct pend_sharing {
    int64_t number, count;    /* the former is 0 for a survey, and for a join */
    pend_part_writer *writer; /* of this share; or NULL */
    const pend_part *parts;   /* all of them, for a join; or NULL */
} pend_sharing;

/* Where the share of part `number` + 1 starts, among so many things. */
static inline int64_t pend_share_start(int64_t total, int64_t number, int64_t count)
{
    return (total * number + count - 1) / count;
}

#endif
