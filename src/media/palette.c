#include "media/palette.h"

#include "base/color.h"

#include <dlfcn.h>
#include <libimagequant.h>
#include <stdlib.h>
#include <string.h>

/* Beside the background, and one index that the encoder needs for "unchanged". */
enum { CHOSEN_COLORS = 254 };

bool pend_indexer_sample(pend_indexer *indexer, const pend_picture *picture, size_t limit)
{
    const size_t size = (size_t)picture->width * (size_t)picture->height;
    size_t drawn = 0;
    for (size_t i = 0; i < size; i++) drawn += picture->pixels[i] != picture->background;
    const size_t stride = drawn / limit + 1;
    for (size_t i = 0, seen = 0; i < size; i++) {
        if (picture->pixels[i] == picture->background || seen++ % stride != 0) continue;
        const uint32_t color = pend_pixel_on_off(picture->pixels[i]);
        if (color != 0 && !PEND_PUSH(&indexer->samples, color)) return false;
    }
    return true;
}

/* libimagequant's sums depend on OpenMP's thread count, where it was built with that. */
static int set_openmp_threads(int count)
{
    const void *getter = dlsym(RTLD_DEFAULT, "omp_get_max_threads");
    const void *setter = dlsym(RTLD_DEFAULT, "omp_set_num_threads");
    if (!getter || !setter) return 1;
    int (*get)(void) = NULL;
    void (*set)(int) = NULL;
    memcpy(&get, &getter, sizeof get);
    memcpy(&set, &setter, sizeof set);
    const int previous = get();
    set(count);
    return previous;
}

static void give_samples(liq_color *row, int index, int width, void *user)
{
    (void)index;
    const pend_indexer *indexer = user;
    for (int i = 0; i < width; i++) {
        const uint32_t color = indexer->samples.items[i];
        row[i] = (liq_color){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    }
}

pend_status pend_indexer_choose(pend_indexer *indexer, uint32_t background, pend_error *error)
{
    indexer->colors[0] = pend_pixel_on_off(background);
    for (size_t i = 1; i < PEND_COUNT(indexer->colors); i++) indexer->colors[i] = 0xFF000000U;
    indexer->count = 1;
    if (indexer->samples.count == 0) return PEND_OK;

    const int threads = set_openmp_threads(1);
    liq_attr *attributes = liq_attr_create();
    liq_image *image = attributes ? liq_image_create_custom(attributes, give_samples, indexer,
                                                            (int)indexer->samples.count, 1, 0)
                                  : NULL;
    liq_result *result = NULL;
    if (image && liq_set_max_colors(attributes, CHOSEN_COLORS) == LIQ_OK &&
        liq_image_quantize(image, attributes, &result) == LIQ_OK) {
        const liq_palette *palette = liq_get_palette(result);
        for (size_t i = 0; i < palette->count; i++) {
            const liq_color entry = palette->entries[i];
            indexer->colors[indexer->count++] |= (uint32_t)(entry.r << 16 | entry.g << 8 | entry.b);
        }
        liq_result_destroy(result);
    }
    if (image) liq_image_destroy(image);
    if (attributes) liq_attr_destroy(attributes);
    set_openmp_threads(threads);
    return indexer->count > 1 ? PEND_OK : PEND_NO_MEMORY(error);
}

static int32_t distance(uint32_t a, uint32_t b)
{
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const int32_t difference = (int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return sum;
}

static bool expect(pend_indexer *indexer, uint32_t color)
{
    enum { NEAR = 24 * 24, SAMPLES_PER_COPY = 4000 };
    for (size_t i = 0; i < indexer->samples.count; i++)
        if (distance(indexer->samples.items[i], color) < NEAR) return true;
    for (size_t copies = indexer->samples.count / SAMPLES_PER_COPY + 1; copies > 0; copies--)
        if (!PEND_PUSH(&indexer->samples, color)) return false;
    return true;
}

bool pend_indexer_expect(pend_indexer *indexer, uint32_t ink, uint32_t background)
{
    const pend_color color = pend_color_opaque(ink);
    const pend_color ends[] = {pend_color_opaque(background),
                               pend_color_mix(color, pend_color_opaque(0xFFFFFF), 0.7),
                               pend_color_mix(color, pend_color_opaque(0), 0.4)};
    for (size_t end = background == 0; end < PEND_COUNT(ends); end++)
        for (int32_t step = 0; step < 8; step++)
            if (!expect(indexer, pend_color_pack(pend_color_mix(color, ends[end], step / 8.0))))
                return false;
    return true;
}

uint8_t pend_indexer_find(pend_indexer *indexer, uint32_t color)
{
    const uint32_t rgb = color & 0xFFFFFF;
    uint32_t *cached = &indexer->cache[rgb * 0x9E3779B1U >> 16];
    if (*cached >> 24 == 0 || (*cached & 0xFFFFFF) != rgb) {
        uint32_t best = indexer->colors[0] == 0; /* a clear background is near no colour */
        int32_t least = INT32_MAX;
        for (uint32_t i = best; i < indexer->count; i++) {
            const int32_t found = distance(indexer->colors[i], rgb);
            if (found < least) best = i;
            if (found < least) least = found;
        }
        *cached = (best + 1) << 24 | rgb;
    }
    return (uint8_t)((*cached >> 24) - 1);
}

void pend_indexer_release(pend_indexer *indexer)
{
    free(indexer->samples.items);
}
