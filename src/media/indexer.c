#include "media/indexer.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES_PER_PREVIEW = 20000,
    MOST_COLORS = 255,
    UNCHANGED = 255, /* stands for whichever free index GIF's encoder takes */
    FULL_PALETTE_QUALITY = 80
};

int32_t pend_colors_for_quality(int32_t quality)
{
    return (int32_t)(MOST_COLORS * pend_pow(2, pend_min(quality - FULL_PALETTE_QUALITY, 0) / 16.0));
}

static uint32_t shown(const pend_clip *clip, uint32_t pixel)
{
    return !clip->is_cut_out   ? pixel
           : pixel >> 24 < 128 ? 0
                               : pend_pixel_straight(pixel) | 0xFF000000U;
}

pend_status pend_indexer_preview(pend_indexer *indexer, const pend_clip *clip,
                                 const pend_picture *picture, pend_error *error)
{
    const size_t size = (size_t)picture->width * (size_t)picture->height;
    if (!indexer->has_previews) indexer->first_background = picture->background;
    indexer->has_previews = true;
    for (size_t i = 0; picture->background != indexer->first_background && i < SAMPLES_PER_PREVIEW;
         i++)
        if (!PEND_PUSH(&indexer->table.samples, shown(clip, picture->background)))
            return PEND_NO_MEMORY(error);
    size_t drawn = 0;
    for (size_t i = 0; i < size; i++) drawn += picture->pixels[i] != picture->background;
    const size_t stride = drawn / SAMPLES_PER_PREVIEW + 1;
    for (size_t i = 0, seen = 0; i < size; i++) {
        if (picture->pixels[i] == picture->background || seen++ % stride != 0) continue;
        const uint32_t color = shown(clip, picture->pixels[i]);
        if (color != 0 && !PEND_PUSH(&indexer->table.samples, color)) return PEND_NO_MEMORY(error);
    }
    return PEND_OK;
}

static pend_status begin(pend_indexer *indexer, const pend_clip *clip, uint32_t background,
                         pend_error *error)
{
    indexer->indices = calloc((size_t)clip->width * (size_t)clip->height + PEND_INDEXER_SLACK, 1);
    indexer->nearest = calloc((size_t)clip->width, (size_t)clip->height);
    if (!indexer->indices || !indexer->nearest ||
        !pend_changes_init(&indexer->changes, clip->width, clip->height))
        return PEND_NO_MEMORY(error);
    for (size_t i = 0; i < clip->ink_count; i++)
        if (!pend_color_table_expect(&indexer->table, clip->inks[i], background))
            return PEND_NO_MEMORY(error);
    PEND_TRY(pend_color_table_choose(&indexer->table, background,
                                     pend_colors_for_quality(clip->quality) - 1, error));
    const double boldness = pend_min((100 - clip->quality) * 0.15, 5);
    indexer->slack = (int32_t)ceil(boldness * pend_color_table_error(&indexer->table));
    for (size_t i = 0; i < PEND_COUNT(indexer->straight); i++)
        indexer->straight[i] = pend_pixel_straight(indexer->table.colors[i]);
    return PEND_OK;
}

/* The work on one frame. */
typedef struct pass {
    pend_indexer *indexer;
    const pend_clip *clip;
    const pend_picture *picture;
    const bool *tiles;
    bool is_difference; /* the file has UNCHANGED where an index stays */
    pend_area box;      /* of the pixels that have to change */
} pass;

static uint32_t color_at(const pass *p, size_t at)
{
    const uint32_t pixel = p->picture->pixels[at];
    return pixel == p->picture->background ? pixel : shown(p->clip, pixel);
}

/* The background is exact, and nothing else is clear. */
static int32_t miss_of(const pend_color_table *table, uint32_t color, uint8_t index)
{
    if (color == table->colors[0] || (index == 0 && table->colors[0] == 0))
        return (color == table->colors[0]) == (index == 0) ? 0 : INT32_MAX / 2;
    return pend_pixel_distance(color, table->colors[index]);
}

