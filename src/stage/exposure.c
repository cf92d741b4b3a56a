/* A long exposure as a backdrop. A still is gathered whole, in bands if it is large. A film adds to
 * its last frame, unless the camera moves or the film runs backward: then each frame is gathered
 * anew. */
#include "base/maths.h"
#include "base/threads.h"
#include "stage/backdrop.h"
#include "stage/lens.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { ROWS_PER_TASK = 32, CELLS_PER_RECORD = 1 << 18 };
static const double finest_line = 3; /* cells; a thinner one is supersampled */
static const double still_side = 5400,
                    film_side = 1080; /* cells, the most that supersampling makes */
static const double band_bytes = 1.2e9;

typedef struct exposure {
    pend_backdrop backdrop;
    pend_lens lens;
    pend_bloom bloom;
    double bloom_strength;
    pend_view view;
    double time;         /* s; of the light so far */
    int64_t next_frame;  /* of the schedule, and below 0 before its first */
    int64_t next_record; /* the parts and their join gather the same bands in the same order */
    int32_t band_rows;   /* of the picture, if there are several bands; otherwise 0 */

    /* Of the rows being worked on. */
    int32_t first, end, task_rows;
    float dimming;
    pend_deep_pixel *pixels;
    atomic_bool lacks_memory;
} exposure;

static double choose_zoom(const pend_look *look, const pend_easel *easel, bool is_still)
{
    const double width = pend_exposure_width(look, easel->resolution);
    if (width >= finest_line || easel->is_draft) return pend_min(PEND_WIDEST_NIB / width, 1);
    const double room = floor((is_still ? still_side : film_side) /
                              pend_max(pend_min(easel->width, easel->height),
                                       pend_max(easel->width, easel->height) / 2.0));
    return pend_clamp(pend_min(ceil(finest_line / width), room), 1, PEND_MAX_SAMPLES);
}

static double whole_bytes(const pend_look *look, const pend_easel *easel, double zoom)
{
    return pend_plate_bytes(easel->width * zoom, easel->height * zoom) *
           (look->exposure.rods > 0 ? 2 : 1);
}

double pend_exposure_bytes(const pend_look *look, const pend_easel *easel, bool is_still)
{
    const double whole = whole_bytes(look, easel, choose_zoom(look, easel, is_still));
    return is_still ? pend_min(whole, band_bytes) : whole;
}

static void share_rows(exposure *self, int32_t first, int32_t end, int32_t task_rows,
                       void (*task)(void *, size_t))
{
    self->first = first;
    self->end = end;
    self->task_rows = task_rows;
    pend_parallel_for(self->backdrop.context->threads,
                      (size_t)((end - first + task_rows - 1) / task_rows), task, self);
}

static int32_t task_row(const exposure *self, size_t task)
{
    const int32_t row = self->first + (int32_t)task * self->task_rows;
    return row < self->end ? row : self->end;
}

static void dim_rows(void *shared, size_t task)
{
    const exposure *self = shared;
    const pend_plate *plates = self->lens.plates;
    if (self->dimming < 1)
        pend_plate_dim(&plates[0], task_row(self, task), task_row(self, task + 1), self->dimming);
    if (plates[1].cells)
        pend_plate_dim(&plates[1], task_row(self, task), task_row(self, task + 1), 0);
}

static void bin_rows(void *shared, size_t task)
{
    const exposure *self = shared;
    for (size_t i = 0; i < 2 && self->lens.plates[i].cells; i++)
        pend_bloom_take(&self->bloom, &self->lens.plates[i], task_row(self, task),
                        task_row(self, task + 1));
}

static void develop_rows(void *shared, size_t task)
{
    exposure *self = shared;
    pend_development job = pend_lens_development(&self->lens);
    if (self->bloom_strength > 0) job.glow = &self->bloom.near;
    const int32_t first = task_row(self, task);
    if (!pend_develop_kernel_for(self->backdrop.context->cpu)
             ->develop(&job, first, task_row(self, task + 1),
                       self->pixels + (size_t)(first - self->first) * (size_t)job.width))
        self->lacks_memory = true;
}

