#include "systems/systems.h"

extern const pend_system_type pend_pendulum;

const pend_variant *const pend_system_variants[] = {
    &pend_pendulum.variant,
    NULL,
};
