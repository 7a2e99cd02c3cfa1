#include "base/teams.h"

#include "base/waiting.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A program's first `target nowait` starts libomp's helper threads. Any other thread that libomp
 * meets meanwhile takes the place of a helper, and the process aborts. This lock keeps Ferry's new
 * threads out of that time. Starting the helpers early is no cure: libomp stops them when any of
 * its threads ends, and cannot start them again. */
static pthread_mutex_t new_threads = PTHREAD_MUTEX_INITIALIZER;
static atomic_size_t user_functions;
static _Thread_local size_t own_user_functions;
static _Thread_local bool keeps_tasks;

void ferry_user_function_begin(void) {
    pthread_mutex_lock(&new_threads);
    user_functions++;
    pthread_mutex_unlock(&new_threads);
    own_user_functions++;
}

void ferry_user_function_end(void) {
    own_user_functions--;
    user_functions--;
}

/* The program's routine is kept just before the task's shared variables. */
enum { routine_bytes = _Alignof(max_align_t) };

static int32_t run_as_user_function(int32_t thread, omp_task *task) {
    omp_task_routine *routine = NULL;
    memcpy((void *)&routine, task->shared - routine_bytes, sizeof routine);
    ferry_user_function_begin();
    int32_t result = routine(thread, task);
    ferry_user_function_end();
    return result;
}

/* A plain task needs no helpers, but its region may start teams too. */
static omp_task *plain_task(FERRY_TASK_PARAMETERS) {
    omp_task *task = ferry_real_task_alloc(location, thread, flags, task_bytes,
                                           routine_bytes + shared_bytes, run_as_user_function);
    memcpy(task->shared, (void *)&routine, sizeof routine);
    task->shared += routine_bytes;
    return task;
}

omp_task *ferry_allocate_target_task(FERRY_TASK_PARAMETERS, int64_t device) {
    static atomic_bool has_helpers;
    if (keeps_tasks) {
        return ferry_real_task_alloc(location, thread, flags, task_bytes, shared_bytes, routine);
    }
    if (has_helpers) {
        return ferry_real_target_task_alloc(location, thread, flags, task_bytes, shared_bytes,
                                            routine, device);
    }
    pthread_mutex_lock(&new_threads);
    /* A host function may start a team at any time. */
    bool may_start = user_functions == own_user_functions;
    omp_task *task = may_start
                         ? ferry_real_target_task_alloc(location, thread, flags, task_bytes,
                                                        shared_bytes, routine, device)
                         : plain_task(location, thread, flags, task_bytes, shared_bytes, routine);
    has_helpers = has_helpers || may_start;
    pthread_mutex_unlock(&new_threads);
    return task;
}

void ferry_keep_target_tasks_in_team(void) {
    keeps_tasks = true;
}

bool ferry_keeps_target_tasks(void) {
    return keeps_tasks;
}

/* A team inherits its leader's default allocator, so one of Ferry's own marks the workers' teams.
 * It has no room, and passes every request to the one that it replaces. Its space is not the
 * default one, whose number differs between LLVM 22's header and the libomp that Debian 12 gives
 * it. */
static _Atomic omp_allocator_handle_t worker_mark = omp_null_allocator;

void ferry_join_openmp(void) {
    pthread_mutex_lock(&new_threads);
    omp_alloctrait_t traits[] = {{omp_atk_pool_size, 1},
                                 {omp_atk_fallback, omp_atv_allocator_fb},
                                 {omp_atk_fb_data, omp_get_default_allocator()}};
    if (worker_mark == omp_null_allocator) {
        worker_mark =
            omp_init_allocator(omp_low_lat_mem_space, sizeof traits / sizeof *traits, traits);
    }
    omp_set_default_allocator(worker_mark);
    pthread_mutex_unlock(&new_threads);
}

/* A new thread inherits its maker's name. OpenMP passes its own threads from team to team. */
bool ferry_serves_a_worker(void) {
    static const char prefix[] = "ferry-";
    char name[16];
    return own_user_functions > 0 || omp_get_default_allocator() == worker_mark ||
           (user_functions > 0 && omp_get_level() == 0 &&
            pthread_getname_np(pthread_self(), name, sizeof name) == 0 &&
            strncmp(name, prefix, strlen(prefix)) == 0);
}

/* libomp's default of 200 ms would keep the cores of an idle process busy. */
static void limit_team_spinning(void) {
    static _Thread_local int applied_ms = -1;
    int wanted_ms = ferry_current_wait_mode() == FERRY_WAIT_SLEEP ? 0 : 1;
    if (wanted_ms != applied_ms && getenv("KMP_BLOCKTIME") == NULL &&
        getenv("OMP_WAIT_POLICY") == NULL) {
        kmp_set_blocktime(wanted_ms);
    }
    applied_ms = wanted_ms;
}

/* libomp keeps a team's threads until its leader asks for another number. */
void ferry_start_team(size_t threads) {
    static _Thread_local size_t present = 1;
    limit_team_spinning();
    if (threads > 1 && threads != present) {
        pthread_mutex_lock(&new_threads);
        /* The optimiser would delete an empty region. */
#pragma omp parallel num_threads((int)threads)
        __asm__ volatile("" ::: "memory");
        pthread_mutex_unlock(&new_threads);
        present = threads;
    }
}

/* A choice that the program or its user has made stays. */
void ferry_limit_callers_spinning(void) {
    enum { default_ms = 200, limited_ms = 1 };
    static atomic_bool is_chosen;
    if (is_chosen) {
        return;
    }
    /* With more threads than cores libomp gives the default as 0, but still spins for all of it. */
    int present_ms = kmp_get_blocktime();
    if (present_ms != default_ms && present_ms != 0) {
        return;
    }
    is_chosen = getenv("KMP_BLOCKTIME") != NULL || getenv("OMP_WAIT_POLICY") != NULL;
    if (!is_chosen) {
        kmp_set_blocktime(limited_ms);
    }
}
