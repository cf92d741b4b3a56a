/* Strings: a growing buffer, UTF-8, and numbers that ignore the program's locale. */
#ifndef PEND_BASE_TEXT_H
#define PEND_BASE_TEXT_H

#include "base/error.h"

/* Starts zeroed. A failed allocation sticks, so a writer checks once, at its end. */
typedef struct pend_text {
    char *bytes;
    size_t length, capacity;
    bool failed;
} pend_text;

void pend_text_add_bytes(pend_text *text, const void *bytes, size_t length);
void pend_text_add(pend_text *text, const char *string);
void pend_text_add_format(pend_text *text, const char *format, ...) PEND_PRINTF(2, 3);
void pend_text_add_character(pend_text *text, uint32_t code_point);
/* The fewest digits that read back to the same bits. */
void pend_text_add_number(pend_text *text, double number);
/* In double quotes, with the escapes that JSON and YAML share. */
void pend_text_add_quoted(pend_text *text, const char *string);
/* What stands before item `index` of `count` in "a, b or c". */
const char *pend_list_separator(size_t index, size_t count);

/* Never NULL. */
const char *pend_text_string(const pend_text *text);
/* Hands the bytes to the caller, who frees them. */
pend_status pend_text_take(pend_text *text, char **string, pend_error *error);
void pend_text_release(pend_text *text);

/* As snprintf and strtod in the C locale. The first two return the length before any cut. */
size_t pend_format(char *buffer, size_t size, const char *format, ...) PEND_PRINTF(3, 4);
size_t pend_format_list(char *buffer, size_t size, const char *format, va_list arguments)
    PEND_PRINTF(3, 0);
double pend_read_double(const char *string);

/* The length of the character at `bytes`, or 0 if it is not valid UTF-8. */
size_t pend_utf8_decode(const char *bytes, size_t available, uint32_t *code_point);
size_t pend_utf8_count(const char *bytes, size_t length);

static inline bool pend_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool pend_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline const char *pend_skip_spaces(const char *string)
{
    while (*string == ' ' || *string == '\t' || *string == '\n') string++;
    return string;
}

/* Moves `*cursor` past `prefix` if that is what comes next. */
bool pend_skip_prefix(const char **cursor, const char *prefix);

/* Keys and choices match in any letter case, and with - or a space for _. */
char pend_name_fold(char c);
bool pend_name_equal(const char *a, const char *b);
/* The list ends with NULL, and may be NULL. */
bool pend_name_listed(const char *name, const char *const *list);

#endif
