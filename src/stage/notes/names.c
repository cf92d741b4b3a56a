/* Keys and their values, as a lecturer writes them. */
#include "base/maths.h"
#include "stage/notes/notes.h"

#include <stdlib.h>
#include <string.h>

static const char *const symbols[][2] = {{"gravity", "g"},
                                         {"mass", "m"},
                                         {"length", "\\ell"},
                                         {"angle", "\\theta"},
                                         {"angular_velocity", "\\omega"},
                                         {"damping", "c"},
                                         {"stiffness", "k"},
                                         {"rest_length", "\\ell"},
                                         {"charge", "q"},
                                         {"frequency", "f"},
                                         {"restitution", "e"},
                                         {"rod_mass", "M"},
                                         {"step", "\\Delta t"}};
static const char *const greek[] = {"alpha", "beta",  "gamma",  "delta", "epsilon",
                                    "theta", "kappa", "lambda", "mu",    "nu",
                                    "rho",   "sigma", "tau",    "phi",   "omega"};

/* An entry's number is a subscript, unless it is the only one. */
void pend_key_add_symbol(pend_text *text, const char *key, size_t body_count)
{
    const char *name = strrchr(key, '.') ? strrchr(key, '.') + 1 : key;
    const long number = strtol(key + strcspn(key, "0123456789"), NULL, 10);
    if (pend_is_digit(*name) && name > key + 1) {
        const char *start = name - 1;
        while (start > key && start[-1] != '.') start--;
        const char axis = "xyz"[(size_t)(*name - '1') % 3];
        if (*start == 'p' || *start == 'P')
            pend_text_add_format(text, "$%c$", axis);
        else if (*start == 'v' || *start == 'V')
            pend_text_add_format(text, "$v_%c$", axis);
        else
            pend_text_add_format(text, "%.*s %c", (int)(name - 1 - start), start, axis);
        return;
    }
    const bool is_constant = pend_path_is_under(key, "constants");
    const char *symbol = strlen(name) == 1 ? name : NULL;
    for (size_t i = 0; !is_constant && i < PEND_COUNT(symbols); i++)
        if (pend_name_equal(name, symbols[i][0])) symbol = symbols[i][1];
    bool is_greek = false;
    for (size_t i = 0; i < PEND_COUNT(greek); i++) is_greek |= strcmp(name, greek[i]) == 0;
    if (symbol && number > 0 && body_count > 1 && !is_constant)
        pend_text_add_format(text, "$%s_{%ld}$", symbol, number);
    else if (symbol || is_greek)
        pend_text_add_format(text, "$%s%s$", is_greek ? "\\" : "", is_greek ? name : symbol);
    else
        pend_text_add(text, name);
}

void pend_key_add_value(pend_text *text, const char *key, size_t body_count, double value,
                        const pend_dimension *dimension)
{
    pend_key_add_symbol(text, key, body_count);
    const bool is_angle = dimension == &pend_angle;
    char digits[40];
    pend_format(digits, sizeof digits, "%.6g", fabs(is_angle ? value / PEND_DEGREE : value));
    const char *power = strchr(digits, 'e');
    pend_text_add_format(text, " = %s%.*s", value < 0 ? "−" : "", (int)strcspn(digits, "e"),
                         digits);
    if (power) pend_text_add_format(text, " × $10^{%ld}$", strtol(power + 1, NULL, 10));
    if (is_angle) pend_text_add(text, "°");
    if (is_angle || !dimension || !dimension->unit[0]) return;
    pend_text_add(text, " ");
    for (const char *at = dimension->unit; *at; at++) {
        if (*at == '2' || *at == '3')
            pend_text_add(text, *at == '2' ? "²" : "³");
        else
            pend_text_add_bytes(text, at, 1);
    }
}
