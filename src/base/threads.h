/* What this process may use of the machine, three ways to share work, and the float mode. */
#ifndef PEND_BASE_THREADS_H
#define PEND_BASE_THREADS_H

#include <fenv.h>
#include <stddef.h>
#include <stdint.h>

enum { PEND_MAX_THREADS = 1024, PEND_MAX_RELAY_TASKS = 32 };

/* The cores that this process may use, after its affinity and a container's quota. */
int32_t pend_usable_cores(void);
/* Likewise the memory, in bytes. */
double pend_usable_memory(void);

/* Calls `work` on up to `threads` threads at once, and waits for them. Worker 0 is the calling
 * thread. Fewer may start, so workers must take their tasks from a common supply. */
void pend_parallel(int32_t threads, void (*work)(void *shared, int32_t worker), void *shared);

/* Runs tasks in any order, on up to `threads` threads. */
void pend_parallel_for(int32_t threads, size_t count, void (*run)(void *shared, size_t task),
                       void *shared);

/* Runs phases in order, and the tasks of each side by side. Threads wait by spinning, so this is
 * for phases of microseconds, and for no more threads than cores. A phase has at most
 * PEND_MAX_RELAY_TASKS tasks. */
void pend_relay(int32_t threads, size_t phases, size_t (*count_tasks)(void *shared, size_t phase),
                void (*run)(void *shared, size_t phase, size_t task), void *shared);

/* Sets the default rounding, with flush-to-zero off, whatever the program around us has set.
 * Threads started afterwards inherit it. */
fenv_t pend_float_mode_enter(void);
void pend_float_mode_leave(const fenv_t *previous);

#endif
