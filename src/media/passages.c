/* A film's subtitle track and chapters. */
#include "media/container.h"
#include "media/subtitles.h"

#include <libavutil/intreadwrite.h>
#include <math.h>

static const AVRational millisecond = {1, 1000};

/* 3GPP's sample description: centred at the foot, with no box, in white 18 pt of one font. */
static const uint8_t timed_text[] = {0,   0,   0,    0,    1,    0xFF, 0, 0,   0,   0,   0,   0,
                                     0,   0,   0,    0,    0,    0,    0, 0,   0,   0,   0,   1,
                                     0,   18,  0xFF, 0xFF, 0xFF, 0xFF, 0, 0,   0,   18,  'f', 't',
                                     'a', 'b', 0,    1,    0,    1,    5, 'A', 'r', 'i', 'a', 'l'};

/* Containers take three letters. */
static const char *long_code(const char *language)
{
    static const char *const codes[] = {"arara", "deger", "eneng", "esspa", "frfre", "hihin",
                                        "itita", "jajpn", "kokor", "nldut", "plpol", "ptpor",
                                        "rurus", "trtur", "ukukr", "zhchi"};
    const size_t length = strcspn(language, "-_");
    for (size_t i = 0; length == 2 && i < PEND_COUNT(codes); i++)
        if (strncmp(codes[i], language, 2) == 0) return codes[i] + strlen(codes[i]) - 3;
    return strlen(language) == 3 ? language : "und";
}

static int hold_caption(pend_container *container, const AVStream *stream,
                        const pend_passage *caption)
{
    const bool is_webvtt = stream->codecpar->codec_id == AV_CODEC_ID_WEBVTT;
    pend_text text = {0};
    if (is_webvtt)
        pend_subtitle_add(&text, caption->text, true);
    else
        pend_text_add(&text, caption->text);
    const size_t head = is_webvtt ? 0 : 2;
    AVPacket *packet = av_packet_alloc();
    int result =
        packet && !text.failed ? av_new_packet(packet, (int)(head + text.length)) : AVERROR(ENOMEM);
    if (result >= 0) {
        if (head > 0) AV_WB16(packet->data, (uint16_t)text.length);
        memcpy(packet->data + head, pend_text_string(&text), text.length);
        packet->pts = packet->dts = llround(caption->start * 1000);
        packet->duration = llround(caption->end * 1000) - packet->pts;
        packet->flags |= AV_PKT_FLAG_KEY;
        result = pend_container_hold(container, packet, stream->index, millisecond);
    }
    av_packet_free(&packet);
    pend_text_release(&text);
    return result;
}

int pend_container_add_captions(pend_container *container)
{
    const pend_clip *clip = container->sink->clip;
    AVStream *stream = avformat_new_stream(container->format, NULL);
    if (!stream) return AVERROR(ENOMEM);
    const bool is_webvtt = strcmp(container->sink->format->muxer, "webm") == 0;
    AVCodecParameters *parameters = stream->codecpar;
    stream->time_base = millisecond;
    parameters->codec_type = AVMEDIA_TYPE_SUBTITLE;
    parameters->codec_id = is_webvtt ? AV_CODEC_ID_WEBVTT : AV_CODEC_ID_MOV_TEXT;
    if (!is_webvtt) {
        parameters->extradata = av_mallocz(sizeof timed_text + AV_INPUT_BUFFER_PADDING_SIZE);
        if (!parameters->extradata) return AVERROR(ENOMEM);
        memcpy(parameters->extradata, timed_text, sizeof timed_text);
        parameters->extradata_size = (int)sizeof timed_text;
    }
    int result = clip->language
                     ? av_dict_set(&stream->metadata, "language", long_code(clip->language), 0)
                     : 0;
    for (size_t i = 0; i < clip->captions.count && result >= 0; i++)
        result = hold_caption(container, stream, &clip->captions.items[i]);
    return result;
}

int pend_container_add_chapters(pend_container *container)
{
    const pend_passages *chapters = &container->sink->clip->chapters;
    AVFormatContext *format = container->format;
    format->chapters = av_calloc(chapters->count, sizeof(void *));
    int result = format->chapters ? 0 : AVERROR(ENOMEM);
    for (size_t i = 0; i < chapters->count && result >= 0; i++) {
        AVChapter *chapter = av_mallocz(sizeof *chapter);
        if (!chapter) return AVERROR(ENOMEM);
        format->chapters[format->nb_chapters++] = chapter;
        *chapter = (AVChapter){.id = (int64_t)i + 1,
                               .time_base = millisecond,
                               .start = llround(chapters->items[i].start * 1000),
                               .end = llround(chapters->items[i].end * 1000)};
        result = av_dict_set(&chapter->metadata, "title", chapters->items[i].text, 0);
    }
    return result;
}
