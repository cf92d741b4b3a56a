/* A surface's own colour at a pixel: pattern, picture, weave and hem, each filtered to the pixel.
 */
#include "base/hash.h"
#include "base/maths.h"
#include "paint/sculptor.h"

static const double brightest = 4, shoulder = 0.8; /* linear; above the latter, light rolls off */
static const float slub_width = 0.0022F, slub_length = 0.016F; /* m */
static const float hem_width = 0.018F;                         /* of the shorter side */

void pend_sculptor_fill_tables(pend_sculptor *sculptor)
{
    for (size_t i = 0; i < PEND_TONES; i++) {
        const double root = (double)i / (PEND_TONES - 1), light = brightest * root * root,
                     beyond = pend_max(light - shoulder, 0);
        sculptor->tones[i] = (uint8_t)pend_color_level(
            pend_color_encode(light - beyond + beyond / (1 + beyond / (1.01 - shoulder))));
    }
    for (size_t i = 0; i < 256; i++)
        sculptor->linear[i] = (float)pend_color_decode((double)i / 255);
    for (size_t i = 0; i < (size_t)PEND_NOISE * PEND_NOISE; i++)
        sculptor->noise[i / PEND_NOISE][i % PEND_NOISE] = (float)(2 * pend_random(1, i) - 1);
}

/* For x from 0 up. */
static float fraction(float x)
{
    return x - (float)(int32_t)x;
}

/* The share of a pixel that lies on the second half of each period. */
static float stripe(float x, float blur)
{
    blur = pend_clampf(blur, 1e-3F, 8);
    return (fabsf(fraction(x + blur / 2 + 8) - 0.5F) - fabsf(fraction(x - blur / 2 + 8) - 0.5F)) /
               (2 * blur) +
           0.5F;
}

static float band(float x, float from, float to, float blur)
{
    return pend_clampf((x - from) / blur + 0.5F, 0, 1) - pend_clampf((x - to) / blur + 0.5F, 0, 1);
}

/* `inset` is the distance to the edge, in shorter sides. */
static float accent_share(const pend_material *m, float u, float v, const float blur[2],
                          float inset, float inset_blur)
{
    if (m->pattern == PEND_PLAIN) return 0;
    if (m->pattern == PEND_BORDER)
        return band(inset, 0.05F, 0.085F, inset_blur) + band(inset, 0.1F, 0.108F, inset_blur);
    const float across = stripe(u * m->repeats[0] / 2, blur[0] * m->repeats[0] / 2),
                down = stripe(v * m->repeats[1] / 2, blur[1] * m->repeats[1] / 2);
    if (m->pattern == PEND_STRIPES || m->pattern == PEND_BANDS)
        return m->pattern == PEND_STRIPES ? across : down;
    return m->pattern == PEND_CHECKS ? across + down - 2 * across * down
                                     : 0.7F * (across + down) - 0.4F * across * down;
}

static void add_texels(const pend_sculptor *sculptor, const pend_texture *texture, size_t level,
                       float u, float v, float weight, float sums[4])
{
    const size_t width = texture->levels[level].width, height = texture->levels[level].height;
    const float x = pend_clampf(u * (float)width - 0.5F, 0, (float)width - 1),
                y = pend_clampf(v * (float)height - 0.5F, 0, (float)height - 1);
    for (size_t i = 0; i < 4; i++) {
        const size_t column = (size_t)x + (i % 2 && (size_t)x + 1 < width),
                     row = (size_t)y + (i / 2 && (size_t)y + 1 < height);
        const uint8_t *texel = texture->levels[level].pixels[row * width + column];
        const float share = weight * (i % 2 ? fraction(x) : 1 - fraction(x)) *
                            (i / 2 ? fraction(y) : 1 - fraction(y)) * (float)texel[3] / 255;
        for (size_t c = 0; c < 3; c++) sums[c] += share * sculptor->linear[texel[c]];
        sums[3] += share;
    }
}

static pend_triple print_on(const pend_sculptor *sculptor, const pend_texture *texture,
                            pend_triple ground, float u, float v, const float blur[2])
{
    float texels = 0.4F * (blur[0] * (float)texture->levels[0].width +
                           blur[1] * (float)texture->levels[0].height),
          sums[4] = {0};
    size_t level = 0;
    for (; texels >= 2 && level + 1 < texture->level_count; level++) texels /= 2;
    const float coarser = level + 1 < texture->level_count ? pend_clampf(texels - 1, 0, 1) : 0;
    add_texels(sculptor, texture, level, u, v, 1 - coarser, sums);
    if (coarser > 0) add_texels(sculptor, texture, level + 1, u, v, coarser, sums);
    return pend_triple_add((pend_triple){sums[0], sums[1], sums[2]}, ground, 1 - sums[3]);
}

