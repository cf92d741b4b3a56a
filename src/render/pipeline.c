/* A worker takes a group of frames for itself. Once every group is taken, it joins the one with
 * the most left: there the workers paint side by side, and take turns at the encoder. */
#include "render/pipeline.h"

#include "base/threads.h"
#include "render/studio.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct group {
    int64_t taken, encoded, end; /* the next frame to be so, and the one past the last */
} group;

typedef struct pipeline {
    const pend_file_format *format;
    const pend_framing *framing;
    const pend_reel *reel;
    pend_sink *sink;

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t turn;
    PEND_ARRAY(group) groups;
    size_t started;
    pend_tally *tally;
    pend_status status;
    pend_error *error;
} pipeline;

static int64_t frames_left(const group *of)
{
    return of ? of->end - of->taken : 0;
}

/* Gives -1 when there is nothing more to do. */
static int64_t take_frame(pipeline *self, group **mine)
{
    pthread_mutex_lock(&self->lock);
    if (frames_left(*mine) == 0 && self->started < self->groups.count) {
        *mine = &self->groups.items[self->started++];
    } else if (frames_left(*mine) == 0) {
        for (size_t i = 0; i < self->groups.count; i++)
            if (frames_left(&self->groups.items[i]) > frames_left(*mine))
                *mine = &self->groups.items[i];
    }
    const int64_t frame = self->status == PEND_OK && frames_left(*mine) > 0 ? (*mine)->taken++ : -1;
    pthread_mutex_unlock(&self->lock);
    return frame;
}

/* False if another worker has failed. */
static bool wait_for_turn(pipeline *self, const group *mine, int64_t frame)
{
    pthread_mutex_lock(&self->lock);
    while (self->status == PEND_OK && mine->encoded != frame)
        pthread_cond_wait(&self->turn, &self->lock);
    const bool may_go_on = self->status == PEND_OK;
    pthread_mutex_unlock(&self->lock);
    return may_go_on;
}

static pend_tally pass_turn(pipeline *self, group *mine)
{
    pthread_mutex_lock(&self->lock);
    mine->encoded++;
    self->tally->done++;
    const pend_tally tally = *self->tally;
    pthread_cond_broadcast(&self->turn);
    pthread_mutex_unlock(&self->lock);
    return tally;
}

static pend_status make_frames(pipeline *self, pend_studio *studio, bool reports, pend_error *error)
{
    const pend_file_format *format = self->format;
    group *mine = NULL;
    for (int64_t frame; (frame = take_frame(self, &mine)) >= 0;) {
        const pend_picture *picture = NULL;
        PEND_TRY(pend_studio_paint(studio, self->framing, self->reel, frame, &picture, error));
        if (format->prepare)
            PEND_TRY(format->prepare(self->sink, &studio->desk, picture, frame, error));
        if (!wait_for_turn(self, mine, frame)) break;
        if (format->encode)
            PEND_TRY(format->encode(self->sink, &studio->desk, picture, frame, error));
        const pend_tally tally = pass_turn(self, mine);
        if (reports)
            PEND_TRY(pend_context_progress(self->sink->context, PEND_RENDERING, tally.done,
                                           tally.total, error));
    }
    return PEND_OK;
}

static void work(void *shared, int32_t worker)
{
    pipeline *self = shared;
    pend_studio studio = {0};
    pend_error error;
    const pend_status status = make_frames(self, &studio, worker == 0, &error);
    pthread_mutex_lock(&self->lock);
    if (status != PEND_OK && self->status == PEND_OK) {
        self->status = status;
        *self->error = error;
        pthread_cond_broadcast(&self->turn);
    }
    pthread_mutex_unlock(&self->lock);
    pend_studio_release(&studio);
}

pend_status pend_pipeline_run(const pend_target *target, const pend_framing *framing,
                              const pend_reel *reel, pend_sink *sink, pend_tally *tally,
                              pend_error *error)
{
    pipeline self = {
        target->format,           framing,        reel,          sink, PTHREAD_MUTEX_INITIALIZER,
        PTHREAD_COND_INITIALIZER, .tally = tally, .error = error};
    const int64_t frames = reel->end - reel->begin;
    const int64_t size = target->format->group > 0 ? target->format->group : reel->end;
    for (int64_t first = reel->begin; first < reel->end && self.status == PEND_OK;) {
        const int64_t end = (first / size + 1) * size;
        const group next = {first, first, end < reel->end ? end : reel->end};
        if (!PEND_PUSH(&self.groups, next)) self.status = PEND_NO_MEMORY(error);
        first = end;
    }
    pend_parallel(frames < target->threads ? (int32_t)frames : target->threads, work, &self);
    pthread_cond_destroy(&self.turn);
    pthread_mutex_destroy(&self.lock);
    free(self.groups.items);
    return self.status;
}
