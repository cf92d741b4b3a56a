/* The captions and chapters of all shots, on the clock of one file. */
#include "base/maths.h"
#include "render/job.h"
#include "shapes/notation.h"

typedef struct lister {
    pend_job *job;
    pend_passage *items;
    size_t count;
    double first, length; /* s: of the part, within the whole */
} lister;

static bool add(lister *self, double start, double end, const char *text)
{
    start = pend_max(start - self->first, 0);
    end = pend_min(end - self->first, self->length);
    if (end - start < 0.001) return true;
    pend_text plain = {0};
    pend_notation_add_plain(&plain, text);
    const char *kept =
        plain.failed ? NULL
                     : pend_arena_string(&self->job->arena, pend_text_string(&plain), plain.length);
    pend_text_release(&plain);
    self->items[self->count++] = (pend_passage){start, end, kept};
    return kept != NULL;
}

static bool list_captions(lister *self)
{
    const pend_scene *scene = self->job->production->scene;
    for (size_t i = 0; i < pend_scene_shot_count(scene); i++) {
        const pend_timeline *timeline = &pend_scene_shot(scene, i)->timeline;
        const double start = pend_scene_shot_start(scene, i),
                     length = i + 1 < pend_scene_shot_count(scene) ? timeline->length : HUGE_VAL;
        for (size_t k = 0; k < timeline->captions.count; k++) {
            const pend_phrase *caption = &timeline->captions.items[k];
            if (!add(self, start + caption->start, start + pend_min(caption->end, length),
                     caption->text))
                return false;
        }
    }
    return true;
}

/* MP4 moves the first chapter to 0, so there is always one there. */
static bool list_chapters(lister *self)
{
    const pend_scene *scene = self->job->production->scene;
    pend_phrase last = {.text =
                            scene->settings.title.text[0] ? scene->settings.title.text : "Start"};
    bool has_any = false;
    for (size_t i = 0; i < pend_scene_shot_count(scene); i++) {
        const pend_timeline *timeline = &pend_scene_shot(scene, i)->timeline;
        for (size_t k = 0; k < timeline->chapters.count; k++) {
            const pend_phrase next = {pend_scene_shot_start(scene, i) +
                                          timeline->chapters.items[k].start,
                                      0, timeline->chapters.items[k].text};
            if (!add(self, last.start, next.start, last.text)) return false;
            last = next;
            has_any = true;
        }
    }
    return !has_any || add(self, last.start, HUGE_VAL, last.text);
}

bool pend_job_list_captions(pend_job *self)
{
    const pend_scene *scene = self->production->scene;
    const pend_schedule *schedule = &self->target.schedule;
    size_t room = 1;
    for (size_t i = 0; i < pend_scene_shot_count(scene); i++)
        room += pend_scene_shot(scene, i)->timeline.captions.count +
                pend_scene_shot(scene, i)->timeline.chapters.count;
    lister list = {self, pend_arena_allocate(&self->arena, room, sizeof(pend_passage)), 0,
                   (double)schedule->first / schedule->fps,
                   (double)schedule->count / schedule->fps};
    if (!list.items || (self->target.has_caption_track && !list_captions(&list))) return false;
    self->target.clip.captions = (pend_passages){list.items, list.count};
    list.items += list.count;
    list.count = 0;
    if (!list_chapters(&list)) return false;
    self->target.clip.chapters = (pend_passages){list.items, list.count};
    return true;
}
