#include "sim/crew.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LANE_BYTES = 1 << 18 }; /* of one run; a larger one fills the vectors by itself */

size_t pend_crew_size(const pend_batch *batch, pend_cpu cpu)
{
    const pend_together_type *together = batch->first.type->together;
    if (batch->epoch_count > 0) return 1;
    if (together && batch->count > 1 &&
        together->fits(batch->first.settings, batch->first.settings))
        return PEND_MAX_TOGETHER;
    const pend_lane_type *lanes = batch->first.type->lanes;
    const bool gains = lanes && batch->count > 1 && batch->first.facts.state_size < MOST_LANE_BYTES;
    return gains && lanes->fits(batch->first.settings, batch->first.settings) ? lanes->width(cpu)
                                                                              : 1;
}

double pend_member_bytes(const pend_batch *batch)
{
    const pend_system_facts *facts = &batch->first.facts;
    return (double)(facts->state_size + 2 * sizeof(pend_member) + 4096 + 512 * facts->body_count +
                    facts->mote_cache_size);
}

/* The last copy sets the lanes' form, since the first often is a special case, such as flat. */
static pend_status open_shared(pend_crew *crew, pend_cpu cpu, pend_error *error)
{
    const pend_lane_type *lanes = crew->batch->first.type->lanes;
    const pend_status status =
        pend_copy_make(&crew->model, crew->batch, crew->batch->count - 1, error);
    if (status == PEND_FAILED) return status;
    /* A map may have cells that are invalid. */
    if (status == PEND_INVALID) crew->model.system = crew->batch->first;
    const void *model = crew->model.system.settings;
    crew->shared = pend_allocate_aligned(
        lanes ? lanes->size(model, cpu) : crew->batch->first.type->together->scratch_size(model));
    if (!crew->shared) return PEND_NO_MEMORY(error);
    if (lanes) lanes->open(crew->shared, model, cpu);
    return PEND_OK;
}

pend_status pend_crew_enlist(pend_crew *crew, size_t slot, int64_t index,
                             const pend_context *context, pend_error *error)
{
    pend_member *member = &crew->members[slot];
    member->index = index;
    member->is_new = true;
    memset(member->memo, 0, sizeof member->memo);
    pend_motes_release(&member->motes);
    if (crew->size > 1 && !crew->shared) PEND_TRY(open_shared(crew, context->cpu, error));
    PEND_TRY(pend_copy_make(&member->copy, crew->batch, index, error));
    const pend_system *system = &member->copy.system;
    const pend_system_type *type = system->type;
    const bool fits = crew->shared && type->lanes &&
                      type->lanes->fits(crew->model.system.settings, system->settings);
    member->goes_together = crew->shared && type->together &&
                            type->together->fits(crew->model.system.settings, system->settings);
    PEND_TRY(pend_motion_prepare(&member->motion, system, context, fits ? crew->shared : NULL, slot,
                                 error));
    member->motion.skips_ledger =
        crew->batch->is_map || pend_batch_watch_number(crew->batch, index) < 0;
    return PEND_OK;
}

static void step_together(const pend_crew *crew, uint32_t slots, pend_cpu cpu)
{
    pend_companion runs[PEND_MAX_TOGETHER];
    pend_member *members[PEND_MAX_TOGETHER];
    size_t count = 0;
    for (size_t slot = 0; slot < crew->size; slot++) {
        pend_member *member = members[count] = &crew->members[slot];
        if (slots >> slot & 1 && member->goes_together && !member->is_new)
            runs[count++] =
                (pend_companion){member->copy.system.settings, .state = member->motion.state};
    }
    if (count > 0) crew->batch->first.type->together->advance(runs, count, crew->shared, cpu);
    for (size_t i = 0; i < count; i++) members[i]->piece = runs[i].piece;
}

void pend_crew_step(pend_crew *crew, uint32_t slots, pend_cpu cpu)
{
    if (crew->batch->first.type->together) {
        step_together(crew, slots, cpu);
        return;
    }
    const void *newcomers[PEND_LANES] = {0};
    for (size_t slot = 0; slot < crew->size; slot++) {
        const pend_member *member = &crew->members[slot];
        if (!member->motion.is_in_lane) slots &= ~(1U << slot);
        if (slots >> slot & 1 && member->is_new) newcomers[slot] = member->copy.system.settings;
    }
    if (slots) crew->batch->first.type->lanes->step(crew->shared, slots, newcomers, cpu);
}

pend_status pend_crew_take_piece(pend_crew *crew, size_t slot, pend_error *error)
{
    pend_member *member = &crew->members[slot];
    pend_motion *motion = &member->motion;
    const bool was_new = member->is_new;
    member->is_new = false;
    pend_status status = PEND_OK;
    if (motion->is_in_lane)
        status = pend_motion_accept(motion, motion->system->type->lanes->piece(crew->shared, slot),
                                    error);
    else if (member->piece.end > member->piece.start)
        status = pend_motion_accept(motion, member->piece, error);
    else
        status = was_new ? pend_motion_begin(motion, error) : pend_motion_advance(motion, error);
    member->piece = (pend_piece){0};
    return status == PEND_OK ? status : pend_batch_blame(crew->batch, member->index, status, error);
}

void pend_crew_release(pend_crew *crew)
{
    for (size_t slot = 0; slot < crew->size; slot++) {
        pend_motion_release(&crew->members[slot].motion);
        pend_copy_release(&crew->members[slot].copy);
        pend_motes_release(&crew->members[slot].motes);
    }
    pend_copy_release(&crew->model);
    free(crew->shared);
    crew->shared = NULL;
}
