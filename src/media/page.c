#include "media/page.h"

#include <string.h>

enum { MAX_SIDE = 1000000 }; /* px; within Cairo's coordinates */

/* XML has no way to write most control characters. */
static void add_escaped(pend_text *text, const char *string)
{
    for (; *string; string++) {
        const char *entity = *string == '&'   ? "&amp;"
                             : *string == '<' ? "&lt;"
                             : *string == '>' ? "&gt;"
                                              : NULL;
        if (entity) pend_text_add(text, entity);
        if (!entity && ((uint8_t)*string >= ' ' || *string == '\n'))
            pend_text_add_bytes(text, string, 1);
    }
}

/* `unit` is the drawing's, in mm. */
static void open_svg(pend_text *text, const pend_clip *clip, double unit)
{
    pend_text_add_format(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
        "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" width=\"%.10gmm\" "
        "height=\"%.10gmm\" viewBox=\"0 0 %.10g %.10g\" version=\"1.1\">\n",
        clip->page[0], clip->page[1], clip->page[0] / unit, clip->page[1] / unit);
    const char *const parts[][2] = {{"metadata", clip->recipe}, {"title", clip->title}};
    for (size_t i = 0; i < PEND_COUNT(parts); i++) {
        if (!parts[i][1][0]) continue;
        pend_text_add_format(text, "<%s>", parts[i][0]);
        add_escaped(text, parts[i][1]);
        pend_text_add_format(text, "</%s>\n", parts[i][0]);
    }
}

static pend_status write_text(const pend_sink *sink, const pend_text *text, size_t from,
                              pend_error *error)
{
    if (text->failed) return PEND_NO_MEMORY(error);
    return pend_write_all(sink->file.descriptor, text->bytes + from, text->length - from,
                          sink->clip->path, error);
}

/* Cairo's own opening gives way to one in mm. It cannot write a blend mode, so a style finds the
 * lines that add by their square ends. */
static pend_status write_svg(pend_sink *sink, const pend_text *page, bool has_added_lines,
                             pend_error *error)
{
    const char *bytes = pend_text_string(page), *opening = strstr(bytes, "<svg"),
               *body = opening ? strchr(opening, '>') : NULL;
    if (!body)
        return PEND_FAIL(error, "cannot write '%.400s': Cairo made no SVG", sink->clip->path);
    pend_text head = {0};
    open_svg(&head, sink->clip, 25.4 / 72);
    if (has_added_lines)
        pend_text_add(&head, "<style>[style*=\"linecap:butt\"], [stroke-linecap=\"butt\"] "
                             "{mix-blend-mode: screen}</style>");
    const pend_status status = write_text(sink, &head, 0, error);
    pend_text_release(&head);
    return status == PEND_OK ? write_text(sink, page, (size_t)(body + 1 - bytes), error) : status;
}

static pend_status write_pdf(pend_sink *sink, const pend_text *page, bool has_added_lines,
                             pend_error *error)
{
    (void)has_added_lines;
    return write_text(sink, page, 0, error);
}

pend_status pend_plot_write(pend_sink *sink, const pend_plot *plot, pend_error *error)
{
    pend_text text = {0};
    open_svg(&text, sink->clip, 1);
    for (size_t pen = 0; pen < plot->pen_count; pen++) {
        const pend_plot_layer *layer = &plot->layers[pen];
        const uint32_t color = pend_color_pack(layer->color) & 0xFFFFFF;
        pend_text_add_format(&text,
                             "<g id=\"pen%zu\" inkscape:groupmode=\"layer\" inkscape:label=\"%zu "
                             "pen #%06x\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%.4g\" "
                             "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
                             pen + 1, pen + 1, color, color, plot->pen_width);
        for (size_t i = 0; i < layer->points.count; i++) {
            const pend_plot_point *point = &layer->points.items[i];
            pend_text_add_format(
                &text, "%s%.3f %.3f%s", point->starts_path ? "<path d=\"M" : " L", point->x,
                point->y, i + 1 == layer->points.count || point[1].starts_path ? "\"/>\n" : "");
        }
        pend_text_add(&text, "</g>\n");
    }
    pend_text_add(&text, "</svg>\n");
    const pend_status status = write_text(sink, &text, 0, error);
    pend_text_release(&text);
    return status;
}

const pend_file_format pend_svg = {.extension = "svg",
                                   .alpha = PEND_ALPHA_FULL,
                                   .max_side = MAX_SIDE,
                                   .sink_size = sizeof(pend_sink),
                                   .write_page = write_svg};
const pend_file_format pend_pdf = {.extension = "pdf",
                                   .alpha = PEND_ALPHA_FULL,
                                   .max_side = MAX_SIDE,
                                   .sink_size = sizeof(pend_sink),
                                   .write_page = write_pdf};
