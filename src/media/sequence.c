/* Numbered PNG frames. They gather in a hidden folder, and take the earlier run's place at the end.
 * Only files that carry Pendulate's tag for their own number are ever replaced or removed. */
#include "base/memory.h"
#include "base/text.h"
#include "media/numbering.h"
#include "media/png.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

static const char staging_prefix[] = ".pendulate-frames-";

typedef PEND_ARRAY(int64_t) numbers;

typedef struct sequence {
    pend_sink sink;
    pend_numbering numbering;
    char folder_path[PATH_MAX], staging_path[PATH_MAX];
    DIR *folder, *staging; /* the latter is locked for as long as its run lives */
    atomic_int_fast64_t bytes;
    bool is_published;
} sequence;

/* The names in the hidden folder: they do not end in .png, so no search takes them for frames. */
static void staged_name(char name[32], const char *age, int64_t number)
{
    pend_format(name, 32, "%s%" PRId64, age, number);
}

static pend_status find_earlier(sequence *self, bool warns, numbers *earlier, pend_error *error)
{
    const pend_clip *clip = self->sink.clip;
    rewinddir(self->folder);
    for (const struct dirent *entry; (entry = readdir(self->folder));) {
        const int64_t number = pend_numbering_match(&self->numbering, entry->d_name);
        if (number < 0) continue;
        if (pend_png_is_frame(dirfd(self->folder), entry->d_name, number)) {
            if (!PEND_PUSH(earlier, number)) return PEND_NO_MEMORY(error);
        } else if (number >= clip->first && number < clip->first + clip->count) {
            return PEND_FAIL(error,
                             "'%s/%s' is in the way, and is not a frame that Pendulate wrote; "
                             "move it, or choose another folder",
                             self->folder_path, entry->d_name);
        } else if (warns) {
            warns = false;
            pend_context_notify(
                self->sink.context, PEND_WARNING,
                "'%s/%s' is named like a frame, but Pendulate did not write it; it is kept",
                self->folder_path, entry->d_name);
        }
    }
    return PEND_OK;
}

static pend_status open_sequence(pend_sink *sink, pend_error *error)
{
    sequence *self = (sequence *)sink;
    const char *path = sink->clip->path;
    if (sink->clip->part) return PEND_OK;
    PEND_TRY(pend_numbering_parse(path, &self->numbering, error));
    pend_path_folder(path, self->folder_path);
    PEND_TRY(pend_folder_create(self->folder_path, error));
    pend_format(self->staging_path, PATH_MAX, "%s/%sXXXXXX", self->folder_path, staging_prefix);
    self->folder = opendir(self->folder_path);
    if (!self->folder) return PEND_FAIL_WRITING(error, path, errno);

    (void)flock(dirfd(self->folder), LOCK_EX);
    self->staging = mkdtemp(self->staging_path) ? opendir(self->staging_path) : NULL;
    if (!self->staging) return PEND_FAIL_WRITING(error, path, errno);
    (void)flock(dirfd(self->staging), LOCK_EX);
    numbers earlier = {0};
    const pend_status status = find_earlier(self, false, &earlier, error);
    free(earlier.items);
    (void)flock(dirfd(self->folder), LOCK_UN);
    return status;
}

static int create_frame(const sequence *self, int64_t number)
{
    char name[32];
    staged_name(name, "new", number);
    return self->sink.clip->part
               ? memfd_create(name, MFD_CLOEXEC)
               : openat(dirfd(self->staging), name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

static pend_status hand_over(const pend_clip *clip, int64_t number, int file, size_t size,
                             pend_error *error)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) return PEND_NO_MEMORY(error);
    const pend_status status = pend_part_add(clip->part, number, bytes, size, false, error);
    (void)munmap(bytes, size);
    return status;
}

static pend_status adopt(pend_sink *sink, const pend_record *record, int64_t frame,
                         pend_error *error)
{
    sequence *self = (sequence *)sink;
    const char *path = sink->clip->path;
    const int file = create_frame(self, sink->clip->first + frame);
    if (file < 0) return PEND_FAIL_WRITING(error, path, errno);
    const pend_status status = pend_write_all(file, record->bytes, record->stored, path, error);
    self->bytes += (int64_t)record->stored;
    if (close(file) != 0 && status == PEND_OK) return PEND_FAIL_WRITING(error, path, errno);
    return status;
}

static pend_status write_frame(pend_sink *sink, pend_desk *desk, const pend_picture *picture,
                               int64_t frame, pend_error *error)
{
    sequence *self = (sequence *)sink;
    const int64_t number = sink->clip->first + frame;
    const int file = create_frame(self, number);
    if (file < 0) return PEND_FAIL_WRITING(error, sink->clip->path, errno);
    int64_t size = 0;
    pend_clip own = *sink->clip;
    pend_text recipe = {0};
    if (own.recipe_time > 0) {
        pend_text_add_bytes(&recipe, own.recipe, own.recipe_time);
        pend_text_add_number(&recipe, picture->time);
        pend_text_add(&recipe, own.recipe + own.recipe_time + strlen("auto"));
        own.recipe = pend_text_string(&recipe);
    }
    pend_status status = recipe.failed
                             ? PEND_NO_MEMORY(error)
                             : pend_png_write(&own, desk, picture, number, file, &size, error);
    pend_text_release(&recipe);
    if (status == PEND_OK && own.part) status = hand_over(&own, number, file, (size_t)size, error);
    if (close(file) != 0 && status == PEND_OK)
        status = PEND_FAIL_WRITING(error, sink->clip->path, errno);
    self->bytes += size;
    return status;
}

