/* The stage under each cue of the timeline. All share one survey and one track. */
#include "base/maths.h"
#include "stage/stage.h"

#include <stdlib.h>

void pend_stage_track_cues(pend_stage *stage)
{
    const pend_timeline *timeline = stage->timeline;
    if (timeline->cues.count == 1) return;
    pend_look *all = &stage->tracked;
    *all = *stage->look;
    for (size_t i = 1; i < timeline->cues.count; i++) {
        const pend_look *look = timeline->cues.items[i].look;
        const double own = pend_trail_length(&look->trail, stage->speed, 1),
                     longest = pend_trail_length(&all->trail, stage->speed, 1);
        if (look->trail.is_on && !all->trail.is_on)
            all->trail = look->trail;
        else if (look->trail.is_on)
            all->trail.length = pend_max(own, longest);
        all->rods.is_on |= look->rods.is_on;
        all->bobs.is_on |= look->bobs.is_on;
        all->axes.is_on |= look->axes.is_on;
    }
    stage->look = all;
}

pend_status pend_stage_make_cued(pend_stage *stage, pend_error *error)
{
    const pend_timeline *timeline = stage->timeline;
    if (timeline->cues.count == 1) return PEND_OK;
    pend_stage *cued = calloc(timeline->cues.count, sizeof *cued);
    if (!cued) return PEND_NO_MEMORY(error);
    stage->cued = cued;
    for (size_t i = 0; i < timeline->cues.count; i++) {
        const pend_cue *cue = &timeline->cues.items[i];
        pend_stage *own = &cued[i];
        *own = *stage;
        own->look = cue->look;
        own->camera = cue->camera;
        own->notes = cue->notes;
        own->trails = own->exposed = (pend_trails){.range = stage->trails.range};
        own->bodies = calloc(stage->system->facts.body_count + 1, sizeof *own->bodies);
        if (!own->bodies) return PEND_NO_MEMORY(error);
        pend_stage_describe_bodies(own);
        if (!pend_stage_resolve_trails(own)) return PEND_NO_MEMORY(error);
        if (own->trails.bodies.count != stage->trails.bodies.count) own->trails.bodies.count = 0;
    }
    return PEND_OK;
}

void pend_stage_release_cued(pend_stage *stage)
{
    for (size_t i = 0; stage->cued && i < stage->timeline->cues.count; i++) {
        free(stage->cued[i].bodies);
        free(stage->cued[i].trails.bodies.items);
        free(stage->cued[i].exposed.bodies.items);
    }
    free(stage->cued);
}

const pend_stage *pend_stage_at_cue(const pend_stage *stage, size_t cue)
{
    return stage->cued ? &stage->cued[cue] : stage;
}

bool pend_stage_camera_moves(const pend_stage *stage)
{
    bool moves = pend_camera_moves(stage->camera);
    for (size_t i = 0; i < stage->timeline->cues.count; i++)
        moves |= stage->timeline->cues.items[i].changes_camera;
    return moves;
}
