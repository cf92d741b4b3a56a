/* What one thread needs to make the pictures of one output. */
#ifndef PEND_RENDER_STUDIO_H
#define PEND_RENDER_STUDIO_H

#include "media/sink.h"
#include "paint/blend.h"
#include "paint/canvas.h"
#include "stage/frame.h"

/* Starts zeroed. */
typedef struct pend_studio {
    pend_frame frame;
    pend_canvas *canvas;
    pend_blend blend;
    pend_desk desk;
} pend_studio;

/* The picture lasts until the next one. */
pend_status pend_studio_paint(pend_studio *studio, const pend_framing *framing,
                              const pend_reel *reel, int64_t frame, const pend_picture **picture,
                              pend_error *error);
void pend_studio_release(pend_studio *studio);

#endif
