/* What a pen plotter draws: lines alone, in mm from the page's top left. */
#ifndef PEND_SHAPES_PLOT_H
#define PEND_SHAPES_PLOT_H

#include "base/color.h"
#include "base/memory.h"

enum { PEND_MOST_PENS = 32 };

typedef struct pend_plot_point {
    double x, y;
    bool starts_path;
} pend_plot_point;

typedef struct pend_plot_layer {
    pend_color color;
    PEND_ARRAY(pend_plot_point) points;
} pend_plot_layer;

/* Starts zeroed. */
typedef struct pend_plot {
    size_t pen_count;
    double pen_width;
    pend_plot_layer layers[PEND_MOST_PENS];
} pend_plot;

/* In mm. */
typedef struct pend_pen_travel {
    double down, up;
    int64_t paths;
} pend_pen_travel;

/* From `first` on, drops the points that lie within a distance of the line that is left. */
void pend_plot_simplify(pend_plot_layer *layer, size_t first, double tolerance);
pend_pen_travel pend_plot_travel(const pend_plot *plot);
void pend_plot_release(pend_plot *plot);

#endif
