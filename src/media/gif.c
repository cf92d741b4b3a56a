/* GIF, with one palette and no dither, so that what stands still costs nothing. */
#include "base/text.h"
#include "media/container.h"
#include "media/palette.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    MAX_FPS = 50, /* browsers turn a delay below 2 cs into 10 */
    MAX_SIDE = 8192,
    PREVIEWS = 24,
    SAMPLES_PER_PREVIEW = 40000,
    UNNOTICED_LEVELS = 4, /* a pixel that changes by no more keeps its index */
};

typedef struct gif {
    pend_sink sink;
    pend_container container;
    pend_indexer indexer;
    pend_changes changes;
    AVCodecContext *encoder;
    AVFrame *frame;
    AVPacket *packet;
    uint8_t *indices; /* what the viewer shows */
} gif;

/* Rounding each time, not each delay, keeps 30 fps from becoming 33. */
static int64_t centiseconds_at(const pend_clip *clip, int64_t frame)
{
    return av_rescale(frame, 100 * (int64_t)clip->rate.seconds, clip->rate.frames);
}

static pend_status open_gif(pend_sink *sink, pend_error *error)
{
    gif *self = (gif *)sink;
    const pend_clip *clip = sink->clip;
    PEND_TRY(
        pend_container_open(&self->container, sink, "gif", "gif", (AVRational){1, 100}, error));
    self->encoder = pend_container_encoder(&self->container, AV_PIX_FMT_PAL8);
    self->frame = av_frame_alloc();
    self->packet = av_packet_alloc();
    self->indices = av_calloc((size_t)clip->width, (size_t)clip->height);
    if (!self->encoder || !self->frame || !self->packet || !self->indices ||
        !pend_changes_init(&self->changes, clip->width, clip->height))
        return PEND_NO_MEMORY(error);
    self->frame->format = AV_PIX_FMT_PAL8;
    self->frame->width = clip->width;
    self->frame->height = clip->height;
    self->frame->linesize[0] = clip->width;
    self->frame->data[0] = self->indices;
    self->frame->data[1] = (uint8_t *)self->indexer.colors;

    /* On a clear background each frame is whole, and is cleared away before the next. */
    const int opened = pend_encoder_open(self->encoder, clip->has_alpha ? "gifflags=0" : "");
    PEND_TRY(pend_container_check(&self->container, opened, error));
    char options[64];
    pend_format(options, sizeof options, "loop=0:final_delay=%" PRId64,
                centiseconds_at(clip, clip->count) - centiseconds_at(clip, clip->count - 1));
    return pend_container_begin(&self->container, self->encoder, options, error);
}

static pend_status preview(pend_sink *sink, const pend_picture *picture, pend_error *error)
{
    gif *self = (gif *)sink;
    if (!pend_indexer_sample(&self->indexer, picture, SAMPLES_PER_PREVIEW))
        return PEND_NO_MEMORY(error);
    return PEND_OK;
}

static bool looks_the_same(uint32_t a, uint32_t b)
{
    for (uint32_t shift = 0; shift < 32; shift += 8)
        if (abs((int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF)) > UNNOTICED_LEVELS)
            return false;
    return true;
}

static void index_row(gif *self, const uint32_t *pixels, uint32_t background, pend_area area,
                      uint8_t *indices)
{
    for (int32_t x = area.left; x < area.right; x++) {
        const uint32_t color = pixels[x] == background ? 0 : pend_pixel_on_off(pixels[x]);
        if (color == 0)
            indices[x] = 0;
        else if (!looks_the_same(color, self->indexer.colors[indices[x]]))
            indices[x] = pend_indexer_find(&self->indexer, color);
    }
}

static pend_status encode(pend_sink *sink, const pend_desk *desk, const pend_picture *picture,
                          int64_t frame, pend_error *error)
{
    (void)desk;
    gif *self = (gif *)sink;
    const pend_clip *clip = sink->clip;
    for (size_t i = 0; frame == 0 && i < clip->ink_count; i++)
        if (!pend_indexer_expect(&self->indexer, clip->inks[i], picture->background))
            return PEND_NO_MEMORY(error);
    if (frame == 0) PEND_TRY(pend_indexer_choose(&self->indexer, picture->background, error));
    const bool *tiles = pend_changes_note(&self->changes, picture);
    const size_t width = (size_t)picture->width;
    for (pend_tile_walk walk = {0}; pend_tile_walk_next(&walk, picture, tiles);)
        for (size_t y = (size_t)walk.area.top; y < (size_t)walk.area.bottom; y++)
            index_row(self, picture->pixels + y * width, picture->background, walk.area,
                      self->indices + y * width);
    /* FFmpeg clears a frame away only if it has a clear pixel. */
    if (clip->has_alpha && !memchr(self->indices, 0, width * (size_t)picture->height))
        self->indices[0] = 0;

    self->frame->pts = centiseconds_at(clip, frame);
    int result = avcodec_send_frame(self->encoder, self->frame);
    if (result >= 0) result = avcodec_receive_packet(self->encoder, self->packet);
    PEND_TRY(pend_container_check(&self->container, result, error));
    self->packet->duration = centiseconds_at(clip, frame + 1) - self->frame->pts;
    return pend_container_write(&self->container, self->packet, error);
}

/* FFmpeg writes none, so it takes the place of the last byte, which ends the file. */
static pend_status add_comment(const pend_sink *sink, const char *comment, pend_error *error)
{
    if (lseek(sink->file.descriptor, -1, SEEK_END) < 0)
        return PEND_FAIL_WRITING(error, sink->clip->path, errno);
    pend_text bytes = {0};
    pend_text_add(&bytes, "\x21\xFE");
    for (uint8_t length = 1; length > 0; comment += length) {
        length = (uint8_t)strnlen(comment, UINT8_MAX);
        pend_text_add_bytes(&bytes, &length, 1);
        pend_text_add_bytes(&bytes, comment, length);
    }
    pend_text_add(&bytes, ";");
    const pend_status status = bytes.failed ? PEND_NO_MEMORY(error)
                                            : pend_write_all(sink->file.descriptor, bytes.bytes,
                                                             bytes.length, sink->clip->path, error);
    pend_text_release(&bytes);
    return status;
}

static pend_status finish(pend_sink *sink, pend_error *error)
{
    PEND_TRY(pend_container_end(&((gif *)sink)->container, error));
    return sink->clip->recipe[0] ? add_comment(sink, sink->clip->recipe, error) : PEND_OK;
}

static void release(pend_sink *sink)
{
    gif *self = (gif *)sink;
    avcodec_free_context(&self->encoder);
    av_frame_free(&self->frame);
    av_packet_free(&self->packet);
    av_free(self->indices);
    pend_changes_release(&self->changes);
    pend_indexer_release(&self->indexer);
    pend_container_release(&self->container);
}

const pend_file_format pend_gif = {.extension = "gif",
                                   .is_film = true,
                                   .alpha = PEND_ALPHA_ON_OFF,
                                   .max_side = MAX_SIDE,
                                   .max_fps = MAX_FPS,
                                   .bytes_per_pixel = 8,
                                   .previews = PREVIEWS,
                                   .sink_size = sizeof(gif),
                                   .open = open_gif,
                                   .preview = preview,
                                   .encode = encode,
                                   .finish = finish,
                                   .release = release};
