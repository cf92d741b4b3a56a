/* PNG: its tags, and a whole 8-bit picture by stb_image_write with libdeflate. */
#include "media/png.h"

#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    HEADER_BYTES = 33,
    LARGEST_FRAME = 1 << 25
}; /* bytes; a larger picture is worth more effort */

static uint8_t *compress(const uint8_t *bytes, int length, int *packed_length, int quality)
{
    (void)quality;
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(length > LARGEST_FRAME ? 4 : 1);
    if (!compressor) return NULL;
    const size_t bound = libdeflate_zlib_compress_bound(compressor, (size_t)length);
    uint8_t *packed = malloc(bound);
    if (packed)
        *packed_length =
            (int)libdeflate_zlib_compress(compressor, bytes, (size_t)length, packed, bound);
    libdeflate_free_compressor(compressor);
    return packed;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(bytes, length) libdeflate_crc32(0, bytes, (size_t)(length))
#include <stb_image_write.h>

/* On a flat background, rows without a filter are both the fastest and the smallest. */
static void configure_stb(void)
{
    stbi_write_force_png_filter = 0;
}

static void add_word(pend_text *bytes, uint32_t word)
{
    const uint8_t big_endian[] = {(uint8_t)(word >> 24), (uint8_t)(word >> 16),
                                  (uint8_t)(word >> 8), (uint8_t)word};
    pend_text_add_bytes(bytes, big_endian, sizeof big_endian);
}

/* `body` starts with the chunk's type, and is released. */
static void add_chunk(pend_text *chunks, pend_text *body)
{
    chunks->failed |= body->failed;
    if (!body->failed) {
        add_word(chunks, (uint32_t)body->length - 4);
        pend_text_add_bytes(chunks, body->bytes, body->length);
        add_word(chunks, libdeflate_crc32(0, body->bytes, body->length));
    }
    pend_text_release(body);
}

static void add_frame_tag(pend_text *chunks, int64_t number)
{
    pend_text body = {0};
    pend_text_add_bytes(&body, "tEXtPendulate frame", sizeof "tEXtPendulate frame");
    pend_text_add_format(&body, "%" PRId64, number);
    add_chunk(chunks, &body);
}

static void add_text_chunk(pend_text *chunks, const char *keyword, const char *text)
{
    static const char uncompressed_and_untranslated[5] = {0};
    if (!text[0]) return;
    pend_text body = {0};
    pend_text_add_format(&body, "iTXt%s", keyword);
    pend_text_add_bytes(&body, uncompressed_and_untranslated, sizeof uncompressed_and_untranslated);
    pend_text_add(&body, text);
    add_chunk(chunks, &body);
}

void pend_png_add_texts(pend_text *chunks, const pend_clip *clip)
{
    add_text_chunk(chunks, "Pendulate recipe", clip->recipe);
    add_text_chunk(chunks, "Title", clip->title);
}

static void add_description(pend_text *chunks, const pend_clip *clip)
{
    pend_text body = {0};
    pend_text_add_bytes(&body, "sRGB", sizeof "sRGB"); /* the NUL is the perceptual intent */
    add_chunk(chunks, &body);

    const uint32_t per_metre = (uint32_t)lrint(clip->dpi / 0.0254);
    pend_text_add(&body, "pHYs");
    add_word(&body, per_metre);
    add_word(&body, per_metre);
    pend_text_add(&body, "\1");
    add_chunk(chunks, &body);
    pend_png_add_texts(chunks, clip);
}

static void convert(const pend_picture *picture, const bool *tiles, size_t channels, uint8_t *bytes)
{
    for (pend_tile_walk walk = {0}; pend_tile_walk_next(&walk, picture, tiles);) {
        for (size_t y = (size_t)walk.area.top; y < (size_t)walk.area.bottom; y++) {
            const size_t row = y * (size_t)picture->width;
            for (size_t i = row + (size_t)walk.area.left; i < row + (size_t)walk.area.right; i++) {
                const uint32_t pixel = pend_pixel_straight(picture->pixels[i]);
                uint8_t *out = bytes + i * channels;
                out[0] = (uint8_t)(pixel >> 16);
                out[1] = (uint8_t)(pixel >> 8);
                out[2] = (uint8_t)pixel;
                if (channels == 4) out[3] = (uint8_t)(pixel >> 24);
            }
        }
    }
}

static pend_status write_whole(const pend_clip *clip, pend_desk *desk, const pend_picture *picture,
                               const pend_text *chunks, int descriptor, int64_t *size,
                               pend_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_stb);
    const size_t channels = clip->has_alpha ? 4 : 3;
    const bool *tiles =
        pend_desk_take(desk, picture, (size_t)clip->width * (size_t)clip->height * channels);
    if (!tiles) return PEND_NO_MEMORY(error);
    convert(picture, tiles, channels, desk->bytes);
    int length = 0;
    uint8_t *file =
        stbi_write_png_to_mem(desk->bytes, 0, clip->width, clip->height, (int)channels, &length);
    if (!file) return PEND_NO_MEMORY(error);

    pend_text head = {0};
    pend_text_add_bytes(&head, file, HEADER_BYTES);
    pend_text_add_bytes(&head, chunks->bytes, chunks->length);
    const size_t rest = (size_t)length - HEADER_BYTES;
    *size = (int64_t)(head.length + rest);
    pend_status status = PEND_OK;
    if (head.failed) status = PEND_NO_MEMORY(error);
    if (status == PEND_OK)
        status = pend_write_all(descriptor, head.bytes, head.length, clip->path, error);
    if (status == PEND_OK)
        status = pend_write_all(descriptor, file + HEADER_BYTES, rest, clip->path, error);
    pend_text_release(&head);
    free(file);
    return status;
}

pend_status pend_png_write(const pend_clip *clip, pend_desk *desk, const pend_picture *picture,
                           int64_t number, int descriptor, int64_t *size, pend_error *error)
{
    pend_text chunks = {0};
    if (number >= 0) add_frame_tag(&chunks, number);
    add_description(&chunks, clip);
    const pend_status status =
        chunks.failed   ? PEND_NO_MEMORY(error)
        : picture->rows ? pend_png_write_rows(clip, picture->rows, &chunks, descriptor, size, error)
                        : write_whole(clip, desk, picture, &chunks, descriptor, size, error);
    pend_text_release(&chunks);
    return status;
}

bool pend_png_is_frame(int folder, const char *name, int64_t number)
{
    const int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return false;
    pend_text tag = {0};
    add_frame_tag(&tag, number);
    char found[64];
    const bool matches = !tag.failed &&
                         pread(file, found, tag.length, HEADER_BYTES) == (ssize_t)tag.length &&
                         memcmp(found, tag.bytes, tag.length) == 0;
    pend_text_release(&tag);
    close(file);
    return matches;
}

static pend_status write_still(pend_sink *sink, pend_desk *desk, const pend_picture *picture,
                               int64_t frame, pend_error *error)
{
    (void)frame;
    return pend_png_write(sink->clip, desk, picture, -1, sink->file.descriptor, &sink->bytes,
                          error);
}

const pend_file_format pend_png = {.extension = "png",
                                   .is_lossless = true,
                                   .alpha = PEND_ALPHA_FULL,
                                   .max_side = PEND_PNG_MAX_SIDE,
                                   .bytes_per_pixel = PEND_PNG_BYTES_PER_PIXEL,
                                   .group = 1,
                                   .sink_size = sizeof(pend_sink),
                                   .prepare = write_still};
