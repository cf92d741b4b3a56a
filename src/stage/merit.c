/* Multiplies three things: how much of the frame the curves reach, how much line there is, and how
 * orderly it runs. In a tangle, lines cross each spot every way. */
#include "stage/merit.h"

#include "base/maths.h"
#include "shapes/box.h"

#include <stdint.h>

enum { SIDE = 96, BLOCK = 6, BLOCKS = SIDE / BLOCK, HEADINGS = 8 };
static const double least_cover = 0.04, least_fill = 0.12; /* of the cells, and of the blocks */
static const double ample_cover = 0.2;

typedef struct sketch {
    bool is_lit[SIDE][SIDE];
    double lengths[BLOCKS][BLOCKS][HEADINGS];
} sketch;

static void add_line(sketch *s, const double from[2], const double to[2])
{
    const double dx = to[0] - from[0], dy = to[1] - from[1], length = sqrt(dx * dx + dy * dy);
    if (!(length > 0) ||
        !(pend_max(fabs(from[0] - SIDE / 2.0), fabs(from[1] - SIDE / 2.0)) <= SIDE / 2.0) ||
        length > 4 * SIDE)
        return;
    const size_t heading = (size_t)((pend_atan2(dy, dx) / PEND_PI + 1) * HEADINGS) % HEADINGS,
                 dots = (size_t)length + 1;
    for (size_t i = 0; i < dots; i++) {
        const size_t x = (size_t)pend_clamp(from[0] + dx * (double)i / (double)dots, 0, SIDE - 1),
                     y = (size_t)pend_clamp(from[1] + dy * (double)i / (double)dots, 0, SIDE - 1);
        s->is_lit[y][x] = true;
        s->lengths[y / BLOCK][x / BLOCK][heading] += length / (double)dots;
    }
}

/* From 0, where all headings are alike, to 1; and the block's length of line. */
static double order_of(const double *lengths, double *total)
{
    double squares = 0;
    *total = 0;
    for (size_t k = 0; k < HEADINGS; k++) {
        *total += lengths[k];
        squares += lengths[k] * lengths[k];
    }
    return *total > 0 ? (HEADINGS - *total * *total / squares) / (HEADINGS - 1) : 0;
}

static double judge(const sketch *s)
{
    double cover = 0, fill = 0, order = 0, weight = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        if (s->is_lit[i / SIDE][i % SIDE]) cover += 1.0 / (SIDE * SIDE);
    for (size_t i = 0; i < (size_t)BLOCKS * BLOCKS; i++) {
        double length = 0;
        const double own = order_of(s->lengths[i / BLOCKS][i % BLOCKS], &length);
        fill += (length > 0) / (double)(BLOCKS * BLOCKS);
        order += own * length;
        weight += length;
    }
    if (cover < least_cover || fill < least_fill) return 0;
    return sqrt(fill) * cover / (cover + ample_cover) * (0.4 + 1.6 * order / weight);
}

double pend_merit_of(const float (*points)[2], size_t moments, size_t curves, pend_box frame)
{
    const double scale[] = {SIDE / (frame.right - frame.left), SIDE / (frame.bottom - frame.top)};
    sketch s = {0};
    for (size_t i = curves; i < moments * curves; i++) {
        double ends[2][2];
        for (size_t k = 0; k < 2; k++) {
            ends[k][0] = ((double)points[i - k * curves][0] - frame.left) * scale[0];
            ends[k][1] = ((double)points[i - k * curves][1] - frame.top) * scale[1];
        }
        add_line(&s, ends[1], ends[0]);
    }
    return judge(&s);
}
