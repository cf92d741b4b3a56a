#include "base/maths.h"
#include "stage/map.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

static const double twin_offset = 1e-9;   /* of the range along x */
static const double least_offset = 1e-11; /* of x itself, to stay clear of rounding */
enum { MEMO_WAY, MEMO_APART };

typedef struct measuring {
    const pend_map *map;
    size_t body;
    int64_t first;
    pend_reading *readings;
    double offset; /* of the twin, as a share of the range; 0 for the run itself */
    atomic_int_fast64_t failures;
} measuring;

static size_t measured_body(const pend_map *map, const pend_system *system)
{
    if (!PEND_IS_AUTO(map->body)) return (size_t)map->body - 1;
    size_t body = system->facts.body_count - 1;
    while (body > 0 && system->type->describe_body(system->settings, body).is_held) body--;
    return body;
}

static double nearest_attractor(const measuring *self, const pend_system *system,
                                const pend_moment *moment)
{
    const pend_map *map = self->map;
    const bool is_listed = !PEND_IS_AUTO(map->attractors);
    const size_t count = is_listed ? (size_t)map->attractors.count : system->facts.body_count;
    double least[2] = {HUGE_VAL, HUGE_VAL},
           numbers[2] = {(double)NAN, (double)NAN}; /* among the free, and the held */
    for (size_t i = 0; i < count; i++) {
        const size_t is_held =
            is_listed || system->type->describe_body(system->settings, i).is_held;
        const double distance =
            pend_distance(moment->bodies[self->body].position,
                          is_listed ? map->attractors.items[i] : moment->bodies[i].position);
        if (!(distance < least[is_held]) || (!is_listed && i == self->body)) continue;
        least[is_held] = distance;
        numbers[is_held] = (double)i + 1;
    }
    return numbers[!isnan(numbers[1])];
}

static void conclude(const measuring *self, pend_member *member, pend_reading *reading)
{
    const pend_system *system = &member->copy.system;
    const pend_moment moment = pend_motion_sample(&member->motion, system->duration);
    const pend_vector end = moment.bodies[self->body].position;
    if (self->map->measure == PEND_FINAL_ANGLE)
        reading->value = pend_quantity_named(system->type, "angle")->measure(&moment, self->body);
    if (self->map->measure == PEND_ATTRACTOR)
        reading->value = nearest_attractor(self, system, &moment);
    if (self->offset > 0 && system->duration > 0) {
        /* Twins that differ in a mass or a speed start in one place. */
        const double apart = member->memo[MEMO_APART] > 0 ? member->memo[MEMO_APART]
                                                          : self->offset * system->facts.size;
        const double growth = pend_distance(end, reading->end) / apart;
        if (growth > 0) reading->value = pend_log(growth) / system->duration;
    }
    reading->end = end;
    reading->way = member->memo[MEMO_WAY];
}

/* By the speed in the middle of each piece. */
static void add_way(const measuring *self, pend_member *member)
{
    const double start = member->motion.piece.start,
                 span = pend_min(member->motion.piece.end, member->copy.system.duration) - start;
    member->memo[MEMO_WAY] +=
        pend_max(
            pend_length(
                pend_motion_sample(&member->motion, start + span / 2).bodies[self->body].velocity),
            0) *
        span;
}

static void note_start(const measuring *self, pend_member *member, pend_reading *reading)
{
    const pend_vector start = pend_motion_sample(&member->motion, 0).bodies[self->body].position;
    member->memo[MEMO_APART] = pend_distance(start, reading->start);
    reading->start = start;
}

static void watch_for_flip(pend_member *member, pend_reading *reading)
{
    pend_motion *motion = &member->motion;
    const pend_system *system = motion->system;
    if (motion->ledger.steps == 1) {
        const pend_moment first = pend_motion_sample(motion, 0);
        member->is_active = system->facts.is_flat && system->type->may_flip(&first);
    }
    const double time = system->type->find_flip(
        &(pend_moment){system->settings, motion->state, NULL, motion->piece.start, motion->lane},
        motion->piece);
    if (!member->is_active || time > system->duration) return;
    reading->value = time;
    member->is_active = false;
}

