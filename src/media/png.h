#ifndef PEND_MEDIA_PNG_H
#define PEND_MEDIA_PNG_H

#include "media/sink.h"

enum { PEND_PNG_BYTES_PER_PIXEL = 12 };

/* A `number` of 0 or more tags the picture as that frame of a sequence. */
pend_status pend_png_write(const pend_clip *clip, pend_desk *desk, const pend_picture *picture,
                           int64_t number, int descriptor, int64_t *size, pend_error *error);

/* png_rows.c. `chunks` follow the header. */
pend_status pend_png_write_rows(const pend_clip *clip, const pend_rows *rows,
                                const pend_text *chunks, int descriptor, int64_t *size,
                                pend_error *error);

/* Whether a file in a folder is one that pend_png_write tagged with this number. */
bool pend_png_is_frame(int folder, const char *name, int64_t number);

/* The chunks of the recipe and the title. */
void pend_png_add_texts(pend_text *chunks, const pend_clip *clip);

#endif
