#include "queue/teams.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A program's first `target nowait` starts libomp's helper threads. Any other thread that libomp
 * meets meanwhile takes the place of a helper, and the process aborts. So Ferry starts the helpers
 * before its own threads, in a program that has such a construct. For a library that is loaded
 * later, this lock keeps Ferry's new threads out of that time. */
static pthread_mutex_t new_threads = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(ferry_thread_function *) first_task;

void ferry_expect_target_tasks(ferry_thread_function *run_one) {
    first_task = run_one;
}

/* On a thread of its own, since a taskwait of the caller's would wait for the caller's tasks. */
void ferry_start_helpers(void) {
    pthread_t thread;
    if (first_task != NULL && pthread_create(&thread, NULL, first_task, NULL) == 0) {
        pthread_join(thread, NULL);
    }
}

void ferry_hold_new_threads(bool holds) {
    (void)(holds ? pthread_mutex_lock(&new_threads) : pthread_mutex_unlock(&new_threads));
}

void ferry_join_openmp(void) {
    pthread_mutex_lock(&new_threads);
    (void)omp_get_default_device();
    pthread_mutex_unlock(&new_threads);
}

/* libomp keeps a team's threads until its leader asks for another number. */
void ferry_start_team(size_t threads) {
    static size_t present = 1;
    if (threads > 1 && threads != present) {
        pthread_mutex_lock(&new_threads);
        /* The optimiser would delete an empty region. */
#pragma omp parallel num_threads((int)threads)
        __asm__ volatile("" ::: "memory");
        pthread_mutex_unlock(&new_threads);
        present = threads;
    }
}

static bool may_use_many_cores(const ferry_command *command) {
    enum { long_copy = 256 << 10 };
    for (; command != NULL; command = command->next) {
        if (command->lane == ferry_lane_team ||
            (command->issues_on == NULL && command->moved_bytes >= long_copy)) {
            return true;
        }
    }
    return false;
}

/* A choice that the program or its user has made stays. */
void ferry_limit_spinning_for(const ferry_command *first) {
    enum { default_ms = 200, limited_ms = 1 };
    static atomic_bool is_chosen;
    if (is_chosen || !may_use_many_cores(first)) {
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
