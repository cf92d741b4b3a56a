/* SATURATE for small shapes. Pixman has only its general path for that operator, which spends more
 * on setting up each row than on a thin line's pixels. So Cairo draws the coverage alone. */
#include "paint/brush.h"

#include <string.h>

enum { SIDE = 128 };

cairo_t *pend_brush_begin_stencil(pend_brush *brush, pend_area area)
{
    if (brush->medium != PEND_ON_PIXELS || area.right - area.left > SIDE ||
        area.bottom - area.top > SIDE)
        return NULL;
    if (!brush->stencil) {
        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, SIDE, SIDE);
        brush->stencil = cairo_create(surface);
        cairo_surface_destroy(surface);
        cairo_set_tolerance(brush->stencil, cairo_get_tolerance(brush->cairo));
        cairo_set_line_join(brush->stencil, cairo_get_line_join(brush->cairo));
    }
    if (cairo_status(brush->stencil) != CAIRO_STATUS_SUCCESS) return NULL;
    cairo_set_matrix(brush->stencil, &(cairo_matrix_t){1, 0, 0, 1, -area.left, -area.top});
    return brush->stencil;
}

/* `weight` is an opacity, up to 255 squared. */
static uint32_t saturate(uint32_t pixel, uint32_t color, uint32_t weight)
{
    const uint32_t room = (255 - (pixel >> 24)) * 255;
    weight = weight < room ? weight : room;
    color |= 0xFF000000U;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        pixel += ((color >> shift & 0xFF) * weight + 255 * 255 / 2) / (255 * 255) << shift;
    return pixel;
}

void pend_brush_saturate(const pend_brush *brush, pend_area area, uint32_t color)
{
    cairo_surface_t *stencil = cairo_get_target(brush->stencil);
    cairo_surface_flush(stencil);
    cairo_surface_flush(cairo_get_target(brush->cairo));
    uint8_t *row = cairo_image_surface_get_data(stencil);
    for (int32_t y = area.top; y < area.bottom; y++, row += SIDE) {
        for (int32_t x = area.left; x < area.right; x++) {
            const uint32_t cover = row[x - area.left];
            if (cover == 0 || !pend_brush_reaches(brush, x, y)) continue;
            uint32_t *pixel = pend_brush_pixel(brush, x, y);
            *pixel = saturate(*pixel, color, cover * (color >> 24));
        }
        memset(row, 0, (size_t)(area.right - area.left));
    }
    cairo_surface_mark_dirty(cairo_get_target(brush->cairo));
    cairo_surface_mark_dirty(stencil);
}
