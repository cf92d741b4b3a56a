#include "stage/camera.h"

#include "base/maths.h"

static const char *const projection_names[] = {"orthographic", "perspective"};
static const double greatest_magnification = 100; /* of what is at or behind the camera */
static const double least_extent = 1e-9;          /* a share of the system's size */

const pend_field pend_camera_fields[] = {
    PEND_FIELD(pend_camera, center, pend_vector_kind, .dimension = &pend_length_unit,
               .initial = "auto", .doc = "The point in the middle of the picture."),
    PEND_QUANTITY(
        pend_camera, height, pend_length_unit, .initial = "auto", .min = PEND_TINY,
        .max = PEND_HUGE,
        .doc = "From the picture's bottom to its top, at the centre; auto fits the whole run."),
    PEND_QUANTITY(pend_camera, margin, pend_number, .initial = "0.06", .max = 0.45,
                  .doc = "The border that an auto height leaves, as a share of the shorter side."),
    PEND_QUANTITY(pend_camera, azimuth, pend_angle, .initial = "0", .min = -PEND_HUGE,
                  .max = PEND_HUGE,
                  .doc = "0 looks along -z; positive moves the camera toward +x."),
    PEND_QUANTITY(pend_camera, elevation, pend_angle, .initial = "0", .min = -90 * PEND_DEGREE,
                  .max = 90 * PEND_DEGREE, .doc = "Positive moves the camera up."),
    PEND_CHOICE(pend_camera, projection, projection_names, .initial = "orthographic",
                .doc = "In perspective, what is nearer is larger."),
    PEND_QUANTITY(pend_camera, field_of_view, pend_angle, .initial = "30 deg", .min = PEND_DEGREE,
                  .max = 120 * PEND_DEGREE, .doc = "From bottom to top, in perspective."),
    {0},
};

pend_bounds pend_bounds_empty(const pend_camera *camera)
{
    const pend_sincos azimuth = pend_sincos_angle(camera->azimuth);
    const pend_sincos elevation = pend_sincos_angle(camera->elevation);
    const pend_vector right = {azimuth.cos, 0, -azimuth.sin};
    const pend_vector toward = {azimuth.sin * elevation.cos, elevation.sin,
                                azimuth.cos * elevation.cos};
    return (pend_bounds){{right, pend_cross(toward, right), toward},
                         {HUGE_VAL, HUGE_VAL, HUGE_VAL},
                         {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

void pend_bounds_include(pend_bounds *bounds, pend_vector point, double radius)
{
    for (size_t i = 0; i < 3; i++) {
        const double along = pend_dot(point, bounds->axes[i]);
        bounds->low[i] = pend_min(bounds->low[i], along - radius);
        bounds->high[i] = pend_max(bounds->high[i], along + radius);
    }
}

static pend_vector middle_of(const pend_bounds *bounds)
{
    pend_vector middle = {0};
    for (size_t i = 0; i < 3; i++)
        if (bounds->low[i] <= bounds->high[i])
            middle =
                pend_add_scaled(middle, bounds->axes[i], (bounds->low[i] + bounds->high[i]) / 2);
    return middle;
}

/* In metres. `slope` is half the picture's height over the camera's distance. */
static double fitting_half_height(const pend_view *view, const pend_bounds *bounds, double border,
                                  double slope, double size)
{
    const double sides[2] = {view->width, view->height};
    const double depth = pend_max(bounds->high[2] - pend_dot(view->center, view->axes[2]), 0);
    double half = 0;
    for (size_t i = 0; i < 2; i++) {
        const double at = pend_dot(view->center, view->axes[i]);
        const double reach = pend_max(bounds->high[i] - at, at - bounds->low[i]);
        half =
            pend_max(half, reach * view->height / pend_max(sides[i] - 2 * border, sides[i] / 10));
    }
    if (half < least_extent * size) half = size / 2;
    return half + depth * slope;
}

pend_view pend_view_fit(const pend_camera *camera, const pend_bounds *bounds, int32_t width,
                        int32_t height, double padding, double size)
{
    pend_view view = {.center = PEND_IS_AUTO(camera->center) ? middle_of(bounds) : camera->center,
                      .axes = {bounds->axes[0], bounds->axes[1], bounds->axes[2]},
                      .width = width,
                      .height = height};
    const pend_sincos half_angle = pend_sincos_angle(camera->field_of_view / 2);
    const double slope =
        camera->projection == PEND_PERSPECTIVE ? half_angle.sin / half_angle.cos : 0;
    const double border = camera->margin * pend_min(width, height) + padding;
    const double half = PEND_IS_AUTO(camera->height)
                            ? fitting_half_height(&view, bounds, border, slope, size)
                            : camera->height / 2;
    view.scale = height / (2 * half);
    view.nearness = slope / half;
    return view;
}

double pend_view_scale_at(const pend_view *view, pend_vector point)
{
    if (view->nearness == 0) return view->scale;
    const double depth = pend_dot(pend_subtract(point, view->center), view->axes[2]);
    return view->scale / pend_max(1 - depth * view->nearness, 1 / greatest_magnification);
}

pend_point pend_view_project(const pend_view *view, pend_vector point)
{
    const pend_vector offset = pend_subtract(point, view->center);
    const double scale = pend_view_scale_at(view, point);
    return (pend_point){view->width / 2.0 + pend_dot(offset, view->axes[0]) * scale,
                        view->height / 2.0 - pend_dot(offset, view->axes[1]) * scale};
}
