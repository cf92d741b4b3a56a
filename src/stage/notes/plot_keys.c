/* The keys of an entry of `plots`. */
#include "stage/notes/notes.h"

static const char *const log_names[] = {"none", "x", "y", "both"};
static const char *const reduce_names[] = {"amplitude", "max", "min", "mean", "last"};
static const pend_field gauge_entry = {.kind = &pend_gauge_kind, .size = sizeof(pend_gauge)};
static const pend_field name_entry = {.kind = &pend_words_kind, .size = sizeof(pend_words)};
static const pend_field bound_entry = {.kind = &pend_quantity_kind,
                                       .size = sizeof(double),
                                       .dimension = &pend_number,
                                       .min = -PEND_HUGE,
                                       .max = PEND_HUGE};

#define RANGE(member) \
    PEND_FIELD(pend_plot_note, member, pend_list_kind, .members = &bound_entry, .initial = "auto", \
               .min = 2, .max = 2, \
               .doc = \
                   "The axis's ends, as bare numbers in its own unit; auto holds the whole run.")

static const pend_field plot_fields[] = {
    PEND_FIELD(pend_plot_note, y, pend_list_kind, .members = &gauge_entry, .min = 1,
               .max = PEND_MAX_CURVES, .doc = "A curve for each."),
    PEND_FIELD(pend_plot_note, x, pend_gauge_kind, .initial = "t",
               .doc = "With `varied`, the plot gathers all copies."),
    PEND_WORDS(pend_plot_note, title, "Above the plot."),
    PEND_FIELD(pend_plot_note, x_label, pend_words_kind, .initial = "auto",
               .doc = "auto is the symbol and the unit."),
    PEND_FIELD(pend_plot_note, y_label, pend_words_kind, .initial = "auto", .doc = "Likewise."),
    PEND_FIELD(pend_plot_note, labels, pend_list_kind, .members = &name_entry, .initial = "auto",
               .min = 1, .max = PEND_MAX_CURVES,
               .doc = "The legend: a name for each curve, or for each copy."),
    RANGE(x_range),
    RANGE(y_range),
    PEND_CHOICE(pend_plot_note, log, log_names, .initial = "none",
                .doc = "The axes that are logarithmic."),
    PEND_FIELD(pend_plot_note, wrap, pend_flag_kind, .initial = "auto",
               .doc = "Keeps angles within 180 deg; auto does unless x is the time."),
    PEND_FIELD(pend_plot_note, section, pend_gauge_kind, .initial = "auto",
               .doc = "Makes a Poincare section: a dot wherever this rises through 0."),
    PEND_QUANTITY(pend_plot_note, every, pend_time, .initial = "auto", .min = PEND_TINY,
                  .max = PEND_HUGE, .doc = "Makes a dot at each multiple of this time."),
    PEND_QUANTITY(pend_plot_note, from, pend_time, .initial = "0", .max = PEND_HUGE,
                  .doc = "Leaves out the motion before this time."),
    PEND_CHOICE(pend_plot_note, reduce, reduce_names, .initial = "auto",
                .doc = "What a plot that gathers copies shows of each so far; auto is amplitude."),
    PEND_FIELD(pend_plot_note, show, pend_flag_kind, .initial = "true",
               .doc = "For the timeline; a hidden plot keeps its room."),
    {0},
};

const pend_field pend_plot_entry = {
    .kind = &pend_shorthand_kind, .size = sizeof(pend_plot_note), .members = plot_fields};

bool pend_plot_gathers(const pend_plot_note *plot)
{
    return pend_gauge_uses(&plot->x, "varied");
}

bool pend_plot_is_by_copy(const pend_plot_note *plot)
{
    return plot->y.count == 1 && !pend_plot_gathers(plot);
}

bool pend_plot_compares(const pend_plot_note *plot)
{
    bool compares = pend_gauge_compares(&plot->x);
    for (int64_t i = 0; i < plot->y.count; i++) compares |= pend_gauge_compares(&plot->y.items[i]);
    return compares;
}

bool pend_plot_has_dots(const pend_plot_note *plot)
{
    return !PEND_IS_AUTO(plot->section) || !PEND_IS_AUTO(plot->every);
}

static pend_status check_gauge(pend_binder *binder, const pend_gauge *gauge,
                               const pend_batch *batch)
{
    if (pend_gauge_compares(gauge) && batch->count < 2)
        return PEND_REFUSE_VALUE(binder, *gauge, "'%.80s' needs at least two copies",
                                 gauge->formula.text);
    return pend_gauge_check(binder, gauge, &batch->first);
}

pend_status pend_plot_check(pend_binder *binder, const pend_plot_note *plot,
                            const pend_batch *batch)
{
    PEND_TRY(check_gauge(binder, &plot->x, batch));
    for (int64_t i = 0; i < plot->y.count; i++)
        PEND_TRY(check_gauge(binder, &plot->y.items[i], batch));
    if (!PEND_IS_AUTO(plot->section)) PEND_TRY(check_gauge(binder, &plot->section, batch));
    if (!PEND_IS_AUTO(plot->section) && !PEND_IS_AUTO(plot->every))
        return PEND_REFUSE_VALUE(binder, plot->every,
                                 "a plot takes section or every, but not both");
    if (batch->first.duration / plot->every * (double)batch->count > 2e6)
        return PEND_REFUSE_VALUE(binder, plot->every, "this makes over two million dots");
    if (!PEND_IS_AUTO(plot->reduce) && (!pend_plot_gathers(plot) || pend_plot_has_dots(plot)))
        return PEND_REFUSE_VALUE(binder, plot->reduce,
                                 "reduce goes with `x: varied`, and without section or every");
    if (pend_plot_gathers(plot) && batch->count > 5000)
        return PEND_REFUSE_VALUE(binder, plot->x, "a plot gathers at most 5000 copies");
    if (plot->from > batch->first.duration)
        pend_warn_at(binder->context, PEND_PLACE_OF(binder->origins, plot->from),
                     "the plot starts after the run's end, so it stays empty");
    for (int32_t axis = 0; axis < 2; axis++) {
        const double *ends = (axis ? plot->y_range.count : plot->x_range.count) > 0
                                 ? (axis ? plot->y_range.items : plot->x_range.items)
                                 : NULL;
        if (ends && (ends[0] >= ends[1] || (plot->log & PEND_LOG_X << axis && ends[0] <= 0)))
            return PEND_REFUSE_VALUE(binder, ends[0],
                                     "a range must rise, and on a log axis start above 0");
    }
    return PEND_OK;
}
