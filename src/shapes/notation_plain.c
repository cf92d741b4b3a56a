/* Maths as plain Unicode. */
#include "shapes/notation.h"

#include <string.h>

static void add_row(pend_text *plain, const pend_term *row);

static void add_bracketed(pend_text *plain, const pend_term *term)
{
    const bool is_long = term->kind == PEND_GROUP && term->inner && term->inner->next;
    pend_text_add(plain, is_long ? "(" : "");
    add_row(plain, term);
    pend_text_add(plain, is_long ? ")" : "");
}

static const char *small_form(const pend_term *term, bool is_above)
{
    static const char *const forms[][3] = {
        {"0", "₀", "⁰"}, {"1", "₁", "¹"}, {"2", "₂", "²"}, {"3", "₃", "³"},
        {"4", "₄", "⁴"}, {"5", "₅", "⁵"}, {"6", "₆", "⁶"}, {"7", "₇", "⁷"},
        {"8", "₈", "⁸"}, {"9", "₉", "⁹"}, {"+", "₊", "⁺"}, {"−", "₋", "⁻"},
        {"n", "ₙ", "ⁿ"}, {"i", "ᵢ", "ⁱ"}, {"x", "ₓ", "ˣ"}, {"∘", "∘", "°"}};
    for (size_t i = 0;
         term->kind == PEND_SYMBOL && !term->above && !term->below && i < PEND_COUNT(forms); i++)
        if (strcmp(term->text, forms[i][0]) == 0) return forms[i][1 + is_above];
    return NULL;
}

static void add_script(pend_text *plain, const pend_term *script, bool is_above)
{
    const pend_term *row = script->kind == PEND_GROUP ? script->inner : script, *term = row;
    while (term && small_form(term, is_above)) term = term->next;
    if (term) pend_text_add(plain, is_above ? "^" : "_");
    if (term) add_bracketed(plain, script);
    for (; !term && row; row = row->next) pend_text_add(plain, small_form(row, is_above));
}

static void add_row(pend_text *plain, const pend_term *row)
{
    for (const pend_term *term = row; term; term = term->next) {
        const bool is_spaced = term->space > 0.05;
        if (is_spaced && plain->length > 0 && plain->bytes[plain->length - 1] != ' ')
            pend_text_add(plain, " ");
        if (term->kind == PEND_ROOT) pend_text_add(plain, "√");
        if (term->kind == PEND_ROOT || term->kind == PEND_FRACTION)
            add_bracketed(plain, term->inner);
        else
            add_row(plain, term->inner);
        if (term->kind == PEND_FRACTION) pend_text_add(plain, "/");
        if (term->kind == PEND_FRACTION) add_bracketed(plain, term->other);
        pend_text_add(plain, term->text);
        if (term->below) add_script(plain, term->below, false);
        if (term->above) add_script(plain, term->above, true);
        if (is_spaced && term->kind != PEND_GAP) pend_text_add(plain, " ");
    }
}

void pend_notation_add_plain(pend_text *plain, const char *text)
{
    pend_arena arena = {0};
    pend_error error;
    const pend_term *row = NULL;
    if (pend_notation_parse(&arena, text, &row, &error) == PEND_OK)
        add_row(plain, row);
    else
        pend_text_add(plain, text);
    pend_arena_release(&arena);
}
