/* Paints a map's readings. It is not dithered, so a symmetric map stays exactly so. */
#include "base/maths.h"
#include "stage/backdrop.h"

#include <stdlib.h>
#include <string.h>

enum { RANGE_SIDE = 40, RUNS_AT_ONCE = 1 << 15 };
static const double unranged = 0.01; /* of the values at each end */
static const double darkest = 0.16;  /* of an attractor's colour, for the longest way there */

typedef struct painter {
    pend_backdrop backdrop;
    const pend_framing *framing;
    pend_chart chart;
    pend_ramp ramp;
    pend_reading *readings;
    pend_deep_pixel *strip; /* parts take strips in turn, since some regions cost more */
} painter;

static double on_scale(const pend_map *map, const pend_reading *reading)
{
    const double value = map->measure == PEND_ATTRACTOR ? reading->way : reading->value;
    return pend_map_is_logarithmic(map) ? pend_log(value) : value;
}

pend_status pend_map_meter(pend_framing *framing, const pend_context *context, pend_error *error)
{
    const pend_map *map = framing->stage->map;
    const pend_batch *batch = framing->stage->batch;
    pend_range *range = &framing->map_range;
    *range = (pend_range){-PEND_PI, PEND_PI};
    if (!PEND_IS_AUTO(map->range)) {
        const double *ends = map->range.items;
        *range = (pend_range){on_scale(map, &(pend_reading){ends[0], .way = ends[0]}),
                              on_scale(map, &(pend_reading){ends[1], .way = ends[1]})};
    }
    if (!PEND_IS_AUTO(map->range) || map->measure == PEND_FINAL_ANGLE) return PEND_OK;
    pend_chart coarse = {map, batch, RANGE_SIDE, .rows = RANGE_SIDE};
    double values[RANGE_SIDE * RANGE_SIDE];
    pend_reading *readings = calloc(PEND_COUNT(values), sizeof *readings);
    if (!readings) return PEND_NO_MEMORY(error);
    const pend_status status = pend_chart_read(&coarse, context, 0, RANGE_SIDE, readings, error);
    size_t count = 0;
    for (size_t i = 0; i < PEND_COUNT(values); i++) {
        values[count] = on_scale(map, &readings[i]);
        count += isfinite(values[count]) != 0;
    }
    free(readings);
    *range = pend_range_of_most(values, count, unranged);
    if (map->measure == PEND_FLIP_TIME)
        range->most = on_scale(map, &(pend_reading){.value = batch->first.duration});
    return status;
}

static pend_color attractor_color(const painter *self, size_t index)
{
    const pend_map *map = self->chart.map;
    const pend_stage *stage = self->framing->stage;
    if (PEND_IS_AUTO(map->palette))
        return PEND_IS_AUTO(map->attractors) ? stage->bodies[index].style.color
                                             : pend_look_body_color(stage->look, index);
    size_t rank = index;
    for (size_t i = 0; PEND_IS_AUTO(map->attractors) && stage->bodies[index].is_held && i < index;
         i++)
        rank -= !stage->bodies[i].is_held;
    return map->palette.items[rank % (size_t)map->palette.count];
}

static pend_color color_of(const painter *self, const pend_reading *reading)
{
    const pend_map *map = self->chart.map;
    const pend_color background = self->framing->easel.background;
    if (isnan(reading->value)) return PEND_IS_AUTO(map->never) ? background : map->never;
    const pend_range range = self->framing->map_range;
    double share = (on_scale(map, reading) - range.least) / (range.most - range.least);
    if (map->measure == PEND_FINAL_ANGLE && PEND_IS_AUTO(map->range)) share -= floor(share);
    share = pend_clamp(share, 0, 1);
    if (map->measure == PEND_ATTRACTOR)
        return pend_color_mix(attractor_color(self, (size_t)reading->value - 1),
                              pend_look_opaque_background(self->framing->stage->look),
                              (1 - darkest) * share * share * share);
    const double place = share * (PEND_RAMP_STEPS - 1);
    return pend_color_mix(self->ramp.colors[(size_t)place], self->ramp.colors[(size_t)ceil(place)],
                          place - floor(place));
}

/* Whole sums, whose order cannot matter. */
static pend_deep_pixel average(const painter *self, const pend_reading *corner)
{
    const int64_t samples = self->chart.map->samples;
    const pend_color under = self->framing->easel.background;
    int64_t sums[4] = {0};
    for (int64_t i = 0; i < samples * samples; i++) {
        const pend_reading *reading = &corner[i / samples * self->chart.columns + i % samples];
        const pend_color c = color_of(self, reading);
        const double shown = isnan(reading->value) && PEND_IS_AUTO(self->chart.map->never)
                                 ? 0
                                 : (1 - c.alpha) * under.alpha;
        const double levels[] = {c.red * c.alpha + under.red * shown,
                                 c.green * c.alpha + under.green * shown,
                                 c.blue * c.alpha + under.blue * shown, c.alpha + shown};
        for (size_t k = 0; k < 4; k++) sums[k] += (int64_t)(levels[k] * 65535 + 0.5);
    }
    pend_deep_pixel pixel;
    for (size_t k = 0; k < 4; k++)
        pixel.levels[k] = (uint16_t)((sums[k] + samples * samples / 2) / (samples * samples));
    return pixel;
}

