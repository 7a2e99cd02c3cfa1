/* This file is in libferry.a, so only a program that has a `target nowait` construct links it. */
#include "base/wrap.h"
#include "queue/teams.h"

#include <stdatomic.h>

#define TASK_PARAMETERS                                                                            \
    void *location, int32_t thread, int32_t flags, size_t task_bytes, size_t shared_bytes,         \
        void *routine, int64_t device
void *ferry_on_target_task(TASK_PARAMETERS) FERRY_WRAPPER(__kmpc_omp_target_task_alloc);
void *ferry_real_target_task(TASK_PARAMETERS) FERRY_REAL(__kmpc_omp_target_task_alloc);

void *ferry_on_target_task(TASK_PARAMETERS) {
    static atomic_bool has_helpers;
    bool is_first = !has_helpers;
    if (is_first) {
        ferry_hold_new_threads(true);
    }
    void *task =
        ferry_real_target_task(location, thread, flags, task_bytes, shared_bytes, routine, device);
    if (is_first) {
        has_helpers = true;
        ferry_hold_new_threads(false);
    }
    return task;
}

static void *run_one(void *unused) {
#pragma omp target nowait if (0)
    {
    }
#pragma omp taskwait
    return unused;
}

/* Before the program's own constructors, which may use Ferry. */
__attribute__((constructor(101))) static void expect_tasks(void) {
    ferry_expect_target_tasks(run_one);
}
