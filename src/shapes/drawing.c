#include "shapes/drawing.h"

#include <stdlib.h>

void pend_drawing_clear(pend_drawing *drawing)
{
    drawing->marks.count = drawing->points.count = drawing->letters.count = 0;
    drawing->failed = false;
}

void pend_drawing_add(pend_drawing *drawing, pend_mark mark)
{
    drawing->failed |= !PEND_PUSH(&drawing->marks, mark);
}

void pend_drawing_add_point(pend_drawing *drawing, pend_point at, double width, pend_color color)
{
    drawing->failed |=
        !PEND_PUSH(&drawing->points, (pend_ribbon_point){at, (float)width, pend_color_pack(color)});
}

void pend_drawing_close(pend_drawing *drawing, pend_mark mark)
{
    mark.count = drawing->points.count - mark.first;
    if (mark.count > 0) pend_drawing_add(drawing, mark);
}

void pend_drawing_add_label(pend_drawing *drawing, pend_mark mark, const char *text)
{
    mark.kind = PEND_LABEL;
    mark.first = drawing->letters.count;
    for (mark.count = 0; text[mark.count]; mark.count++)
        drawing->failed |= !PEND_PUSH(&drawing->letters, text[mark.count]);
    pend_drawing_add(drawing, mark);
}

void pend_drawing_release(pend_drawing *drawing)
{
    free(drawing->marks.items);
    free(drawing->points.items);
    free(drawing->letters.items);
    free(drawing->relief.vertices.items);
    free(drawing->relief.patches.items);
    *drawing = (pend_drawing){0};
}