/* Its margins are left to the caller. */
static pend_status paint_rows(pend_backdrop *backdrop, int32_t first, int32_t end,
                              pend_deep_pixel *pixels, pend_error *error)
{
    painter *self = (painter *)backdrop;
    const pend_easel *easel = &self->framing->easel;
    const int64_t samples = self->chart.map->samples, row_size = self->chart.columns * samples,
                  margin = easel->margin;
    const int64_t last = end < easel->height - margin ? end : easel->height - margin,
                  rows = RUNS_AT_ONCE / row_size + 1;
    for (int64_t top = first > margin ? first : margin; top < last; top += rows) {
        const int64_t bottom = top + rows < last ? top + rows : last;
        PEND_TRY(
            pend_context_progress(backdrop->context, PEND_RENDERING, top, easel->height, error));
        PEND_TRY(pend_chart_read(&self->chart, backdrop->context, (top - margin) * samples,
                                 (bottom - margin) * samples, self->readings, error));
        for (int64_t y = top; y < bottom; y++)
            for (int64_t x = 0; x < easel->width - 2 * margin; x++)
                pixels[(y - first) * easel->width + margin + x] =
                    average(self, &self->readings[(y - top) * row_size + x * samples]);
    }
    return PEND_OK;
}

static int32_t strip_end(const painter *self, int32_t strip)
{
    return (int32_t)pend_min((strip + 1) * PEND_STRIP_ROWS, self->framing->easel.height);
}

static size_t strip_bytes(const painter *self, int32_t strip)
{
    return (size_t)(strip_end(self, strip) - strip * PEND_STRIP_ROWS) *
           (size_t)self->framing->easel.width * sizeof *self->strip;
}

static pend_status share(pend_backdrop *backdrop, const pend_take *take, pend_error *error)
{
    (void)take;
    painter *self = (painter *)backdrop;
    const pend_sharing *sharing = &backdrop->sharing;
    for (int32_t strip = (int32_t)sharing->number - 1;
         strip * PEND_STRIP_ROWS < self->framing->easel.height; strip += (int32_t)sharing->count) {
        PEND_TRY(paint_rows(backdrop, strip * PEND_STRIP_ROWS, strip_end(self, strip), self->strip,
                            error));
        PEND_TRY(pend_part_add(sharing->writer, strip, self->strip, strip_bytes(self, strip), true,
                               error));
    }
    pend_chart_warn(&self->chart, backdrop->context);
    return PEND_OK;
}

static pend_status read_rows(pend_backdrop *backdrop, int32_t first, int32_t end,
                             pend_deep_pixel *pixels, pend_error *error)
{
    painter *self = (painter *)backdrop;
    const pend_sharing *sharing = &backdrop->sharing;
    const size_t width = (size_t)self->framing->easel.width;
    if (!sharing->parts) PEND_TRY(paint_rows(backdrop, first, end, pixels, error));
    for (int32_t y = first; sharing->parts && y < end; y++) {
        const int32_t strip = y / PEND_STRIP_ROWS;
        if (y == first || y % PEND_STRIP_ROWS == 0)
            PEND_TRY(pend_part_read(&sharing->parts[strip % sharing->count], strip, self->strip,
                                    strip_bytes(self, strip), error));
        memcpy(pixels + (size_t)(y - first) * width,
               self->strip + (size_t)(y % PEND_STRIP_ROWS) * width, width * sizeof *pixels);
    }
    if (end == self->framing->easel.height) pend_chart_warn(&self->chart, backdrop->context);
    return PEND_OK;
}

static void destroy(pend_backdrop *backdrop)
{
    free(((painter *)backdrop)->readings);
    free(((painter *)backdrop)->strip);
    free(backdrop);
}

pend_backdrop *pend_map_backdrop_create(const pend_framing *framing)
{
    static const char *const usual_palettes[] = {"dawn", "magma", "wheel", "spectrum"};
    const pend_stage *stage = framing->stage;
    const pend_map *map = stage->map;
    const pend_easel *easel = &framing->easel;
    painter *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->backdrop = (pend_backdrop){.read = read_rows, .share = share, .destroy = destroy};
    self->framing = framing;
    self->chart = (pend_chart){map, stage->batch, (easel->width - 2 * easel->margin) * map->samples,
                               .rows = (easel->height - 2 * easel->margin) * map->samples};
    pend_color stops[PEND_PALETTE_STOPS];
    pend_ramp_fill(&self->ramp, PEND_IS_AUTO(map->palette)
                                    ? pend_palette_named(usual_palettes[map->measure], stops)
                                    : map->palette);
    self->readings =
        calloc((size_t)(RUNS_AT_ONCE + self->chart.columns * map->samples), sizeof *self->readings);
    self->strip = calloc(PEND_STRIP_ROWS * (size_t)easel->width, sizeof *self->strip);
    if (self->readings && self->strip) return &self->backdrop;
    destroy(&self->backdrop);
    return NULL;
}
