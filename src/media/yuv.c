#include "media/yuv.h"

/* BT.709's weights times 2^16, scaled to 219 levels of luma and 224 of chroma. */
static const int32_t luma[3] = {11966, 40254, 4064};
static const int32_t blue_difference[3] = {-6596, -22188, 28784};
static const int32_t red_difference[3] = {28784, -26145, -2639};

static int32_t weigh(const int32_t weights[3], uint32_t red, uint32_t green, uint32_t blue)
{
    return weights[0] * (int32_t)red + weights[1] * (int32_t)green + weights[2] * (int32_t)blue;
}

static void convert_rows(const uint32_t *pixels, size_t width, pend_area area, uint8_t *y_rows,
                         uint8_t *cb_row, uint8_t *cr_row)
{
    for (size_t x = (size_t)area.left; x < (size_t)area.right; x += 2) {
        const size_t block[4] = {x, x + 1, width + x, width + x + 1};
        uint32_t red = 0, green = 0, blue = 0;
        for (size_t i = 0; i < 4; i++) {
            const uint32_t pixel = pixels[block[i]];
            const uint32_t r = pixel >> 16 & 0xFF, g = pixel >> 8 & 0xFF, b = pixel & 0xFF;
            y_rows[block[i]] = (uint8_t)((weigh(luma, r, g, b) + (16 << 16) + (1 << 15)) >> 16);
            red += r;
            green += g;
            blue += b;
        }
        const int32_t offset = (128 << 18) + (1 << 17);
        cb_row[x / 2] = (uint8_t)((weigh(blue_difference, red, green, blue) + offset) >> 18);
        cr_row[x / 2] = (uint8_t)((weigh(red_difference, red, green, blue) + offset) >> 18);
    }
}

void pend_yuv_convert(const pend_picture *picture, const bool *tiles, uint8_t *planes)
{
    const size_t width = (size_t)picture->width, size = width * (size_t)picture->height;
    for (pend_tile_walk walk = {0}; pend_tile_walk_next(&walk, picture, tiles);) {
        for (size_t y = (size_t)walk.area.top; y < (size_t)walk.area.bottom; y += 2) {
            uint8_t *cb_row = planes + size + y * width / 4;
            convert_rows(picture->pixels + y * width, width, walk.area, planes + y * width, cb_row,
                         cb_row + size / 4);
        }
    }
}
