/* A plot at one moment. */
#include "base/maths.h"
#include "stage/notes/layout.h"

static const double curve_width = 0.1, head_radius = 0.17; /* ems */
static const double least_step = 2.5;                      /* px, between the points of a curve */

typedef struct plotter {
    const pend_plot_layout *layout;
    const pend_plot_note *plot;
    const pend_plotted *plotted;
    const pend_stage *stage;
    const pend_chalk *chalk;
    double time;
} plotter;

static double share_of(const pend_plot_axis *axis, double own_value)
{
    const double share = (own_value - axis->range.least) / (axis->range.most - axis->range.least);
    return isnan(share) ? share : pend_clamp(share, -100, 100);
}

static pend_point place_of(const plotter *p, const pend_datum *datum)
{
    const pend_plot_axis *axes = p->layout->axes;
    const pend_box inner = p->layout->inner;
    return (pend_point){inner.left + share_of(&axes[0], pend_axis_value(&axes[0], datum->x)) *
                                         pend_box_width(inner),
                        inner.bottom - share_of(&axes[1], pend_axis_value(&axes[1], datum->y)) *
                                           pend_box_height(inner),
                        0};
}

/* Overlaid copies have the colours of their bodies. */
static pend_stroke stroke_for(const plotter *p, size_t number)
{
    const pend_series *series = &p->plotted->series[number];
    const bool is_by_copy = pend_plot_is_by_copy(p->plot) && p->plotted->copies > 1;
    const bool has_ramp =
        is_by_copy && (p->stage->copy_ramp.is_used || p->plotted->copies > PEND_ACCENTS);
    const size_t style = is_by_copy ? number : series->curve;
    return (pend_stroke){
        p->chalk, curve_width * p->chalk->size,
        has_ramp ? pend_ramp_at(&p->stage->copy_ramp, pend_stage_copy_share(p->stage, series->copy))
                 : p->chalk->accents[style % PEND_ACCENTS],
        .pattern = is_by_copy && (p->plotted->copies > PEND_ACCENTS || pend_plot_compares(p->plot))
                       ? 0
                       : style};
}

