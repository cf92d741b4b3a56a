/* From metres to pixels. */
#ifndef PEND_STAGE_CAMERA_H
#define PEND_STAGE_CAMERA_H

#include "base/vector.h"
#include "preset/field.h"
#include "shapes/drawing.h"

typedef enum pend_projection { PEND_ORTHOGRAPHIC, PEND_PERSPECTIVE } pend_projection;

typedef struct pend_camera {
    pend_vector center;
    double height, margin, azimuth, elevation;
    int32_t projection;
    double field_of_view;
} pend_camera;

extern const pend_field pend_camera_fields[];

/* A box whose edges run along the camera's axes: right, up, and toward it. */
typedef struct pend_bounds {
    pend_vector axes[3];
    double low[3], high[3];
} pend_bounds;

pend_bounds pend_bounds_empty(const pend_camera *camera);
void pend_bounds_include(pend_bounds *bounds, pend_vector point, double radius);

typedef struct pend_view {
    pend_vector center, axes[3];
    int32_t width, height;
    double scale;    /* px/m at the centre */
    double nearness; /* 1 / the camera's distance; 0 without perspective */
} pend_view;

/* Fills in what the camera leaves to `auto`, so that the bounds and `padding` pixels round them
 * fit. `size` (m) serves where the bounds are one point. */
pend_view pend_view_fit(const pend_camera *camera, const pend_bounds *bounds, int32_t width,
                        int32_t height, double padding, double size);

/* px/m at a point. */
double pend_view_scale_at(const pend_view *view, pend_vector point);
pend_point pend_view_project(const pend_view *view, pend_vector point);

#endif
