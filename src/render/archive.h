/* Carries what a survey found from one machine to others. The same calls, in the same order, write
 * it and read it. */
#ifndef PEND_RENDER_ARCHIVE_H
#define PEND_RENDER_ARCHIVE_H

#include "media/part.h"
#include "stage/stage.h"

/* It may read, write, do both, or, when zeroed, neither. */
typedef struct pend_archive {
    const pend_part *source;
    pend_part_writer *writer;
    int64_t last; /* its records count down from -1 */
} pend_archive;

pend_status pend_archive_bytes(pend_archive *self, void *bytes, size_t size, pend_error *error);
#define PEND_ARCHIVE(self, value, error) pend_archive_bytes(self, &(value), sizeof(value), error)

/* Of a stage that is surveyed, or only initialised. */
pend_status pend_archive_stage(pend_archive *self, pend_stage *stage, pend_error *error);

#endif
