/* The caller's options, checked and with their defaults filled in. */
#ifndef PEND_BASE_CONTEXT_H
#define PEND_BASE_CONTEXT_H

#include "base/cpu.h"

typedef struct pend_context {
    pend_options options;
    int32_t threads; /* to use */
    int32_t cores;   /* that this process may use */
    pend_cpu cpu;
} pend_context;

pend_status pend_context_init(pend_context *context, const pend_options *options,
                              pend_error *error);

/* Both pass a notice to the caller's `on_notice`. */
void pend_context_tell(const pend_context *context, pend_severity severity,
                       const pend_message *notice);
void pend_context_notify(const pend_context *context, pend_severity severity, const char *format,
                         ...) PEND_PRINTF(3, 4);

/* PEND_CANCELLED once the caller wants to stop. Only for the thread that the caller called on. */
pend_status pend_context_progress(const pend_context *context, pend_phase phase, int64_t done,
                                  int64_t total, pend_error *error);

#endif
