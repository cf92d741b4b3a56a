#include "paint/sculptor.h"

typedef struct edge {
    float x, y, slope;
} edge;

static edge edge_from(pend_triple top, pend_triple bottom)
{
    return (edge){top.x, top.y, (bottom.x - top.x) / (bottom.y - top.y)};
}

/* The first whole number at or above x, within bounds. */
static int32_t first_from(float x, int32_t low, int32_t high)
{
    x = pend_clampf(x, (float)low, (float)high);
    const int32_t whole = (int32_t)x;
    return whole + ((float)whole < x);
}

static void order(pend_triple *upper, pend_triple *lower)
{
    if (upper->y <= lower->y) return;
    const pend_triple held = *upper;
    *upper = *lower;
    *lower = held;
}

void pend_raster_fill(const pend_raster *raster, pend_triple a, pend_triple b, pend_triple c,
                      uint32_t owner)
{
    const pend_raster r = *raster;
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    const int32_t first = first_from(a.y * r.rows_per_unit - 0.5F, r.first_row, r.end_row);
    const int32_t end = first_from(c.y * r.rows_per_unit - 0.5F, r.first_row, r.end_row);
    if (first == end) return;
    const pend_triple normal =
        pend_triple_cross(pend_triple_add(b, a, -1), pend_triple_add(c, a, -1));
    if (!(fabsf(normal.z) > 0)) return;
    const float along = -normal.x / normal.z, down = -normal.y / normal.z,
                spacing = 1 / r.rows_per_unit;
    const edge whole = edge_from(a, c), parts[2] = {edge_from(a, b), edge_from(b, c)};
    for (int32_t row = first; row < end; row++) {
        const float y = ((float)row + 0.5F) * spacing, offset = r.offsets[row & 3];
        const edge part = parts[y >= b.y];
        const float one = whole.x + (y - whole.y) * whole.slope - offset,
                    other = part.x + (y - part.y) * part.slope - offset;
        const int32_t left = first_from(one < other ? one : other, 0, r.width),
                      right = first_from(one < other ? other : one, 0, r.width);
        const size_t start = (size_t)(row - r.first_row) * (size_t)r.width;
        float depth = a.z + (y - a.y) * down + ((float)left + offset - a.x) * along;
        for (size_t i = start + (size_t)left; i < start + (size_t)right; i++) {
            if (depth > r.depths[i]) {
                r.depths[i] = depth;
                if (r.owners) r.owners[i] = owner;
            }
            depth += along;
        }
    }
}
