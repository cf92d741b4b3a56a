/* Keeps the vertices out of the obstacles, with Coulomb's friction. */
#include "base/maths.h"
#include "systems/cloth/mesh.h"

/* Of a solid whose faces lie `beyond` behind a point, along directions that are square to each
 * other. */
static double corner_distance(const double *beyond, const pend_vector *directions, size_t count,
                              pend_vector *normal)
{
    pend_vector outside = {0};
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        outside = pend_add_scaled(outside, directions[i], pend_max(beyond[i], 0));
        if (beyond[i] > beyond[nearest]) nearest = i;
    }
    const double distance = pend_length(outside);
    *normal = distance > 0 ? pend_scale(outside, 1 / distance) : directions[nearest];
    return distance > 0 ? distance : beyond[nearest];
}

static double box_distance(const pend_solid *box, pend_vector point, pend_vector *normal)
{
    const pend_vector at = pend_subtract(point, box->center);
    const double beyond[] = {fabs(at.x) - box->size.x / 2, fabs(at.y) - box->size.y / 2,
                             fabs(at.z) - box->size.z / 2};
    const pend_vector directions[] = {
        {at.x < 0 ? -1 : 1, 0, 0}, {0, at.y < 0 ? -1 : 1, 0}, {0, 0, at.z < 0 ? -1 : 1}};
    return corner_distance(beyond, directions, 3, normal);
}

static double cylinder_distance(const pend_solid *cylinder, pend_vector point, pend_vector *normal)
{
    const pend_vector span = pend_subtract(cylinder->to, cylinder->from),
                      at = pend_subtract(point, pend_between(cylinder->from, cylinder->to, 0.5));
    const double length = pend_length(span), along = pend_dot(at, span) / length;
    const pend_vector aside = pend_add_scaled(at, span, -along / length);
    const double beyond[] = {fabs(along) - length / 2, pend_length(aside) - cylinder->radius};
    const pend_vector directions[] = {pend_scale(span, (along < 0 ? -1 : 1) / length),
                                      pend_unit(aside)};
    return corner_distance(beyond, directions, 2, normal);
}

double pend_obstacle_distance(const pend_obstacle *obstacle, pend_vector point, pend_vector *normal)
{
    const pend_solid *solid = obstacle->solid;
    if (obstacle->kind == PEND_ON_BOX) return box_distance(solid, point, normal);
    if (obstacle->kind == PEND_ON_CYLINDER) return cylinder_distance(solid, point, normal);
    *normal = (pend_vector){0, 1, 0};
    if (obstacle->kind == PEND_ON_FLOOR) return point.y - solid->height;
    const double distance = pend_distance(point, solid->center);
    if (distance > 0) *normal = pend_scale(pend_subtract(point, solid->center), 1 / distance);
    return distance - solid->radius;
}

/* The part of a motion along the surface that friction can take, given what the surface has pushed.
 */
static pend_vector gripped(pend_vector motion, pend_vector normal, double grip)
{
    const pend_vector sliding = pend_add_scaled(motion, normal, -pend_dot(motion, normal));
    const double length = pend_length(sliding);
    return length > grip ? pend_scale(sliding, grip / length) : sliding;
}

/* Friction also undoes the round's sliding, or a cloth at rest would creep. */
static void meet(const pend_mesh *mesh, const pend_obstacle *obstacle, pend_vector origin, size_t i)
{
    const pend_vector at = pend_floats_get(mesh->position, i);
    pend_vector normal;
    const double depth =
        obstacle->margin - pend_obstacle_distance(obstacle, pend_add(origin, at), &normal);
    if (!(depth > 0) || mesh->mobility[i] == 0) return;
    const pend_vector velocity = pend_floats_get(mesh->velocity, i),
                      moved = pend_subtract(at, pend_floats_get(mesh->last_round, i));
    const double friction = obstacle->solid->friction,
                 impact = pend_max(-pend_dot(velocity, normal), 0);
    pend_floats_set(mesh->position, i,
                    pend_subtract(pend_add_scaled(at, normal, depth),
                                  gripped(moved, normal, friction * depth)));
    pend_floats_set(mesh->velocity, i,
                    pend_subtract(pend_add_scaled(velocity, normal, impact),
                                  gripped(velocity, normal, friction * impact)));
}

/* Its box, with the margin. */
static void bound(const pend_obstacle *obstacle, pend_vector origin, float low[3], float high[3])
{
    const pend_solid *solid = obstacle->solid;
    const bool has_ends = obstacle->kind == PEND_ON_CYLINDER;
    for (int axis = 0; axis < 3; axis++) {
        const double a = pend_along(has_ends ? solid->from : solid->center, axis),
                     b = pend_along(has_ends ? solid->to : solid->center, axis);
        const double reach =
            solid->radius + pend_along(solid->size, axis) / 2 + 1.01 * obstacle->margin;
        const bool is_floor = obstacle->kind == PEND_ON_FLOOR;
        low[axis] = is_floor ? -INFINITY
                             : (float)pend_clamp(pend_min(a, b) - reach - pend_along(origin, axis),
                                                 -1e30, 1e30);
        high[axis] = is_floor && axis != 1 ? INFINITY
                                           : (float)pend_clamp(pend_max(a, b) + solid->height +
                                                                   reach - pend_along(origin, axis),
                                                               -1e30, 1e30);
    }
}

void pend_mesh_meet_obstacles(const pend_mesh *mesh, size_t first, size_t end)
{
    const pend_cloth_settings *settings = mesh->settings;
    const pend_vector origin = pend_add(settings->position, mesh->progress->shift);
    const float *x = mesh->position.axis[0], *y = mesh->position.axis[1],
                *z = mesh->position.axis[2];
    for (int64_t k = 0; k < settings->obstacles.count; k++) {
        float low[3], high[3];
        bound(&settings->obstacles.items[k], origin, low, high);
        for (size_t i = first; i < end; i++)
            if (y[i] < high[1] && y[i] > low[1] && x[i] < high[0] && x[i] > low[0] &&
                z[i] < high[2] && z[i] > low[2])
                meet(mesh, &settings->obstacles.items[k], origin, i);
    }
}
