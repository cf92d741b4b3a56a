/* Errors travel up as a status, with their cause in the caller's pend_error. */
#ifndef PEND_BASE_ERROR_H
#define PEND_BASE_ERROR_H

#include "pendulate.h"

#include <stdarg.h>

#define PEND_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Returns a failure to the caller. Only for functions that hold nothing to release. */
#define PEND_TRY(call) \
    do { \
        const pend_status tried = (call); \
        if (tried != PEND_OK) return tried; \
    } while (0)

/* Each sets the message and gives a status: a failure is the machine's or the run's, and a refusal
 * is of the user's input. They are macros, so that static analysis sees which status comes back. */
#define PEND_FAIL(error, ...) (pend_message_set(error, __VA_ARGS__), (pend_status)PEND_FAILED)
#define PEND_REFUSE(error, ...) (pend_message_set(error, __VA_ARGS__), (pend_status)PEND_INVALID)
#define PEND_NO_MEMORY(error) PEND_FAIL(error, "out of memory")
#define PEND_FAIL_WRITING(error, path, number) \
    (pend_message_set_system(error, "cannot write", path, number), PEND_FAILED)

/* Both replace the whole message. */
void pend_message_set(pend_message *message, const char *format, ...) PEND_PRINTF(2, 3);
void pend_message_set_list(pend_message *message, const char *format, va_list arguments)
    PEND_PRINTF(2, 0);

void pend_message_append(pend_message *message, const char *more);

/* "ACTION 'PATH': the meaning of errno NUMBER". */
void pend_message_set_system(pend_message *message, const char *action, const char *path,
                             int number);

#endif
