/* The keys `timeline` and `card`, and what happens when. */
#ifndef PEND_STAGE_TIMELINE_H
#define PEND_STAGE_TIMELINE_H

#include "sim/batch.h"
#include "stage/camera.h"
#include "stage/look.h"
#include "stage/notes/notes.h"
#include "stage/pacing.h"

typedef struct pend_event {
    double at, after, speed, pause, over;
    const pend_node *set;
    pend_words caption;
    double lasts;
    pend_words chapter;
} pend_event;

typedef PEND_LIST(pend_event) pend_events;

typedef struct pend_card {
    bool is_on;
    pend_words text, subtitle;
    double time;
} pend_card;

extern const pend_field pend_event_entry, pend_card_fields[];

/* How things are shown from a moment on. The first is the preset's own. */
typedef struct pend_cue {
    double film_time, over;
    bool changes_look, changes_camera;
    const pend_event *event;
    size_t setting_count; /* of the timeline's, that apply */
    /* From the preset with those settings. */
    const pend_look *look;
    const pend_camera *camera;
    const pend_notes *notes;
} pend_cue;

/* One key of a `set`. */
typedef struct pend_setting {
    const char *path;
    const pend_node *key, *value, *layer;
} pend_setting;

/* In seconds of film. */
typedef struct pend_phrase {
    double start, end;
    const char *text;
} pend_phrase;

/* Starts zeroed. */
typedef struct pend_timeline {
    bool is_even;  /* time runs at one speed, so `pacing` is not needed */
    double length; /* s of film */
    pend_pacing pacing;
    PEND_ARRAY(pend_cue) cues;
    PEND_ARRAY(pend_setting) settings;
    PEND_ARRAY(pend_epoch) epochs;
    PEND_ARRAY(pend_phrase) captions, chapters;
} pend_timeline;

/* Needs the pacing's speed and duration. Leaves the cues' pointers to the caller. */
pend_status pend_timeline_make(pend_timeline *self, pend_binder *binder, pend_events events,
                               const pend_card *card, const char *caption);
void pend_timeline_release(pend_timeline *self);

/* timeline_settings.c. The patterns end with NULL. */
bool pend_path_is_under_any(const char *path, const char *const *patterns);
/* Notes an event's settings, and adds its cue. */
pend_status pend_timeline_add_cue(pend_timeline *self, pend_binder *binder,
                                  const pend_event *event);
/* The preset's tree with a cue's settings; NULL without memory. */
const pend_node *pend_timeline_tree(const pend_timeline *self, pend_binder *binder,
                                    const pend_node *tree, size_t cue);
/* Once those trees are known to be valid: refuses what cannot change, and makes the epochs. */
pend_status pend_timeline_check(pend_timeline *self, pend_binder *binder,
                                const pend_system *system);

/* The index of the last cue that has begun. */
size_t pend_timeline_cue(const pend_timeline *self, double film_time);
/* How far a cue has taken effect, from 0 to 1. */
double pend_cue_share(const pend_cue *cue, double film_time);
/* "" while there is none. */
const char *pend_timeline_caption(const pend_timeline *self, double film_time);

#endif
