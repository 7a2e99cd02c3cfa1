/* What tests can ask of the stand-in driver, beyond CUDA's own calls.
 *
 * The stand-in passes for two GPUs, whose memory is the host's and whose streams are threads. It
 * loads real images but cannot run them: kernels.c imitates a few kernels, and the rest do nothing.
 * If STANDIN_CODE names the program's GPU code as tests/gpu/simulator translates it, that runs.
 *
 * Its GPUs have the newest architecture of the build, or STANDIN_ARCHITECTURE_0 and _1, such as 80.
 * STANDIN_STATE, in the environment, puts it in a bad state from the start:
 *
 *     broken        cuInit() fails
 *     full          GPU 0 has no free memory
 *     no_context    GPU 0 has not even enough for a context
 */
#ifndef TEST_GPU_STANDIN_H
#define TEST_GPU_STANDIN_H

#include <stdbool.h>
#include <stddef.h>

/* Logged beside cuLaunchKernel for a module that libomptarget has loaded. */
#define STANDIN_RUNTIME_LAUNCH "launch by libomptarget"

/* Logged for a launch, or an edge of a graph, that lets a kernel start before the last has ended.
 */
#define STANDIN_EARLY_START "early start"

typedef struct standin_count {
    size_t all, by_watcher;
} standin_count;

/* Empties the log, and makes this thread the watcher. */
void standin_watch(void);

/* The logged calls whose names hold `part`. */
standin_count standin_calls(const char *part);

/* Fails the calls whose names hold `part`, until it is NULL again. */
void standin_refuse(const char *part);

/* The CUresult that they fail with. standin_refuse() sets it to CUDA_ERROR_NOT_PERMITTED. */
void standin_refuse_with(int result);

/* Begins or ends a capture of the program's, in CUDA's default mode. Returns whether a call that
 * such a capture forbids has been made since it began. */
bool standin_capture(bool is_capturing);

#endif
