/* Text, as outlines: they keep their shape and sub-pixel place while a camera moves. */
#include "paint/brush.h"

#include <math.h>
#include <pango/pangocairo.h>

static const char font[] = "DejaVu Sans 100px";
static const double font_size = 100; /* px */

static PangoLayout *create_layout(void)
{
    /* The default font map would outlive its thread. */
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *description = pango_font_description_from_string(font);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    g_object_unref(fonts);
    return layout;
}

bool pend_paint_label(pend_brush *brush, const pend_mark *mark, const char *letters)
{
    if (!brush->layout) brush->layout = create_layout();
    pango_layout_set_text(brush->layout, letters, (int)mark->count);
    if (pango_layout_get_unknown_glyphs_count(brush->layout) > 0) return false;
    int width = 0, height = 0;
    pango_layout_get_pixel_size(brush->layout, &width, &height);
    const double scale = mark->radius / font_size;
    const pend_point half = {.x = width * scale / 2, .y = height * scale / 2};
    pend_point center = {.x = mark->from.x + mark->to.x * half.x,
                         .y = mark->from.y + mark->to.y * half.y},
               same = center;
    if (!(scale > 1e-4) || !pend_brush_clip(brush, half.x + half.y, &center, &same)) return true;
    pend_brush_claim(brush, center, center, half.x + half.y);
    cairo_t *cairo = brush->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, center.x - half.x, center.y - half.y);
    cairo_scale(cairo, scale, scale);
    pango_cairo_layout_path(cairo, brush->layout);
    cairo_restore(cairo);
    pend_brush_color(brush, mark->color);
    pend_brush_use_layer(brush);
    cairo_fill(cairo);
    return true;
}

void pend_brush_release_text(pend_brush *brush)
{
    if (brush->layout) g_object_unref(brush->layout);
    brush->layout = NULL;
}
