/* Times one of Pendulate's painters, or Cairo on the same input, on one core. Prints seconds.
 * Usage: painters JOB-SIDE [OUTPUT] */
#include "base/maths.h"
#include "render/report.h"
#include "render/studio.h"

#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, CLOTH_FRAMES = 40 };

/* A film of one window, ready to paint. */
typedef struct set {
    pend_context context;
    pend_stage stage;
    pend_reel reel;
    pend_framing framing;
    pend_studio studio;
    pend_error error;
} set;

static void need(const set *self, pend_status status)
{
    if (status == PEND_OK) return;
    (void)fprintf(stderr, "%s\n", self->error.text);
    abort();
}

static void prepare(set *self, const char *yaml, pend_schedule schedule, int32_t width,
                    int32_t height)
{
    pend_error *error = &self->error;
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    need(self, pend_preset_parse("bench", yaml, strlen(yaml), &preset, error));
    need(self, pend_scene_create(preset, NULL, &scene, error));
    need(self, pend_context_init(&self->context, NULL, error));
    self->stage = (pend_stage){&scene->system, &scene->settings.look, &scene->settings.camera, 1,
                               .cpu = self->context.cpu};
    self->reel = (pend_reel){.stage = &self->stage, .schedule = schedule};
    need(self, pend_stage_init(&self->stage, error));
    pend_motion motion = {0};
    need(self, pend_motion_start(&motion, &scene->system, &self->context, error));
    for (;; need(self, pend_motion_advance(&motion, error))) {
        need(self, pend_stage_survey(&self->stage, &motion, error));
        need(self, pend_reel_record(&self->reel, &motion, error));
        if (motion.piece.end > scene->system.duration) break;
    }
    need(self, pend_stage_conclude(&self->stage, &self->context, error));
    self->framing = pend_framing_fit(&self->stage, width, height, 300);
}

static void prepare_cloth(set *self, const char *style)
{
    char yaml[200];
    pend_format(yaml, sizeof yaml, "{extends: cloth, duration: 5, look: {cloth: {style: %s}}}",
                style);
    prepare(self, yaml,
            (pend_schedule){0, 1, CLOTH_FRAMES, 1, 1, 10, 1, .group = 1, .is_one_window = true},
            WIDTH, HEIGHT);
}

static double shade_cloth(set *self, const char *path)
{
    (void)path;
    prepare_cloth(self, "shaded");
    const pend_picture *picture = NULL;
    const double started = pend_clock();
    for (int64_t i = 0; i < CLOTH_FRAMES; i++)
        need(self, pend_studio_paint(&self->studio, &self->framing, &self->reel, i, &picture,
                                     &self->error));
    return (pend_clock() - started) / CLOTH_FRAMES;
}

static void add_triangle(cairo_pattern_t *mesh, const pend_relief_vertex *first,
                         const size_t offsets[3])
{
    cairo_mesh_pattern_begin_patch(mesh);
    for (uint32_t k = 0; k < 3; k++) {
        const pend_relief_vertex *vertex = first + offsets[k];
        cairo_mesh_pattern_line_to(mesh, (double)vertex->seen.x, (double)vertex->seen.y);
        cairo_mesh_pattern_set_corner_color_rgb(mesh, k, fabs((double)vertex->normal.z), 0.1, 0.2);
    }
    cairo_mesh_pattern_end_patch(mesh);
}

/* The least that Cairo can do: no sorting, no lighting and no shadows. */
static double lay_mesh_pattern(set *self, const char *path)
{
    (void)path;
    prepare_cloth(self, "flat");
    cairo_t *cairo = cairo_create(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT));
    double spent = 0;
    for (int64_t i = 0; i < CLOTH_FRAMES; i++) {
        need(self, pend_frame_compose(&self->studio.frame, &self->framing, &self->reel, i, 0,
                                      &self->error));
        const pend_relief *relief = &self->studio.frame.drawing.relief;
        const size_t columns = relief->patches.items[0].columns,
                     rows = relief->patches.items[0].rows;
        const double started = pend_clock();
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_paint(cairo);
        cairo_pattern_t *mesh = cairo_pattern_create_mesh();
        for (size_t k = 0; k < columns * (rows - 1); k++) {
            if (k % columns == columns - 1) continue;
            add_triangle(mesh, relief->vertices.items + k, (size_t[]){0, 1, columns + 1});
            add_triangle(mesh, relief->vertices.items + k, (size_t[]){0, columns + 1, columns});
        }
        cairo_set_source(cairo, mesh);
        cairo_paint(cairo);
        cairo_pattern_destroy(mesh);
        spent += pend_clock() - started;
    }
    return spent / CLOTH_FRAMES;
}

static const struct {
    const char *name;
    double (*time)(set *self, const char *path);
} sides[] = {{"cloth", shade_cloth}, {"cloth-cairo", lay_mesh_pattern}};

int main(int count, char **arguments)
{
    static set self;
    for (size_t i = 0; count == 3 && i < PEND_COUNT(sides); i++)
        if (strcmp(arguments[1], sides[i].name) == 0)
            return printf("%.6g\n", sides[i].time(&self, arguments[2])) < 0;
    return 2;
}
