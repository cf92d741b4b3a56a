/* Vertices repel like balls that are too large to pass between one another's neighbours. Pairs that
 * may touch are listed from a hashed grid, and listed again once any vertex has used up the skin.
 */
#include "base/maths.h"
#include "systems/cloth/mesh.h"

#include <string.h>

/* In cells. Vertices that are closer than `neighbourhood` in the flat sheet never repel. */
static const double thickness = 1.4, skin = 1.3, neighbourhood = 2.3;
static const double friction = 0.3;
static const double parting_share = 0.2, fastest_parting = 0.3; /* of an overlap in a round; m/s */

/* Neighbours along x stay neighbours in the table. */
static const uint32_t row_stride = 67, layer_stride = 4099 + 1237;

static double cell_of(const pend_mesh *mesh)
{
    return pend_max(mesh->settings->constants.cell[0], mesh->settings->constants.cell[1]);
}

static uint32_t slot_along(float coordinate, float scale)
{
    return (uint32_t)pend_clamp((double)(coordinate * scale) + 0x1p24, 0, 0x1p25);
}

static void sort_into_cells(const pend_mesh *mesh, float scale)
{
    uint32_t *starts = memset(mesh->cell_starts, 0, (mesh->cell_count + 4) * sizeof *starts);
    float *const *at = mesh->position.axis;
    for (size_t i = 0; i < mesh->count; i++) {
        const uint32_t key = slot_along(at[0][i], scale) +
                             slot_along(at[1][i], scale) * row_stride +
                             slot_along(at[2][i], scale) * layer_stride;
        mesh->cell_of[i] = key & (uint32_t)(mesh->cell_count - 1);
        starts[mesh->cell_of[i] + 2]++;
    }
    for (size_t cell = 1; cell < mesh->cell_count + 4; cell++) starts[cell] += starts[cell - 1];
    for (size_t i = 0, row = 0; i < mesh->count; row++)
        for (size_t column = 0; column < mesh->columns; column++, i++)
            mesh->sorted[starts[mesh->cell_of[i] + 1]++] = (struct pend_sorted_vertex){
                {at[0][i], at[1][i], at[2][i]}, (uint16_t)column, (uint16_t)row};
}

typedef struct search {
    const pend_mesh *mesh;
    float reach_squared, flat_squared, cell[2];
} search;

/* Each of one run of sorted vertices against each later one of another. */
static void compare_runs(const search *s, size_t first, size_t end, size_t other, size_t other_end,
                         bool is_same)
{
    const pend_mesh *mesh = s->mesh;
    for (size_t i = first; i < end && other < other_end; i++) {
        const struct pend_sorted_vertex a = mesh->sorted[i];
        for (size_t j = is_same ? i + 1 : other; j < other_end; j++) {
            const struct pend_sorted_vertex *b = &mesh->sorted[j];
            const float x = a.at[0] - b->at[0], y = a.at[1] - b->at[1], z = a.at[2] - b->at[2];
            const float across = (float)(a.column - b->column) * s->cell[0],
                        down = (float)(a.row - b->row) * s->cell[1];
            const bool is_near = (x * x + y * y + z * z < s->reach_squared) &
                                 (across * across + down * down > s->flat_squared);
            if (!is_near || mesh->progress->pair_count == mesh->pair_room) continue;
            uint32_t *pair = mesh->pairs[mesh->progress->pair_count++];
            pair[0] = (uint32_t)(a.row * mesh->columns + a.column);
            pair[1] = (uint32_t)(b->row * mesh->columns + b->column);
        }
    }
}

static void list_pairs(const pend_mesh *mesh)
{
    const double *cell = mesh->settings->constants.cell, reach = (thickness + skin) * cell_of(mesh),
                 flat = neighbourhood * cell_of(mesh);
    const search s = {
        mesh, (float)(reach * reach), (float)(flat * flat), {(float)cell[0], (float)cell[1]}};
    const uint32_t rows[] = {row_stride, layer_stride - row_stride, layer_stride,
                             layer_stride + row_stride};
    const uint32_t *starts = mesh->cell_starts;
    const size_t last = mesh->cell_count - 1;
    sort_into_cells(mesh, (float)(1 / reach));
    mesh->progress->pair_count = 0;
    mesh->progress->has_pairs = true;
    for (size_t home = 0; home <= last; home++) {
        const size_t first = starts[home], end = starts[home + 1];
        if (first == end) continue;
        compare_runs(&s, first, end, first, starts[home + 2], true);
        if (home == last) compare_runs(&s, first, end, 0, starts[1], false);
        for (size_t k = 0; k < PEND_COUNT(rows); k++) {
            const size_t other = (home + rows[k] - 1) & last;
            compare_runs(&s, first, end, starts[other], starts[other + 3], false);
            if (other + 2 > last) compare_runs(&s, first, end, 0, starts[other + 2 - last], false);
        }
    }
    for (size_t axis = 0; axis < 3; axis++)
        memcpy(mesh->listed.axis[axis], mesh->position.axis[axis], mesh->count * sizeof(float));
}

static void repel(const pend_mesh *mesh, size_t a, size_t b, double touch, double round)
{
    const pend_vector apart =
        pend_subtract(pend_floats_get(mesh->position, b), pend_floats_get(mesh->position, a));
    const double distance = pend_length(apart), a_share = (double)mesh->mobility[a],
                 b_share = (double)mesh->mobility[b];
    if (distance == 0 || a_share + b_share == 0) return;
    const pend_vector normal = pend_scale(apart, 1 / distance),
                      va = pend_floats_get(mesh->velocity, a),
                      vb = pend_floats_get(mesh->velocity, b);
    const pend_vector relative = pend_subtract(vb, va);
    const double parting = pend_dot(relative, normal);
    const double push =
        pend_min(parting_share * (touch - distance) / round, fastest_parting) - parting;
    if (push <= 0) return;
    const pend_vector sliding = pend_add_scaled(relative, normal, -parting);
    const pend_vector change = pend_add_scaled(
        pend_scale(normal, push), sliding, -pend_min(friction * push / pend_length(sliding), 1));
    pend_floats_set(mesh->velocity, a, pend_add_scaled(va, change, -a_share / (a_share + b_share)));
    pend_floats_set(mesh->velocity, b, pend_add_scaled(vb, change, b_share / (a_share + b_share)));
}

void pend_mesh_meet_itself(const pend_mesh *mesh, const pend_mesh_kernel *kernel)
{
    const size_t middle = mesh->count / mesh->columns / 2 * mesh->columns + mesh->columns / 2;
    const pend_vector common = pend_subtract(pend_floats_get(mesh->position, middle),
                                             pend_floats_get(mesh->listed, middle));
    const double allowed = skin / 2 * cell_of(mesh), touch = thickness * cell_of(mesh),
                 round = pend_mesh_round(mesh);
    if (!mesh->progress->has_pairs ||
        (double)kernel->farthest_move(mesh, common) > allowed * allowed)
        list_pairs(mesh);
    const float *x = mesh->position.axis[0], *y = mesh->position.axis[1],
                *z = mesh->position.axis[2], limit = (float)(touch * touch);
    for (size_t k = 0; k < mesh->progress->pair_count; k++) {
        const size_t a = mesh->pairs[k][0], b = mesh->pairs[k][1];
        const float dx = x[b] - x[a], dy = y[b] - y[a], dz = z[b] - z[a];
        if (dx * dx + dy * dy + dz * dz < limit) repel(mesh, a, b, touch, round);
    }
}
