/* Vector instruction sets. A file named *_kernel.c is compiled once for each. */
#ifndef PEND_BASE_CPU_H
#define PEND_BASE_CPU_H

#include "base/error.h"

typedef enum pend_cpu {
    PEND_CPU_BASELINE,
    PEND_CPU_AVX2,
    PEND_CPU_AVX512,
    PEND_CPU_LEVELS
} pend_cpu;

/* Data for kernels is laid out in this many lanes, whatever the vectors' width. */
enum { PEND_LANES = 8 };

/* Declare a kernel's variants, and list them by pend_cpu. */
#if defined(__x86_64__)
#define PEND_KERNEL_DECLARE(type, name) \
    extern const type name##_baseline, name##_avx2, name##_avx512
#define PEND_KERNEL_LEVELS(name) &name##_baseline, &name##_avx2, &name##_avx512
#else
#define PEND_KERNEL_DECLARE(type, name) extern const type name##_baseline
#define PEND_KERNEL_LEVELS(name) &name##_baseline
#endif

pend_cpu pend_cpu_best(void);

/* NULL and "best" choose the best level. One that this machine lacks is refused. */
pend_status pend_cpu_choose(const char *name, pend_cpu *cpu, pend_error *error);

#endif