/* Gives a plate to this part, or adds up those of all parts. */
static pend_status exchange(exposure *self, const pend_plate *plate, pend_error *error)
{
    const pend_sharing *sharing = &self->backdrop.sharing;
    const size_t total = plate->cells && sharing->count > 0 ? pend_plate_cell_count(plate) : 0;
    if (total == 0) return PEND_OK;
    pend_cell *others = pend_allocate_aligned(CELLS_PER_RECORD * sizeof *others);
    pend_status status = others ? PEND_OK : PEND_NO_MEMORY(error);
    for (size_t first = 0; first < total && status == PEND_OK; first += CELLS_PER_RECORD) {
        const size_t count = total - first < CELLS_PER_RECORD ? total - first : CELLS_PER_RECORD;
        const int64_t index = self->next_record++, copies = self->lens.fleet.batch->count;
        status = sharing->writer ? pend_part_add(sharing->writer, index, plate->cells + first,
                                                 count * sizeof *others, true, error)
                                 : pend_context_progress(self->backdrop.context, PEND_RENDERING,
                                                         (int64_t)first, (int64_t)total, error);
        for (int64_t i = 0; sharing->parts && i < sharing->count && status == PEND_OK; i++) {
            if (pend_share_start(copies, i, sharing->count) ==
                pend_share_start(copies, i + 1, sharing->count))
                continue;
            status =
                pend_part_read(&sharing->parts[i], index, others, count * sizeof *others, error);
            pend_cells_add(plate->cells + first, others, count);
        }
    }
    free(others);
    return status;
}

static pend_status gather_anew(exposure *self, int32_t top, int32_t bottom, pend_error *error)
{
    const pend_piece time = {pend_exposure_start(&self->lens.framing->stage->exposed, self->time),
                             self->time};
    pend_fleet_release(&self->lens.fleet);
    PEND_TRY(pend_lens_load(&self->lens, top, bottom, error));
    if (!self->backdrop.sharing.parts)
        PEND_TRY(pend_lens_expose(&self->lens, self->backdrop.context, &self->view, time, error));
    PEND_TRY(exchange(self, &self->lens.plates[0], error));
    return exchange(self, &self->lens.plates[1], error);
}

static pend_status gather_band(exposure *self, int32_t top, pend_error *error)
{
    int32_t rows[2];
    pend_film_rows(&self->lens.film, top, top + self->band_rows, rows);
    return gather_anew(self, rows[0], rows[1], error);
}

/* From the film's very first frame, so that a part of it has the same pictures. */
static pend_status gather_on(exposure *self, const pend_schedule *schedule, int64_t frame,
                             pend_error *error)
{
    const pend_stage *stage = self->lens.framing->stage;
    if (!self->lens.plates[0].cells)
        PEND_TRY(pend_lens_load(&self->lens, 0, self->lens.film.height, error));
    for (; self->next_frame <= frame; self->next_frame++) {
        const pend_piece time = {
            self->time, pend_schedule_time(schedule, stage->system->duration, self->next_frame)};
        self->time = time.end;
        self->dimming = (float)pend_exposure_fading(&stage->exposed, time.end - time.start);
        share_rows(self, 0, self->lens.film.height, ROWS_PER_TASK, dim_rows);
        PEND_TRY(pend_context_progress(self->backdrop.context, PEND_SIMULATING, 0, 1, error));
        PEND_TRY(pend_lens_expose(&self->lens, self->backdrop.context, &self->view, time, error));
    }
    return PEND_OK;
}

static pend_status make_bloom(exposure *self, pend_error *error)
{
    const pend_film *film = &self->lens.film;
    if (!pend_bloom_begin(&self->bloom, film)) return PEND_NO_MEMORY(error);
    const int32_t binning = self->bloom.near.binning;
    const int32_t band = self->band_rows > 0
                             ? ((int32_t)(self->band_rows * film->zoom) / binning + 1) * binning
                             : film->height;
    for (int32_t top = 0; top < film->height; top += band) {
        const int32_t bottom = (int32_t)pend_min(top + band, film->height);
        if (self->band_rows > 0) PEND_TRY(gather_anew(self, top, bottom, error));
        share_rows(self, top, bottom, 8 * binning, bin_rows);
    }
    pend_bloom_spread(&self->bloom, film, self->bloom_strength);
    return PEND_OK;
}

