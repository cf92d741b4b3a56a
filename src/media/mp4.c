/* H.264 in MP4. x264's bytes depend on its thread count, so each group of frames has an encoder of
 * its own on one thread, and the groups are joined in order. */
#include "base/memory.h"
#include "media/container.h"
#include "media/yuv.h"

#include <pthread.h>
#include <stdlib.h>

enum { GROUP_FRAMES = 100, REORDERED_FRAMES = 2, MAX_SIDE = 8192 };

/* A constant quantiser needs no look-ahead, which on a still background is half of the time. The
 * wide search follows a fast bob, and costs nothing where nothing moves. */
static const char encoder_options[] =
    "preset=veryfast:profile=high:x264-params='cpu-independent=1:stitchable=1:scenecut=0:"
    "qp=24:pbratio=1.6:b-adapt=0:weightp=0:weightb=0:"
    "me=umh:merange=32:direct=auto:partitions=all:trellis=1'";

typedef struct group {
    AVCodecContext *encoder;
    PEND_ARRAY(AVPacket *) packets;
    bool is_done;
} group;

typedef struct mp4 {
    pend_sink sink;
    pend_container container;
    group *groups;
    int64_t group_count;
    pthread_mutex_t lock; /* of the container, `is_done`, and what follows */
    int64_t groups_written, packets_written;
} mp4;

static pend_status open_mp4(pend_sink *sink, pend_error *error)
{
    mp4 *self = (mp4 *)sink;
    const pend_clip *clip = sink->clip;
    pthread_mutex_init(&self->lock, NULL);
    const int64_t count = (clip->count + GROUP_FRAMES - 1) / GROUP_FRAMES;
    self->groups = calloc((size_t)count, sizeof *self->groups);
    if (!self->groups) return PEND_NO_MEMORY(error);
    self->group_count = count;
    return pend_container_open(&self->container, sink, "mp4", "libx264",
                               (AVRational){clip->rate.seconds, clip->rate.frames}, error);
}

static pend_status convert(pend_sink *sink, pend_desk *desk, const pend_picture *picture,
                           int64_t frame, pend_error *error)
{
    (void)sink;
    (void)frame;
    const size_t size = (size_t)picture->width * (size_t)picture->height * 3 / 2;
    const bool *tiles = pend_desk_take(desk, picture, size + AV_INPUT_BUFFER_PADDING_SIZE);
    if (!tiles) return PEND_NO_MEMORY(error);
    pend_yuv_convert(picture, tiles, desk->bytes);
    return PEND_OK;
}

static pend_status start_group(mp4 *self, group *started, pend_error *error)
{
    AVCodecContext *encoder = pend_container_encoder(&self->container, AV_PIX_FMT_YUV420P);
    started->encoder = encoder;
    if (!encoder) return PEND_NO_MEMORY(error);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1; /* with BT.709's curve, browsers disagree */
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    PEND_TRY(
        pend_container_check(&self->container, pend_encoder_open(encoder, encoder_options), error));
    if (started != self->groups) return PEND_OK;
    pthread_mutex_lock(&self->lock);
    const pend_status status =
        pend_container_begin(&self->container, encoder, "movflags=+faststart", error);
    pthread_mutex_unlock(&self->lock);
    return status;
}

/* A NULL frame drains the encoder. Gives FFmpeg's result. */
static int feed(group *fed, const AVFrame *frame)
{
    int result = avcodec_send_frame(fed->encoder, frame);
    while (result >= 0) {
        AVPacket *packet = av_packet_alloc();
        result = packet ? avcodec_receive_packet(fed->encoder, packet) : AVERROR(ENOMEM);
        if (result >= 0 && !PEND_PUSH(&fed->packets, packet)) result = AVERROR(ENOMEM);
        if (result < 0) av_packet_free(&packet);
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ? 0 : result;
}

static void keep_bytes(void *opaque, uint8_t *bytes) /* NOLINT(readability-non-const-parameter) */
{
    (void)opaque;
    (void)bytes;
}

/* x264 copies the picture before `feed` returns, so the desk's bytes are only lent. */
static int feed_desk(group *fed, const pend_desk *desk, int64_t index)
{
    AVFrame *frame = av_frame_alloc();
    if (!frame) return AVERROR(ENOMEM);
    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = fed->encoder->width;
    frame->height = fed->encoder->height;
    frame->pts = index;
    const size_t size = (size_t)frame->width * (size_t)frame->height;
    frame->data[0] = desk->bytes;
    frame->data[1] = desk->bytes + size;
    frame->data[2] = desk->bytes + size + size / 4;
    frame->linesize[0] = frame->width;
    frame->linesize[1] = frame->linesize[2] = frame->width / 2;
    frame->buf[0] = av_buffer_create(desk->bytes, size * 3 / 2, keep_bytes, NULL, 0);
    const int result = frame->buf[0] ? feed(fed, frame) : AVERROR(ENOMEM);
    av_frame_free(&frame);
    return result;
}

static void release_packets(group *released)
{
    for (size_t i = 0; i < released->packets.count; i++)
        av_packet_free(&released->packets.items[i]);
    free(released->packets.items);
    *released = (group){0};
}

static pend_status write_done_groups(mp4 *self, pend_error *error)
{
    while (self->groups_written < self->group_count && self->groups[self->groups_written].is_done) {
        group *next = &self->groups[self->groups_written];
        next->is_done = false;
        for (size_t i = 0; i < next->packets.count; i++) {
            AVPacket *packet = next->packets.items[i];
            /* A short group would choose another lead of its own. */
            packet->dts = self->packets_written++ - REORDERED_FRAMES;
            packet->duration = 1;
            PEND_TRY(pend_container_write(&self->container, packet, error));
        }
        release_packets(next);
        self->groups_written++;
    }
    return PEND_OK;
}

static pend_status encode(pend_sink *sink, const pend_desk *desk, const pend_picture *picture,
                          int64_t frame, pend_error *error)
{
    (void)picture;
    mp4 *self = (mp4 *)sink;
    group *current = &self->groups[frame / GROUP_FRAMES];
    if (frame % GROUP_FRAMES == 0) PEND_TRY(start_group(self, current, error));
    PEND_TRY(pend_container_check(&self->container, feed_desk(current, desk, frame), error));
    if ((frame + 1) % GROUP_FRAMES != 0 && frame + 1 < sink->clip->count) return PEND_OK;

    PEND_TRY(pend_container_check(&self->container, feed(current, NULL), error));
    avcodec_free_context(&current->encoder);
    pthread_mutex_lock(&self->lock);
    current->is_done = true;
    const pend_status status = write_done_groups(self, error);
    pthread_mutex_unlock(&self->lock);
    return status;
}

static pend_status finish(pend_sink *sink, pend_error *error)
{
    return pend_container_end(&((mp4 *)sink)->container, error);
}

static void release(pend_sink *sink)
{
    mp4 *self = (mp4 *)sink;
    for (int64_t i = 0; i < self->group_count; i++) {
        avcodec_free_context(&self->groups[i].encoder);
        release_packets(&self->groups[i]);
    }
    if (self->groups) pthread_mutex_destroy(&self->lock);
    free(self->groups);
    pend_container_release(&self->container);
}

const pend_file_format pend_mp4 = {.extension = "mp4",
                                   .is_film = true,
                                   .needs_even_size = true,
                                   .max_side = MAX_SIDE,
                                   .bytes_per_pixel = 80,
                                   .group = GROUP_FRAMES,
                                   .sink_size = sizeof(mp4),
                                   .open = open_mp4,
                                   .prepare = convert,
                                   .encode = encode,
                                   .finish = finish,
                                   .release = release};
