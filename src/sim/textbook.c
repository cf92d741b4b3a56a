/* The methods for teaching, as tables. Between two steps, a body follows the cubic through both. */
#include "sim/methods.h"

enum { MAX_STAGES = 4 };
static const double unbounded = 1e100;

/* x + h (node v + h sum(moved[j] a_j)) and v + h sum(gained[j] a_j). */
typedef struct stage {
    double node, moved[MAX_STAGES], gained[MAX_STAGES];
} stage;

/* The row after the last stage is the step's result. */
static const struct {
    size_t count;
    stage stages[MAX_STAGES + 1];
} methods[PEND_METHODS] = {
    [PEND_EULER] = {1, {[1] = {1, {0}, {1}}}},
    [PEND_SYMPLECTIC_EULER] = {1, {[1] = {1, {1}, {1}}}},
    /* A force that depends on velocity gets Euler's, which keeps the order at 2. */
    [PEND_VERLET] = {2, {[1] = {1, {0.5}, {1}}, {1, {0.5}, {0.5, 0.5}}}},
    [PEND_RK4] = {4,
                  {[1] = {0.5, {0}, {0.5}},
                   {0.5, {0.25}, {0, 0.5}},
                   {1, {0, 0.5}, {0, 0, 1}},
                   {1, {1 / 6.0, 1 / 6.0, 1 / 6.0}, {1 / 6.0, 1 / 3.0, 1 / 3.0, 1 / 6.0}}}},
};

/* The two sums of a stage. */
static pend_body weigh(const pend_trial *trial, const stage *row, size_t known, size_t body)
{
    pend_body sums = {0};
    for (size_t j = 0; j < known; j++) {
        const pend_vector acceleration = pend_gather(trial->differences[j], body);
        sums.position = pend_add_scaled(sums.position, acceleration, row->moved[j]);
        sums.velocity = pend_add_scaled(sums.velocity, acceleration, row->gained[j]);
    }
    return sums;
}

static pend_body gain_of(const pend_mover *mover, const stage *row, pend_body sums, double step)
{
    return (pend_body){pend_scale(pend_add_scaled(pend_scale(mover->start.velocity, row->node),
                                                  sums.position, step),
                                  step),
                       pend_scale(sums.velocity, step)};
}

static void run_stage(const pend_trial *trial, const pend_mover *movers, const stage *row,
                      size_t index)
{
    const pend_probe *probe = &trial->probe;
    for (size_t i = 0; i < probe->count; i++) {
        const pend_body gain =
            gain_of(&movers[i], row, weigh(trial, row, index, i), trial->step[i]);
        const pend_vector offset = pend_add(movers[i].residue.position, gain.position);
        probe->time[i] = trial->start_time[i] + row->node * trial->step[i];
        pend_scatter(probe->offset, i, offset);
        pend_scatter(probe->position, i, pend_add(movers[i].start.position, offset));
        pend_scatter(probe->velocity, i, pend_add(movers[i].start.velocity, gain.velocity));
    }
    trial->stepper->law(trial->stepper->user, probe);
    for (size_t i = 0; i < probe->count; i++)
        pend_scatter(trial->differences[index], i, pend_gather(probe->acceleration, i));
}

void pend_textbook_step(const pend_trial *trial, pend_mover *movers)
{
    const int32_t method = trial->stepper->integrator->method;
    const stage *stages = methods[method].stages;
    const size_t count = methods[method].count;
    for (size_t index = 0; index < count; index++) run_stage(trial, movers, &stages[index], index);
    for (size_t i = 0; i < trial->probe.count; i++) {
        pend_mover *mover = &movers[i];
        const pend_body sums = weigh(trial, &stages[count], count, i);
        mover->gain = gain_of(mover, &stages[count], sums, trial->step[i]);
        pend_mover_stretch(mover, 0);
        mover->terms[0] = pend_add_scaled(pend_scale(sums.position, 6), sums.velocity, -2);
        mover->terms[1] = pend_add_scaled(pend_scale(sums.velocity, 6), sums.position, -12);
        trial->excess[i] =
            pend_length(mover->gain.position) + pend_length(mover->gain.velocity) < unbounded
                ? 0
                : HUGE_VAL;
    }
}