static pend_status seek(pend_backdrop *backdrop, const pend_take *take, int64_t frame,
                        pend_error *error)
{
    exposure *self = (exposure *)backdrop;
    const pend_framing *framing = self->lens.framing;
    const double time =
        pend_schedule_time(&take->schedule, framing->stage->system->duration, frame);
    const pend_pose *pose = pend_take_pose(take, 0, frame, take->schedule.samples / 2);
    self->view = pend_framing_view_at(framing, pose->film_time, pose->placement.focus);
    const pend_schedule *schedule = &take->schedule;
    self->lens.fleet.keeps_runs &=
        schedule->turn == 0 || schedule->first + frame * schedule->stride <= schedule->turn;
    if (self->lens.fleet.keeps_runs) PEND_TRY(gather_on(self, &take->schedule, frame, error));
    self->time = time;
    if (!self->lens.fleet.keeps_runs && self->band_rows == 0)
        PEND_TRY(gather_anew(self, 0, self->lens.film.height, error));
    return self->bloom_strength > 0 ? make_bloom(self, error) : PEND_OK;
}

static pend_status read_rows(pend_backdrop *backdrop, int32_t first, int32_t end,
                             pend_deep_pixel *pixels, pend_error *error)
{
    exposure *self = (exposure *)backdrop;
    const int32_t band = self->band_rows;
    for (int32_t top = first, bottom = end; top < end; top = bottom) {
        if (band > 0) bottom = (int32_t)pend_min(top - top % band + band, end);
        if (band > 0 && top % band == 0) PEND_TRY(gather_band(self, top, error));
        self->pixels = pixels + (size_t)(top - first) * (size_t)self->lens.framing->easel.width;
        share_rows(self, top, bottom, ROWS_PER_TASK, develop_rows);
    }
    return self->lacks_memory ? PEND_NO_MEMORY(error) : PEND_OK;
}

static pend_status share(pend_backdrop *backdrop, const pend_take *take, pend_error *error)
{
    exposure *self = (exposure *)backdrop;
    const pend_sharing *sharing = &backdrop->sharing;
    pend_fleet *fleet = &self->lens.fleet;
    fleet->first = pend_share_start(fleet->batch->count, sharing->number - 1, sharing->count);
    fleet->end = pend_share_start(fleet->batch->count, sharing->number, sharing->count);
    if (fleet->first == fleet->end) return PEND_OK;
    PEND_TRY(seek(backdrop, take, 0, error));
    for (int32_t top = 0; self->band_rows > 0 && top < self->lens.framing->easel.height;
         top += self->band_rows)
        PEND_TRY(gather_band(self, top, error));
    return PEND_OK;
}

static void destroy(pend_backdrop *backdrop)
{
    exposure *self = (exposure *)backdrop;
    pend_lens_release(&self->lens);
    pend_bloom_release(&self->bloom);
    free(self);
}

pend_backdrop *pend_exposure_create(const pend_framing *framing, const pend_schedule *schedule)
{
    const pend_stage *stage = framing->stage;
    const pend_easel *easel = &framing->easel;
    const pend_look *look = stage->look;
    exposure *self = pend_allocate_aligned(sizeof *self);
    if (!self) return NULL;
    const double zoom = choose_zoom(look, easel, schedule->is_still),
                 bands = ceil(whole_bytes(look, easel, zoom) / band_bytes);
    self->backdrop = (pend_backdrop){NULL, true, seek, read_rows, share, .destroy = destroy};
    self->lens = (pend_lens){
        framing,
        pend_film_make(easel->width, easel->height, zoom,
                       pend_exposure_width(look, easel->resolution)),
        framing->light_level,
        .fleet = {stage->batch, .end = stage->batch->count,
                  .keeps_runs = !schedule->is_still && !pend_stage_camera_moves(stage)}};
    self->bloom_strength = pend_look_bloom(look);
    self->next_frame = -(schedule->first / schedule->stride);
    self->band_rows = schedule->is_still && bands > 1 ? (int32_t)ceil(easel->height / bands) : 0;
    return &self->backdrop;
}
