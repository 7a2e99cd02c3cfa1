#include "base/process.h"

#include "base/status.h"

#include <pthread.h>
#include <stdatomic.h>

static _Atomic enum { unused, forked_unused, in_use, forked } process;
static bool (*gpu_test)(void);

static void note_fork(void) {
    process = process >= in_use ? forked : forked_unused;
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, note_fork);
}

void ferry_set_gpu_test(bool (*has_gpu)(void)) {
    gpu_test = has_gpu;
}

bool ferry_is_in_use(void) {
    return process >= in_use;
}

bool ferry_is_forked(void) {
    return process == forked;
}

ferry_status ferry_check_process(const char *call) {
    if (process < in_use) {
        /* libomptarget starts a GPU's driver before main(), and no child can use that. */
        process = process == forked_unused && gpu_test() ? forked : in_use;
    }
    return process == forked
               ? ferry_fail(FERRY_ERR_NO_DEVICE, call,
                            "this process was forked from one that had a GPU, or had used a queue "
                            "or memory; call exec in it first")
               : FERRY_OK;
}