static pend_status see(void *user, size_t worker, pend_member *member, pend_error *error)
{
    (void)worker;
    (void)error;
    const measuring *self = user;
    pend_reading *reading = &self->readings[member->index - self->first];
    if (self->map->measure == PEND_ATTRACTOR) add_way(self, member);
    if (self->map->measure == PEND_DIVERGENCE && member->motion.ledger.steps == 1)
        note_start(self, member, reading);
    if (self->map->measure == PEND_FLIP_TIME)
        watch_for_flip(member, reading);
    else if (member->motion.piece.end > member->copy.system.duration)
        conclude(self, member, reading);
    return PEND_OK;
}

static void lose(void *user, size_t worker, const pend_member *member)
{
    (void)worker;
    (void)member;
    ((measuring *)user)->failures++;
}

pend_batch pend_chart_batch(const pend_chart *chart)
{
    pend_batch batch = *chart->batch;
    batch.columns = chart->columns;
    batch.count = chart->columns * chart->rows;
    return batch;
}

pend_status pend_chart_read(pend_chart *chart, const pend_context *context, int64_t first_row,
                            int64_t end_row, pend_reading *readings, pend_error *error)
{
    const pend_map *map = chart->map;
    pend_batch batch = pend_chart_batch(chart);
    measuring self = {map, measured_body(map, &batch.first), first_row * chart->columns,
                      .readings = readings};
    for (int64_t i = 0; i < (end_row - first_row) * chart->columns; i++)
        readings[i] = (pend_reading){(double)NAN, .end = {.x = (double)NAN}};
    pend_status status = PEND_OK;
    for (int32_t round = map->measure == PEND_DIVERGENCE ? 2 : 1; round > 0 && status == PEND_OK;
         round--) {
        pend_fleet fleet = {&batch, context, self.first, .end = end_row * chart->columns};
        status = pend_fleet_run(&fleet, batch.first.duration,
                                &(pend_watcher){&self, see, .lose = lose}, error);
        pend_fleet_release(&fleet);
        const double from = map->x.from.value, to = map->x.to.value;
        self.offset =
            pend_max(twin_offset, least_offset * pend_max(fabs(from), fabs(to)) / fabs(to - from));
        batch.nudge = self.offset * (to - from);
    }
    chart->failures += self.failures;
    return status;
}

void pend_chart_warn(const pend_chart *chart, const pend_context *context)
{
    if (chart->failures > 0)
        pend_context_notify(
            context, PEND_WARNING,
            "%" PRId64
            " of the map's runs are invalid or cannot go on, as in a collision, and have no value",
            chart->failures);
}

pend_status pend_map_audit(const pend_batch *batch, const pend_context *context,
                           pend_ledger *ledger, pend_error *error)
{
    pend_ledger ledgers[PEND_WATCHED_COPIES] = {0};
    pend_copy copy = {0};
    pend_motion motion = {0};
    pend_status status = PEND_OK;
    int64_t failures = 0;
    for (int64_t i = 0; i < batch->count && status != PEND_CANCELLED; i++) {
        status = pend_copy_make(&copy, batch, i, error);
        if (status == PEND_OK) status = pend_motion_start(&motion, &copy.system, context, error);
        if (status == PEND_OK) status = pend_motion_seek(&motion, copy.system.duration, error);
        if (status == PEND_OK) ledgers[i] = motion.ledger;
        failures += status != PEND_OK;
    }
    pend_motion_release(&motion);
    pend_copy_release(&copy);
    *ledger = pend_ledgers_sum(ledgers, (size_t)batch->count);
    return status == PEND_CANCELLED || failures == batch->count ? status : PEND_OK;
}
