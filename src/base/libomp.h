/* The interface through which Clang's code gives tasks to LLVM's OpenMP runtime. */
#ifndef FERRY_BASE_LIBOMP_H
#define FERRY_BASE_LIBOMP_H

#include "base/wrap.h"

#include <stddef.h>
#include <stdint.h>

typedef struct omp_task omp_task;
typedef int32_t omp_task_routine(int32_t thread, omp_task *task);

/* The start of the record that the compiler fills in. The task's private variables follow. */
struct omp_task {
    char *shared;
    omp_task_routine *routine;
    int32_t part;
    omp_task_routine *destructor; /* which runs even if the task is cancelled */
    int64_t priority;
};

enum {
    omp_task_is_tied = 0x1,
    omp_task_runs_at_once = 0x4, /* on whichever thread finds its dependences met */
    omp_task_has_destructors = 0x8,
    omp_task_may_detach = 0x40
};

typedef struct omp_dependence {
    const void *address;
    size_t bytes;
    uint8_t kind;
} omp_dependence;

/* The other kinds are those of sets of tasks. */
enum { omp_depends_in = 0x1, omp_depends_inout = 0x3, omp_depends_on_all = 0x80 };

/* Where a construct stands. The text is ";file;function;line;column;;". */
typedef struct omp_location {
    int32_t unused[4];
    const char *text;
} omp_location;

#define FERRY_TASK_PARAMETERS                                                                      \
    const omp_location *location, int32_t thread, int32_t flags, size_t task_bytes,                \
        size_t shared_bytes, omp_task_routine *routine

/* Clang leaves the second list empty. */
#define FERRY_DEPENDENCE_PARAMETERS                                                                \
    int32_t count, omp_dependence *list, int32_t second_count, omp_dependence *second_list

omp_task *ferry_real_task_alloc(FERRY_TASK_PARAMETERS) FERRY_REAL(__kmpc_omp_task_alloc);
omp_task *ferry_real_target_task_alloc(FERRY_TASK_PARAMETERS, int64_t device)
    FERRY_REAL(__kmpc_omp_target_task_alloc);
int32_t ferry_real_task(const omp_location *location, int32_t thread, omp_task *task)
    FERRY_REAL(__kmpc_omp_task);
int32_t ferry_real_dependent_task(const omp_location *location, int32_t thread, omp_task *task,
                                  FERRY_DEPENDENCE_PARAMETERS)
    FERRY_REAL(__kmpc_omp_task_with_deps);
void ferry_real_await_dependences(const omp_location *location, int32_t thread,
                                  FERRY_DEPENDENCE_PARAMETERS, int32_t is_nowait)
    FERRY_REAL(__kmpc_omp_taskwait_deps_51);
void ferry_real_taskgroup(const omp_location *location, int32_t thread)
    FERRY_REAL(__kmpc_taskgroup);

void ferry_real_end_taskgroup(const omp_location *location, int32_t thread)
    FERRY_REAL(__kmpc_end_taskgroup);
int32_t ferry_real_taskwait(const omp_location *location, int32_t thread)
    FERRY_REAL(__kmpc_omp_taskwait);

/* They enclose a task that its maker runs at once. */
void ferry_omp_begin_task(const omp_location *location, int32_t thread,
                          omp_task *task) __asm__("__kmpc_omp_task_begin_if0");
void ferry_omp_end_task(const omp_location *location, int32_t thread,
                        omp_task *task) __asm__("__kmpc_omp_task_complete_if0");

int32_t ferry_omp_thread(const omp_location *location) __asm__("__kmpc_global_thread_num");
/* It points into the record of the task that the thread is running, and so tells tasks apart. */
void *ferry_omp_current_task(int32_t thread) __asm__("__kmpc_omp_get_target_async_handle_ptr");

#endif
