/* Paints a frame into memory, and prints it as text.
 * cc paint.c $(pkg-config --cflags --libs pendulate) -o paint */
#include <pendulate.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 64, HEIGHT = 48 };

static const char text[] = "extends: figure-eight\n"
                           "look: {background: transparent, trail: {width: 20}}\n"
                           "output: {size: 64x48}\n";

int main(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    pend_preset *preset = NULL;
    pend_scene *scene = NULL;
    pend_painter *painter = NULL;
    pend_error error;
    pend_status status = pend_preset_parse("text", text, strlen(text), &preset, &error);
    if (status == PEND_OK) status = pend_scene_create(preset, NULL, &scene, &error);
    if (status == PEND_OK) status = pend_painter_create(scene, NULL, &painter, &error);
    if (status == PEND_OK)
        status = pend_painter_paint(painter, pend_painter_frame_count(painter) / 2,
                                    &pixels[0][0][0], sizeof pixels[0], sizeof pixels, &error);
    for (size_t y = 0; status == PEND_OK && y < HEIGHT; y += 2) {
        for (size_t x = 0; x < WIDTH; x++) (void)putchar(" .o#"[pixels[y][x][3] / 64]);
        (void)putchar('\n');
    }
    if (status != PEND_OK) (void)fprintf(stderr, "%s\n", error.text);
    pend_painter_destroy(painter);
    pend_scene_destroy(scene);
    pend_preset_destroy(preset);
    return (int)status;
}