static size_t count_until(const pend_series *series, double time)
{
    size_t low = 0, high = series->data.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (series->data.items[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Needs a datum at or before the time. */
static pend_datum datum_at(const pend_series *series, size_t count, double time)
{
    const pend_datum *a = &series->data.items[count - 1], *b = a + (count < series->data.count);
    const double share = b->time > a->time ? (time - a->time) / (b->time - a->time) : 0;
    return (pend_datum){time, a->x + share * (b->x - a->x), a->y + share * (b->y - a->y)};
}

static bool wraps_between(const plotter *p, const pend_datum *a, const pend_datum *b)
{
    const pend_plot_axis *axes = p->layout->axes;
    return (axes[0].is_wrapped && round(a->x / (2 * PEND_PI)) != round(b->x / (2 * PEND_PI))) ||
           (axes[1].is_wrapped && round(a->y / (2 * PEND_PI)) != round(b->y / (2 * PEND_PI)));
}

static void draw_curve(const plotter *p, size_t number)
{
    const pend_series *series = &p->plotted->series[number];
    const size_t count = count_until(series, p->time);
    if (count == 0) return;
    pend_stroke stroke = stroke_for(p, number);
    const pend_datum now = datum_at(series, count, p->time);
    for (size_t i = 0; i <= count; i++) {
        const pend_datum *datum = i < count ? &series->data.items[i] : &now,
                         *next = i + 1 < count ? datum + 1 : &now;
        const pend_point at = place_of(p, datum);
        const bool breaks = wraps_between(p, datum, next);
        if (!stroke.is_down || breaks || i == count ||
            !(fabs(at.x - stroke.last.x) + fabs(at.y - stroke.last.y) < least_step))
            pend_stroke_to(&stroke, at);
        if (breaks) pend_stroke_end(&stroke);
    }
    pend_stroke_end(&stroke);
    pend_chalk_disc(p->chalk, place_of(p, &now), head_radius * p->chalk->size, stroke.color);
}

static void draw_dots(const plotter *p, size_t number, double total)
{
    const pend_series *series = &p->plotted->series[number];
    pend_drawing *drawing = p->chalk->drawing;
    const pend_mark mark = {PEND_SPECKS, .first = drawing->points.count};
    const double width = p->chalk->size * pend_clamp(2.4 / pend_cbrt(total), 0.07, 0.3);
    const pend_color color = stroke_for(p, number).color;
    for (size_t i = 0, count = count_until(series, p->time); i < count; i++)
        pend_drawing_add_point(drawing, place_of(p, &series->data.items[i]), width, color);
    pend_drawing_close(drawing, mark);
}

static void draw_gathered(const plotter *p, size_t curve)
{
    pend_stroke stroke = stroke_for(p, curve);
    for (size_t pass = 0; pass < (p->plotted->copies <= 40 ? 2U : 1U); pass++) {
        for (size_t i = curve; i < p->plotted->count; i += (size_t)p->plot->y.count) {
            const size_t count = count_until(&p->plotted->series[i], p->time);
            if (count == 0) continue;
            const pend_datum now = datum_at(&p->plotted->series[i], count, p->time);
            if (pass == 0)
                pend_stroke_to(&stroke, place_of(p, &now));
            else
                pend_chalk_disc(p->chalk, place_of(p, &now), 0.75 * head_radius * p->chalk->size,
                                stroke.color);
        }
        pend_stroke_end(&stroke);
    }
}

static void draw_axes(const plotter *p)
{
    const pend_chalk *chalk = p->chalk;
    const pend_box inner = p->layout->inner;
    const double em = chalk->size;
    for (size_t k = 0; k < 2; k++) {
        const pend_plot_axis *axis = &p->layout->axes[k];
        for (size_t i = 0; i < axis->count; i++) {
            const double share = share_of(axis, axis->ticks[i]),
                         x = inner.left + share * pend_box_width(inner),
                         y = inner.bottom - share * pend_box_height(inner), half = 0.02 * em;
            const pend_color color = pend_color_faded(
                chalk->color, axis->ticks[i] == 0 && !axis->is_logarithmic ? 0.42 : 0.15);
            pend_chalk_box(chalk,
                           k ? (pend_box){inner.left, y - half, inner.right, y + half}
                             : (pend_box){x - half, inner.top, x + half, inner.bottom},
                           color);
            pend_chalk_write(chalk,
                             k ? (pend_point){.x = inner.left - 0.25 * em, .y = y}
                               : (pend_point){.x = x, .y = inner.bottom + 0.25 * em},
                             k ? (pend_point){.x = -1} : (pend_point){.y = 1}, PEND_TICK_TEXT,
                             chalk->color, axis->numbers[i]);
        }
    }
    pend_chalk_line(chalk, (pend_point){.x = inner.left, .y = inner.top},
                    (pend_point){.x = inner.left, .y = inner.bottom}, 0.055 * em, chalk->color);
    pend_chalk_line(chalk, (pend_point){.x = inner.left, .y = inner.bottom},
                    (pend_point){.x = inner.right, .y = inner.bottom}, 0.055 * em, chalk->color);
}

static void draw_words(const plotter *p)
{
    const pend_plot_layout *layout = p->layout;
    const pend_chalk *chalk = p->chalk;
    const pend_box box = layout->box;
    const double em = chalk->size;
    pend_chalk_paragraph(
        chalk,
        (pend_point){.x = (box.left + box.right) / 2,
                     .y = (box.top + layout->label_at.y - 0.65 * PEND_AXIS_TEXT * em) / 2},
        pend_box_width(box), PEND_AXIS_TEXT, true, p->plot->title.text);
    pend_chalk_write(chalk, layout->label_at, (pend_point){.x = 1}, PEND_AXIS_TEXT, chalk->color,
                     layout->axes[1].label);
    pend_chalk_write(
        chalk, (pend_point){.x = (layout->inner.left + layout->inner.right) / 2, .y = box.bottom},
        (pend_point){.y = -1}, PEND_AXIS_TEXT, chalk->color, layout->axes[0].label);
    for (size_t i = 0; i < layout->legend_count; i++) {
        const pend_point at = layout->legend_at[i], right = {.x = 1};
        pend_stroke stroke = stroke_for(p, i);
        pend_stroke_to(&stroke, at);
        pend_stroke_to(&stroke, pend_point_moved(at, right, 1.2 * em));
        pend_stroke_end(&stroke);
        pend_chalk_write(chalk, pend_point_moved(at, right, 1.45 * em), right, PEND_AXIS_TEXT,
                         chalk->color, layout->legends[i]);
    }
}

void pend_plot_draw(const pend_plot_layout *layout, const pend_stage *stage, size_t index,
                    const pend_chalk *chalk, double time)
{
    const plotter p = {
        layout, &stage->notes->plots.items[index], &stage->chronicle.plots[index], stage, chalk,
        time};
    if (!p.plot->show) return;
    draw_axes(&p);
    draw_words(&p);
    const size_t first = chalk->drawing->marks.count;
    double total = 1;
    for (size_t i = 0; i < p.plotted->count; i++) total += (double)p.plotted->series[i].data.count;
    for (size_t i = 0; i < p.plotted->count; i++) {
        if (pend_plot_has_dots(p.plot))
            draw_dots(&p, i, total);
        else if (!pend_plot_gathers(p.plot))
            draw_curve(&p, i);
        else if (i < (size_t)p.plot->y.count)
            draw_gathered(&p, i);
    }
    const double spare = head_radius * chalk->size;
    pend_drawing_cut(chalk->drawing, first,
                     (pend_box){layout->inner.left - spare, layout->inner.top - spare,
                                layout->inner.right + spare, layout->inner.bottom + spare});
}
