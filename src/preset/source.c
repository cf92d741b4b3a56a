#include "preset/source.h"

#include "base/text.h"

#include <string.h>

enum { EXCERPT_WIDTH = 100, EXCERPT_LEAD = 60 }; /* characters */

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

/* Without a byte order mark, a zero byte beside the first letter gives UTF-16 away. */
static encoding detect_encoding(const uint8_t *bytes, size_t length)
{
    if (length < 2) return UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])) return UTF16_LITTLE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])) return UTF16_BIG;
    return UTF8;
}

static uint32_t utf16_unit(const char *bytes, encoding form)
{
    const uint32_t first = (uint8_t)bytes[0], second = (uint8_t)bytes[1];
    return form == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static size_t decode(const char *bytes, size_t available, encoding form, uint32_t *c)
{
    if (form == UTF8) return pend_utf8_decode(bytes, available, c);
    if (available < 2) return 0;
    *c = utf16_unit(bytes, form);
    if (*c < 0xD800 || *c > 0xDFFF) return 2;
    const uint32_t low = available >= 4 ? utf16_unit(bytes + 2, form) : 0;
    if (*c > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return 0;
    *c = 0x10000 + ((*c - 0xD800) << 10) + (low - 0xDC00);
    return 4;
}

static bool is_invisible(uint32_t c)
{
    return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060;
}

static uint32_t plain_form(uint32_t c)
{
    if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000) return ' ';
    if (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029) return '\n';
    return c;
}

bool pend_is_forbidden_character(uint32_t c)
{
    if (c < 0x20) return c != '\n' && c != '\t';
    return (c >= 0x7F && c < 0xA0) || c == 0xFFFE || c == 0xFFFF;
}

/* Returns false at the first thing that is not text, having set the message. */
static bool clean(const char *bytes, size_t length, pend_text *text, pend_error *error)
{
    const encoding form = detect_encoding((const uint8_t *)bytes, length);
    uint32_t previous = 0;
    for (size_t at = 0; at < length;) {
        uint32_t c = 0;
        const size_t size = decode(bytes + at, length - at, form, &c);
        if (size == 0) {
            pend_message_set(error, "byte 0x%02X is not valid %s; save the file as UTF-8",
                             (uint8_t)bytes[at], form == UTF8 ? "UTF-8" : "UTF-16");
            return false;
        }
        if (pend_is_forbidden_character(plain_form(c))) {
            pend_message_set(error, "control character U+%04X; a preset is a text file", c);
            return false;
        }
        if (!is_invisible(c) && !(c == '\n' && previous == '\r'))
            pend_text_add_character(text, plain_form(c));
        previous = c;
        at += size;
    }
    return true;
}

pend_status pend_source_decode(pend_arena *arena, const char *name, const char *bytes,
                               size_t length, pend_source **source, pend_error *error)
{
    if (length > PEND_MAX_SOURCE_BYTES)
        return PEND_REFUSE(error, "'%s' is too large for a preset; the limit is %d MiB", name,
                           PEND_MAX_SOURCE_BYTES >> 20);
    pend_text text = {0};
    const bool is_text = clean(bytes, length, &text, error);
    const pend_source decoded = {
        .name = pend_arena_string(arena, name, strlen(name)),
        .text = text.failed ? NULL : pend_arena_string(arena, text.bytes, text.length),
        .length = text.length};
    pend_text_release(&text);
    *source = pend_arena_copy(arena, &decoded, 1, sizeof decoded);
    if (!*source || !decoded.name || !decoded.text) return PEND_NO_MEMORY(error);
    if (is_text) return PEND_OK;
    pend_message_locate(error, pend_place_of(*source, decoded.text + decoded.length));
    return PEND_INVALID;
}

const char *pend_source_line(const pend_source *source, size_t line)
{
    const char *start = source->text;
    for (; line > 0 && *start; line--) {
        start += strcspn(start, "\n");
        if (*start) start++;
    }
    return start;
}

/* Stops at the end of the line. */
static const char *skip_characters(const char *text, size_t count)
{
    for (; count > 0 && *text && *text != '\n'; count--) {
        text++;
        while (((uint8_t)*text & 0xC0) == 0x80) text++;
    }
    return text;
}

pend_place pend_place_of(const pend_source *source, const char *pointer)
{
    pend_place place = {.source = source};
    const char *line = source->text;
    for (const char *at = line; at < pointer; at++) {
        if (*at != '\n') continue;
        place.line++;
        line = at + 1;
    }
    place.column = pend_utf8_count(line, (size_t)(pointer - line));
    return place;
}

const char *pend_place_pointer(pend_place place)
{
    return skip_characters(pend_source_line(place.source, place.line), place.column);
}

/* East Asian letters take two columns of a terminal. */
static int terminal_width(const char *from, const char *to)
{
    int width = 0;
    while (from < to) {
        uint32_t c = 0;
        const size_t size = pend_utf8_decode(from, (size_t)(to - from), &c);
        width += 1 + ((c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60));
        from += size ? size : 1;
    }
    return width;
}

void pend_message_locate(pend_message *message, pend_place place)
{
    if (!place.source) return;
    if (place.source->is_argument)
        pend_format(message->place, sizeof message->place, "%s", place.source->name);
    else
        pend_format(message->place, sizeof message->place, "%.480s:%zu:%zu", place.source->name,
                    place.line + 1, place.column + 1);

    const char *line = pend_source_line(place.source, place.line);
    if (*line == '\0' || *line == '\n') return;
    const bool is_long = pend_utf8_count(line, strcspn(line, "\n")) > EXCERPT_WIDTH;
    const size_t hidden = is_long && place.column > EXCERPT_LEAD ? place.column - EXCERPT_LEAD : 0;
    const char *from = skip_characters(line, hidden);
    const char *to = skip_characters(from, EXCERPT_WIDTH);
    const char *dots = hidden ? "..." : "";
    const int indent =
        (int)strlen(dots) + terminal_width(from, skip_characters(from, place.column - hidden));
    pend_format(message->excerpt, sizeof message->excerpt, "%s%.*s%s\n%*s^", dots, (int)(to - from),
                from, *to && *to != '\n' ? "..." : "", indent, "");
    for (char *tab = message->excerpt; (tab = strchr(tab, '\t'));) *tab = ' ';
}
