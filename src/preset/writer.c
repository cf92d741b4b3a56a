#include "preset/writer.h"

#include "base/file.h"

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
    const char *const *omitted = writer->omitted;
    writer->omitted = NULL;
    if (type) {
        pend_write_line(writer);
        pend_text_add_format(writer->text, "type: %s", type);
    }
    for (const pend_field *field = group->members; field->name; field++) {
        if (field->is_transient || pend_name_listed(field->name, omitted)) continue;
        if (writer->has_comments) write_comment(writer, field);
        pend_write_line(writer);
        pend_text_add_format(writer->text, "%s: ", field->name);
        writer->indent += 2;
        pend_write_value(writer, field, (const char *)value + field->offset);
        writer->indent -= 2;
    }
}

void pend_write_path(pend_writer *writer, const char *path)
{
    pend_text_add_quoted(writer->text, writer->hides_folders ? pend_path_name(path) : path);
}

void pend_write_node(pend_writer *writer, const pend_node *node)
{
    pend_text *text = writer->text;
    if (node->type == PEND_SCALAR) {
        const bool needs_quotes = node->is_quoted || strpbrk(node->text, ",[]{}:#&*!|>'\"%@`\n");
        (needs_quotes ? pend_text_add_quoted : pend_text_add)(text, node->text);
        return;
    }
    pend_text_add(text, node->type == PEND_MAPPING ? "{" : "[");
    for (size_t i = 0; i < node->count; i++) {
        pend_text_add(text, i ? ", " : "");
        if (node->entries[i].key) pend_write_node(writer, node->entries[i].key);
        pend_text_add(text, node->entries[i].key ? ": " : "");
        pend_write_node(writer, node->entries[i].value);
    }
    pend_text_add(text, node->type == PEND_MAPPING ? "}" : "]");
}