static bool move_frame(const sequence *self, const char *age, int64_t number, bool into_view)
{
    char hidden[32];
    char shown[NAME_MAX + 1];
    staged_name(hidden, age, number);
    pend_numbering_name(&self->numbering, number, shown);
    const int folder = dirfd(self->folder), staging = dirfd(self->staging);
    return (into_view ? renameat(staging, hidden, folder, shown)
                      : renameat(folder, shown, staging, hidden)) == 0;
}

static pend_status finish(pend_sink *sink, pend_error *error)
{
    const bool is_on_disk = syncfs(dirfd(((sequence *)sink)->staging)) == 0 || errno == ENOSYS;
    return is_on_disk ? PEND_OK : PEND_FAIL_WRITING(error, sink->clip->path, errno);
}

/* All earlier frames leave before a new one arrives, and a failure puts them back. */
static pend_status exchange(const sequence *self, const numbers *earlier, pend_error *error)
{
    const pend_clip *clip = self->sink.clip;
    size_t left = 0;
    int64_t arrived = 0;
    while (left < earlier->count && move_frame(self, "old", earlier->items[left], false)) left++;
    while (left == earlier->count && arrived < clip->count &&
           move_frame(self, "new", clip->first + arrived, true))
        arrived++;
    if (arrived == clip->count) return PEND_OK;
    const int cause = errno;
    while (arrived > 0) move_frame(self, "new", clip->first + --arrived, false);
    while (left > 0) move_frame(self, "old", earlier->items[--left], true);
    return PEND_FAIL_WRITING(error, clip->path, cause);
}

/* Earlier frames go only once a run has replaced them. */
static void remove_staging(DIR *folder, const char *name, DIR *staging, bool is_replaced)
{
    rewinddir(staging);
    for (const struct dirent *entry; (entry = readdir(staging));)
        if (strncmp(entry->d_name, "new", 3) == 0 ||
            (is_replaced && strncmp(entry->d_name, "old", 3) == 0))
            unlinkat(dirfd(staging), entry->d_name, 0);
    unlinkat(dirfd(folder), name, AT_REMOVEDIR);
}

/* What killed runs have left. */
static void remove_abandoned(DIR *folder)
{
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, staging_prefix, strlen(staging_prefix)) != 0) continue;
        const int opened =
            openat(dirfd(folder), entry->d_name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        DIR *staging = opened < 0 ? NULL : fdopendir(opened);
        if (!staging) continue;
        if (flock(opened, LOCK_EX | LOCK_NB) == 0)
            remove_staging(folder, entry->d_name, staging, true);
        closedir(staging);
    }
}

static pend_status publish(pend_sink *sink, pend_error *error)
{
    sequence *self = (sequence *)sink;
    sink->bytes = self->bytes;
    numbers earlier = {0};
    (void)flock(dirfd(self->folder), LOCK_EX);
    pend_status status = find_earlier(self, true, &earlier, error);
    if (status == PEND_OK) status = exchange(self, &earlier, error);
    self->is_published = status == PEND_OK;
    if (status == PEND_OK) remove_abandoned(self->folder);
    (void)flock(dirfd(self->folder), LOCK_UN);

    size_t removed = 0;
    for (size_t i = 0; i < earlier.count; i++)
        removed += earlier.items[i] < sink->clip->first ||
                   earlier.items[i] >= sink->clip->first + sink->clip->count;
    if (status == PEND_OK && removed > 0)
        pend_context_notify(sink->context, PEND_WARNING,
                            "%s: removed an earlier run's other frames (%zu)", sink->clip->path,
                            removed);
    free(earlier.items);
    return status;
}

static void release(pend_sink *sink)
{
    const sequence *self = (sequence *)sink;
    if (self->staging) {
        remove_staging(self->folder, pend_path_name(self->staging_path), self->staging,
                       self->is_published);
        closedir(self->staging);
    }
    if (self->folder) closedir(self->folder);
}

const pend_file_format pend_png_sequence = {.extension = "png",
                                            .is_film = true,
                                            .is_numbered = true,
                                            .is_lossless = true,
                                            .alpha = PEND_ALPHA_FULL,
                                            .max_side = PEND_MAX_PNG_SIDE,
                                            .bytes_per_pixel = PEND_PNG_BYTES_PER_PIXEL,
                                            .group = 1,
                                            .sink_size = sizeof(sequence),
                                            .open = open_sequence,
                                            .prepare = write_frame,
                                            .adopt = adopt,
                                            .finish = finish,
                                            .publish = publish,
                                            .release = release};