static float noise_at(const pend_sculptor *sculptor, float x, float y)
{
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    const float *upper = sculptor->noise[row % PEND_NOISE],
                *lower = sculptor->noise[(row + 1) % PEND_NOISE];
    const uint32_t left = column % PEND_NOISE, right = (column + 1) % PEND_NOISE;
    const float a = upper[left] + (upper[right] - upper[left]) * fraction(x),
                b = lower[left] + (lower[right] - lower[left]) * fraction(x);
    return a + (b - a) * fraction(y);
}

static float wave(float x)
{
    return 4 * fabsf(fraction(x) - 0.5F) - 1;
}

/* s and t are in metres. What is finer than the pixels fades out, or it would shimmer. */
static float weave_at(const pend_sculptor *sculptor, const pend_finish *finish, float s, float t,
                      float pixel)
{
    const float thread = (float)finish->thread,
                clarity = pend_clampf(2 - 4.5F * pixel / thread, 0, 1);
    const float uneven = (float)finish->slub * pend_clampf(1.6F - pixel / slub_width, 0, 1);
    float relief = 0;
    if (clarity > 0)
        relief = 0.13F * clarity *
                 (finish->is_twill ? wave((s + t) / thread) : wave(s / thread) * wave(t / thread));
    if (uneven > 0.08F)
        relief += 0.07F * uneven *
                  (noise_at(sculptor, s * (1 / slub_width), t * (1 / slub_length)) +
                   noise_at(sculptor, t * (0.9F / slub_width), s * (1 / slub_length)));
    return relief;
}

static uint32_t tone(const pend_sculptor *sculptor, float light)
{
    return sculptor->tones[(size_t)(sqrtf(pend_clampf(light * (float)(1 / brightest), 0, 1)) *
                                        (PEND_TONES - 1) +
                                    0.5F)];
}

uint32_t pend_sculptor_color(const pend_sculptor *sculptor, const pend_facet *facet,
                             const pend_light *given, const float blur[2])
{
    const pend_material *m = &sculptor->relief->materials[facet->material];
    const pend_light light = *given;
    pend_triple dye = m->sides[facet->side];
    float shade = 1;
    if (facet->material == PEND_CLOTH_MATERIAL) {
        const float u = pend_clampf(light[PEND_U], 0, 1), v = pend_clampf(light[PEND_V], 0, 1),
                    side = 1 / (m->size[0] < m->size[1] ? m->size[0] : m->size[1]);
        const float insets[2] = {(0.5F - fabsf(u - 0.5F)) * m->size[0],
                                 (0.5F - fabsf(v - 0.5F)) * m->size[1]};
        const float pixels[2] = {blur[0] * m->size[0], blur[1] * m->size[1]};
        const size_t nearer = insets[1] < insets[0];
        const float inset = insets[nearer] * side, inset_blur = pixels[nearer] * side + 1e-6F;
        dye = pend_triple_add(dye, pend_triple_add(m->accent, dye, -1),
                              accent_share(m, u, v, blur, inset, inset_blur));
        if (m->texture) dye = print_on(sculptor, m->texture, dye, u, v, blur);
        if (m->weave > 0)
            shade += m->weave * weave_at(sculptor, &m->finish, u * m->size[0], v * m->size[1],
                                         pixels[pixels[1] > pixels[0]]);
        if (inset < hem_width + inset_blur)
            shade -= m->hem * (0.08F * band(inset, -1, hem_width, inset_blur) +
                               0.25F * band(inset, 0.86F * hem_width, hem_width, inset_blur));
    }
    const float dyed = light[PEND_DYED_GLINT], white = light[PEND_WHITE_GLINT];
    return tone(sculptor, shade * (dye.x * (light[PEND_RED] + dyed) + white)) << 16 |
           tone(sculptor, shade * (dye.y * (light[PEND_GREEN] + dyed) + white)) << 8 |
           tone(sculptor, shade * (dye.z * (light[PEND_BLUE] + dyed) + white));
}