static void find_nearest(pass *p, pend_area row)
{
    pend_color_table *table = &p->indexer->table;
    const size_t start = (size_t)row.top * (size_t)p->picture->width;
    const uint8_t *indices = p->indexer->indices + start;
    uint8_t *nearest = p->indexer->nearest + start;
    for (int32_t x = row.left; x < row.right; x++) {
        const uint32_t color = color_at(p, start + (size_t)x);
        nearest[x] = color == table->colors[0] ? 0 : pend_color_table_find(table, color);
        if (nearest[x] == indices[x]) continue;
        if (miss_of(table, color, indices[x]) <=
            miss_of(table, color, nearest[x]) + p->indexer->slack) {
            nearest[x] = indices[x];
            continue;
        }
        if (x < p->box.left) p->box.left = x;
        if (x >= p->box.right) p->box.right = x + 1;
        if (row.top < p->box.top) p->box.top = row.top;
        if (row.top >= p->box.bottom) p->box.bottom = row.top + 1;
    }
}

static void choose_pixel(const pass *p, size_t at)
{
    pend_indexer *indexer = p->indexer;
    pend_phrases *phrases = &indexer->phrases;
    const uint32_t color = color_at(p, at);
    const uint8_t old = indexer->indices[at];
    uint8_t best = indexer->nearest[at];
    int32_t least = miss_of(&indexer->table, color, best) + indexer->slack * 3 / 2;
    for (int32_t child = phrases->first_child[phrases->current];
         child > 0 && color != indexer->table.colors[0]; child = phrases->sibling[child]) {
        const uint8_t index = phrases->symbol[child];
        const int32_t miss = index == UNCHANGED || (index == old && p->is_difference)
                                 ? INT32_MAX
                                 : miss_of(&indexer->table, color, index);
        if (miss < least) best = index;
        if (miss < least) least = miss;
    }
    indexer->indices[at] = best;
    pend_phrases_add(phrases, best == old && p->is_difference ? UNCHANGED : best);
}

static void choose_row(const pass *p, int32_t y)
{
    pend_indexer *indexer = p->indexer;
    const size_t start = (size_t)y * (size_t)p->picture->width;
    const bool *tiles = p->tiles + (size_t)(y / PEND_TILE) * pend_tile_columns(p->picture->width);
    int32_t run = 0;
    for (int32_t x = p->box.left; x < p->box.right; x++) {
        const size_t at = start + (size_t)x;
        if (!tiles[x / PEND_TILE]) {
            const int32_t end = (x / PEND_TILE + 1) * PEND_TILE < p->box.right
                                    ? (x / PEND_TILE + 1) * PEND_TILE
                                    : p->box.right;
            run += end - x;
            x = end - 1;
        } else if (indexer->nearest[at] == (p->is_difference ? indexer->indices[at] : 0)) {
            indexer->indices[at] = indexer->nearest[at];
            run++;
        } else {
            pend_phrases_fill(&indexer->phrases, run);
            run = 0;
            choose_pixel(p, at);
        }
    }
    pend_phrases_fill(&indexer->phrases, run);
}

pend_status pend_indexer_apply(pend_indexer *indexer, const pend_clip *clip,
                               const pend_picture *picture, pend_error *error)
{
    const bool is_first = !indexer->indices;
    if (is_first) PEND_TRY(begin(indexer, clip, picture->background, error));
    pass p = {indexer,
              clip,
              picture,
              pend_changes_note(&indexer->changes, picture),
              !is_first && !clip->has_alpha,
              .box = {clip->width, clip->height, 0, 0}};
    for (pend_tile_walk walk = {0}; pend_tile_walk_next(&walk, picture, p.tiles);)
        for (pend_area row = walk.area; row.top < row.bottom; row.top++) find_nearest(&p, row);
    if (!indexer->is_for_lzw) {
        memcpy(indexer->indices, indexer->nearest, (size_t)clip->width * (size_t)clip->height);
        return PEND_OK;
    }
    if (!p.is_difference) p.box = (pend_area){0, 0, clip->width, clip->height};
    pend_phrases_begin(&indexer->phrases, p.is_difference ? UNCHANGED : 0);
    for (int32_t y = p.box.top; y < p.box.bottom; y++) choose_row(&p, y);
    return PEND_OK;
}

void pend_indexer_release(pend_indexer *indexer)
{
    free(indexer->table.samples.items);
    free(indexer->indices);
    free(indexer->nearest);
    pend_changes_release(&indexer->changes);
}
