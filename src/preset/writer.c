#include "preset/writer.h"

#include <string.h>

void pend_write_value(pend_writer *writer, const pend_field *field, const void *value)
{
    if (pend_field_allows_auto(field) && pend_is_auto(value, field->size))
        pend_text_add(writer->text, "auto");
    else
        field->kind->write(writer, field, value);
}

void pend_write_line(pend_writer *writer)
{
    pend_text *text = writer->text;
    while (text->length > 0 && text->bytes[text->length - 1] == ' ') text->length--;
    pend_text_add_format(text, "%s%*s", text->length > 0 ? "\n" : "", writer->indent, "");
}

void pend_write_legend(pend_writer *writer, const pend_field *group)
{
    for (const pend_field *field = group->members; writer->has_comments && field->name; field++) {
        pend_write_line(writer);
        pend_text_add_format(writer->text, "# %s: %s", field->name, field->doc);
    }
}

static void write_inline(pend_writer *writer, const pend_field *group, const char *value)
{
    const char *separator = "";
    pend_text_add(writer->text, "{");
    for (const pend_field *field = group->members; field->name; field++) {
        if (pend_field_allows_auto(field) && pend_is_auto(value + field->offset, field->size))
            continue;
        pend_text_add_format(writer->text, "%s%s: ", separator, field->name);
        pend_write_value(writer, field, value + field->offset);
        separator = ", ";
    }
    pend_text_add(writer->text, "}");
}

static void write_comment(pend_writer *writer, const pend_field *field)
{
    if (writer->indent == 0 && field->kind->is_nested) pend_text_add(writer->text, "\n");
    pend_write_line(writer);
    pend_text_add_format(writer->text, "# %s", field->doc);
    for (size_t i = 0; i < field->choice_count; i++)
        pend_text_add_format(writer->text, "%s%s%s",
                             i ? pend_list_separator(i, field->choice_count) : " One of ",
                             pend_choice_name(field, i), i + 1 == field->choice_count ? "." : "");
}

void pend_write_members(pend_writer *writer, const pend_field *group, const char *type,
                        const void *value)
{
    if (writer->is_inline) {
        write_inline(writer, group, value);
        return;
    }
    if (type) {
        pend_write_line(writer);
        pend_text_add_format(writer->text, "type: %s", type);
    }
    for (const pend_field *field = group->members; field->name; field++) {
        if (field->is_transient) continue;
        if (writer->has_comments) write_comment(writer, field);
        pend_write_line(writer);
        pend_text_add_format(writer->text, "%s: ", field->name);
        writer->indent += 2;
        pend_write_value(writer, field, (const char *)value + field->offset);
        writer->indent -= 2;
    }
}
