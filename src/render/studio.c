#include "render/studio.h"

pend_status pend_studio_paint(pend_studio *studio, const pend_framing *framing,
                              const pend_reel *reel, int64_t frame, const pend_picture **picture,
                              pend_error *error)
{
    if (!studio->canvas)
        PEND_TRY(pend_canvas_create(framing->view.width, framing->view.height, framing->background,
                                    &studio->canvas, error));
    pend_picture *painted = pend_canvas_picture(studio->canvas);
    const bool is_blurred = reel->schedule.samples > 1;
    for (int64_t sample = 0; sample < reel->schedule.samples; sample++) {
        PEND_TRY(pend_frame_compose(&studio->frame, framing, reel, frame, sample, error));
        PEND_TRY(pend_canvas_paint(studio->canvas, &studio->frame.drawing, error));
        if (is_blurred && !pend_blend_add(&studio->blend, painted)) return PEND_NO_MEMORY(error);
    }
    if (is_blurred) pend_blend_resolve(&studio->blend, painted);
    *picture = painted;
    return PEND_OK;
}

void pend_studio_release(pend_studio *studio)
{
    pend_frame_release(&studio->frame);
    pend_canvas_destroy(studio->canvas);
    pend_blend_release(&studio->blend);
    pend_desk_release(&studio->desk);
    studio->canvas = NULL;
}
