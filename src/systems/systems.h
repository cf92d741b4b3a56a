#ifndef PEND_SYSTEMS_SYSTEMS_H
#define PEND_SYSTEMS_SYSTEMS_H

#include "sim/system.h"

/* Each is the first member of its pend_system_type. Ends with NULL. */
extern const pend_variant *const pend_system_variants[];

#endif
