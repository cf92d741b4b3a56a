/* The frame of reference that `camera.relative_to` asks for, and the point that the camera follows.
 */
#ifndef PEND_STAGE_PLACEMENT_H
#define PEND_STAGE_PLACEMENT_H

#include "sim/system.h"
#include "stage/camera.h"

/* A frame turns about a fixed axis, so that the line between its bodies stays where it started. */
typedef struct pend_turning {
    pend_vector axis, first_line;
} pend_turning;

typedef struct pend_placement {
    pend_body origin;
    pend_vector axis;
    double cos, sin, spin; /* of the angle turned; rad/s */
    pend_vector focus;     /* within the frame */
} pend_placement;

pend_turning pend_turning_from(const pend_camera *camera, const pend_moment *first);

pend_body pend_center_of_mass(const pend_system *system, const pend_moment *moment);

/* Fails once a body that it needs is gone. */
pend_status pend_placement_at(const pend_camera *camera, const pend_turning *turning,
                              const pend_system *system, const pend_moment *moment,
                              pend_placement *placement, pend_error *error);

/* From the system's coordinates to the frame's. */
pend_body pend_placement_apply(const pend_placement *placement, pend_body body);
/* The view that shows the system's coordinates as `view` shows the frame's. */
pend_view pend_placement_view(const pend_placement *placement, pend_view view);

#endif
