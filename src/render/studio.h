/* What one thread needs to make the pictures of one output. */
#ifndef PEND_RENDER_STUDIO_H
#define PEND_RENDER_STUDIO_H

#include "media/sink.h"
#include "paint/blend.h"
#include "paint/canvas.h"
#include "stage/backdrop.h"
#include "stage/notes/layout.h"

/* A run of one shot's frames, which all those threads share. */
typedef struct pend_shoot {
    const pend_spread *spread;
    pend_take takes[PEND_MAX_PANELS];
    int64_t begin, end;      /* the frames that all those hold */
    int64_t offset;          /* of its first frame, within the output */
    pend_backdrop *backdrop; /* or NULL */
    bool is_in_rows;         /* the sink reads each picture a few rows at a time */
    bool is_dithered;
    const struct pend_shoot *lead; /* what its last frames dissolve into; or NULL */
} pend_shoot;

/* Starts zeroed. */
typedef struct pend_studio {
    const pend_shoot *shoot;
    const pend_context *context;
    pend_frame frame;
    pend_canvas *canvas;
    pend_picture *marks; /* NULL if the frame has none */
    pend_blend blend;
    pend_picture whole; /* the marks on their backdrop */
    pend_rows rows;
    pend_deep_pixel *strip;
    pend_desk desk;
    struct pend_studio *under; /* for the lead, or for the look that a cue eases out of */
    double dissolved, veiled;  /* this frame's shares of that, and of the background */
} pend_studio;

/* On any thread, in any order. */
pend_status pend_studio_paint(pend_studio *studio, const pend_shoot *shoot, int64_t frame,
                              pend_error *error);
/* Next; with a backdrop, for one frame after another. The picture lasts until the next one. */
pend_status pend_studio_finish(pend_studio *studio, const pend_context *context, int64_t frame,
                               const pend_picture **picture, pend_error *error);
void pend_studio_release(pend_studio *studio);

#endif
