#include "media/orientation.h"

#include <string.h>

enum { EXIF_SEGMENT = 0xE1, ORIENTATION_TAG = 0x112, ENTRY_BYTES = 12 };

typedef struct span {
    const uint8_t *bytes;
    size_t length;
    bool is_big_endian;
} span;

/* 0 past the end. */
static size_t number_at(span s, size_t at, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; at + size <= s.length && i < size; i++)
        number = number << 8 | s.bytes[at + (s.is_big_endian ? i : size - 1 - i)];
    return number;
}

static size_t find_tag(span tiff)
{
    const size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        const size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG) return number_at(tiff, entry + 8, 2);
    }
    return 0;
}

pend_orientation pend_orientation_read(const uint8_t *bytes, size_t length)
{
    static const char mark[6] = "Exif";
    const span file = {bytes, length, true};
    size_t tag = 0;
    for (size_t at = 2; tag == 0 && number_at(file, at, 1) == 0xFF;
         at += 2 + number_at(file, at + 2, 2)) {
        const size_t tiff = at + 4 + sizeof mark;
        if (tiff < length && bytes[at + 1] == EXIF_SEGMENT &&
            memcmp(bytes + at + 4, mark, sizeof mark) == 0)
            tag = find_tag((span){bytes + tiff, length - tiff, bytes[tiff] == 'M'});
    }
    return (pend_orientation){tag >= 5 && tag <= 8, tag == 2 || tag == 3 || tag == 7 || tag == 8,
                              tag == 3 || tag == 4 || tag == 6 || tag == 7};
}
