/* What the painters of marks share. Marks go from the front to the back, onto clear pixels. */
#ifndef PEND_PAINT_BRUSH_H
#define PEND_PAINT_BRUSH_H

#include "shapes/drawing.h"
#include "shapes/picture.h"

#include <cairo.h>

typedef struct pend_brush {
    cairo_t *cairo;
    pend_picture *picture;
    PEND_ARRAY(pend_ribbon_point) strand; /* scratch */
    void *layout;                         /* Pango's, once there is text */
} pend_brush;

/* Cuts a segment to within `reach` of the picture, since Cairo's coordinates wrap round. False if
 * nothing is left, or if it is not finite. */
bool pend_brush_clip(const pend_brush *brush, double reach, pend_point *from, pend_point *to);

/* Marks and clears the tiles within `radius` of a clipped segment, before it is drawn. */
void pend_brush_claim(const pend_brush *brush, pend_point from, pend_point to, double radius);

void pend_brush_color(const pend_brush *brush, pend_color color);

void pend_paint_disc(pend_brush *brush, const pend_mark *mark);
void pend_paint_line(pend_brush *brush, const pend_mark *mark);
void pend_paint_glow(pend_brush *brush, const pend_mark *mark);
void pend_paint_specks(pend_brush *brush, const pend_mark *mark, const pend_ribbon_point *points);
/* False if no font has the letters. */
bool pend_paint_label(pend_brush *brush, const pend_mark *mark, const char *letters);
void pend_brush_release_text(pend_brush *brush);
/* False without memory. */
bool pend_paint_ribbon(pend_brush *brush, const pend_mark *mark, const pend_ribbon_point *points);

#endif
