#include "preset/field.h"

#include <string.h>

bool pend_is_auto(const void *value, size_t size)
{
    const uint8_t *bytes = value;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != 0xFF) return false;
    return true;
}

const pend_field *pend_field_find(const pend_field *fields, const char *name)
{
    for (; fields->name; fields++)
        if (pend_name_equal(fields->name, name)) return fields;
    return NULL;
}

bool pend_field_allows_auto(const pend_field *field)
{
    return field->initial && strcmp(field->initial, "auto") == 0;
}

const char *pend_choice_name(const pend_field *field, size_t index)
{
    const char *name = NULL;
    memcpy(&name, (const char *)field->choices + index * field->choice_size, sizeof name);
    return name;
}

static void walk(const pend_field *parent, const char *prefix, const char *variant,
                 pend_visitor *visit, void *user)
{
    char path[PEND_MAX_KEY_PATH];
    for (size_t i = 0; parent->variants && parent->variants[i]; i++) {
        const pend_field *group = &parent->variants[i]->group;
        walk(group, prefix, group->name, visit, user);
    }
    if (!parent->members) return;
    if (!parent->kind->is_nested) {
        pend_format(path, sizeof path, "%sN.", prefix);
        walk(parent->members, path, variant, visit, user);
        return;
    }
    for (const pend_field *field = parent->members; field->name; field++) {
        pend_format(path, sizeof path, "%s%s", prefix, field->name);
        visit(user, path, field, variant);
        pend_format(path, sizeof path, "%s%s.", prefix, field->name);
        walk(field, path, variant, visit, user);
    }
}

void pend_field_walk(const pend_field *root, pend_visitor *visit, void *user)
{
    walk(root, "", NULL, visit, user);
}
