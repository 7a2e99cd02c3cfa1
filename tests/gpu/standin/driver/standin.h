/* What tests can ask of the stand-in driver, beyond CUDA's own calls.
 *
 * The stand-in passes for two GPUs, whose memory is the host's and whose streams are threads. It
 * loads real images but cannot run them: kernels.c imitates a few kernels, and the rest do nothing.
 */
#ifndef TEST_GPU_STANDIN_H
#define TEST_GPU_STANDIN_H

#include <stddef.h>

/* Logged beside cuLaunchKernel for a module that libomptarget has loaded. */
#define STANDIN_RUNTIME_LAUNCH "launch by libomptarget"

typedef struct standin_count {
    size_t all, by_watcher;
} standin_count;

/* Empties the log, and makes this thread the watcher. */
void standin_watch(void);

/* The logged calls whose names hold `part`. */
standin_count standin_calls(const char *part);

/* Fails the calls whose names hold `part`, until it is NULL again. */
void standin_refuse(const char *part);

#endif
