/* A quantity that is read is written so that it reads back to the same bits. */
#include "fuzz.h"

#include "base/memory.h"
#include "preset/units.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const pend_dimension *const dimensions[] = {
        &pend_number,       &pend_length_unit,      &pend_time,      &pend_angle,
        &pend_acceleration, &pend_angular_velocity, &pend_frequency, &pend_any_quantity};
    char *text = as_string(bytes, length);
    for (size_t i = 0; i < PEND_COUNT(dimensions); i++) {
        pend_measure first, second;
        pend_error error;
        if (pend_quantity_parse(text, dimensions[i], &first, &error) != PEND_OK) continue;
        require(isfinite(first.value), "a quantity is finite", text);
        pend_text written = {0};
        pend_quantity_write(&written, first.value, dimensions[i]);
        const char *again = pend_text_string(&written);
        require(pend_quantity_parse(again, dimensions[i], &second, &error) == PEND_OK &&
                    second.value == first.value,
                "it reads back", again);
        pend_text_release(&written);
    }
    free(text);
    return 0;
}
