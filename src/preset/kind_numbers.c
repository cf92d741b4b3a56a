/* Quantities and whole numbers. */
#include "base/hash.h"
#include "preset/slips.h"
#include "preset/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void describe_range(const pend_field *field, const pend_dimension *dimension,
                           pend_text *text)
{
    const bool has_max = field->max < (field->dimension ? PEND_HUGE : 1e18);
    if (field->min == PEND_TINY) {
        pend_text_add(text, " above 0");
    } else if (field->min > -PEND_HUGE) {
        pend_text_add(text, has_max ? " from " : " of at least ");
        pend_quantity_write(text, field->min, field->min == 0 ? &pend_number : dimension);
    }
    if (!has_max) return;
    pend_text_add(text, field->min == PEND_TINY ? ", up to " : " to ");
    pend_quantity_write(text, field->max, dimension);
}

static void describe_words(const pend_field *field, pend_text *text)
{
    for (const pend_word *word = field->words; word && word->name; word++)
        pend_text_add_format(text, "%s%s", word[1].name ? ", " : ", or ", word->name);
}

static const pend_word *find_word(const pend_field *field, const pend_node *node)
{
    for (const pend_word *word = field->words; word && word->name; word++)
        if (pend_name_equal(node->text, word->name)) return word;
    return NULL;
}

static bool write_word(pend_writer *writer, const pend_field *field, double value)
{
    for (const pend_word *word = field->words; word && word->name; word++) {
        if (word->value != value) continue;
        pend_text_add(writer->text, word->name);
        return true;
    }
    return false;
}

static void describe_quantity(const pend_field *field, pend_text *text)
{
    pend_text_add(text, field->dimension->name);
    describe_range(field, field->dimension, text);
    describe_words(field, text);
}

static pend_status read_plain(pend_binder *binder, const pend_field *field, const pend_node *node,
                              double *value)
{
    if (node->type != PEND_SCALAR || pend_node_is_null(node))
        return PEND_REFUSE_KIND(binder, field, node);
    if (pend_quantity_parse(node->text, field->dimension, value, binder->error) != PEND_OK)
        return PEND_REFUSE_NODE(binder, node, "%s", binder->error->text);
    if (fabs(*value) > PEND_HUGE || (*value > 0 && *value < PEND_TINY && field->min >= 0))
        return PEND_REFUSE_NODE(binder, node, "is too %s: sizes run from %g to %g in SI",
                                *value > 0 && *value < 1 ? "small" : "large", PEND_TINY, PEND_HUGE);
    if (*value < field->min || *value > field->max) return PEND_REFUSE_KIND(binder, field, node);
    return PEND_OK;
}

static pend_status read_random(pend_binder *binder, const pend_field *field, const pend_node *node,
                               double *value)
{
    const pend_entry *random = pend_node_find(node, "random");
    if (!random || node->count != 1 || random->value->type != PEND_SEQUENCE)
        return PEND_REFUSE_NODE(binder, node, "must be %s, or {random: [LOW, HIGH]}",
                                field->dimension->name);
    const pend_node *bounds = random->value;
    for (size_t i = 0; bounds->count > 2 && i < bounds->count; i++)
        if (pend_slip_split_number(bounds->entries[i].value, binder->error)) return PEND_INVALID;
    if (bounds->count != 2)
        return PEND_REFUSE_NODE(binder, bounds, "needs two bounds: {random: [LOW, HIGH]}");
    pend_draw draw = {.value = value};
    PEND_TRY(read_plain(binder, field, bounds->entries[0].value, &draw.low));
    PEND_TRY(read_plain(binder, field, bounds->entries[1].value, &draw.high));
    if (draw.low > draw.high)
        return PEND_REFUSE_NODE(binder, bounds, "has its random bounds in the wrong order");
    const double share = pend_random(pend_random_stream(binder->seed, binder->path), 0);
    *value = fmin(draw.low + (draw.high - draw.low) * share, draw.high);
    return PEND_PUSH(&binder->origins->draws, draw) ? PEND_OK : PEND_NO_MEMORY(binder->error);
}

static pend_status read_quantity(pend_binder *binder, const pend_field *field,
                                 const pend_node *node, void *value)
{
    const pend_word *word = find_word(field, node);
    if (word) {
        *(double *)value = word->value;
        return PEND_OK;
    }
    return (node->type == PEND_MAPPING ? read_random : read_plain)(binder, field, node, value);
}

static void write_quantity(pend_writer *writer, const pend_field *field, const void *value)
{
    if (write_word(writer, field, *(const double *)value)) return;
    const pend_draw *draw = pend_origins_draw(writer->origins, value);
    if (!draw) {
        pend_quantity_write(writer->text, *(const double *)value, field->dimension);
        return;
    }
    pend_text_add(writer->text, "{random: [");
    pend_quantity_write(writer->text, draw->low, field->dimension);
    pend_text_add(writer->text, ", ");
    pend_quantity_write(writer->text, draw->high, field->dimension);
    pend_text_add(writer->text, "]}");
}

const pend_kind pend_quantity_kind = {
    .read = read_quantity, .write = write_quantity, .describe = describe_quantity};

static void describe_integer(const pend_field *field, pend_text *text)
{
    if (field->min == field->max) {
        pend_text_add_number(text, field->min);
        return;
    }
    pend_text_add(text, "a whole number");
    describe_range(field, &pend_number, text);
    describe_words(field, text);
}

/* Digits alone are read exactly; "1e6" and "3.0" go through a double. */
static bool parse_integer(const char *text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end != text && *pend_skip_spaces(end) == '\0') return errno == 0;
    double number = 0;
    if (!pend_number_scan(&text, &number) || *text || fabs(number) > 0x1p53) return false;
    *value = (int64_t)number;
    return (double)*value == number;
}

static pend_status read_integer(pend_binder *binder, const pend_field *field, const pend_node *node,
                                void *value)
{
    int64_t *integer = value;
    const pend_word *word = find_word(field, node);
    if (word) {
        *integer = (int64_t)word->value;
        return PEND_OK;
    }
    if (!parse_integer(node->text, integer) || (double)*integer < field->min ||
        (double)*integer > field->max)
        return PEND_REFUSE_KIND(binder, field, node);
    return PEND_OK;
}

static void write_integer(pend_writer *writer, const pend_field *field, const void *value)
{
    const int64_t integer = *(const int64_t *)value;
    if (!write_word(writer, field, (double)integer))
        pend_text_add_format(writer->text, "%" PRId64, integer);
}

const pend_kind pend_integer_kind = {
    .read = read_integer, .write = write_integer, .describe = describe_integer};
