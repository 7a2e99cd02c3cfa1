#include "backend/openmp/tasks.h"

#include "base/cores.h"
#include "base/counter.h"
#include "base/teams.h"
#include "base/waiting.h"
#include "base/workers.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>

struct ferry_task_chain {
    ferry_job job;
    atomic_uint references; /* the owner's, and that of each worker whose team has not ended */
    _Atomic uint64_t added, started;
    ferry_counter finished;
    ferry_counter news; /* rises when the worker may have something to do */
    char token;         /* what the tasks depend on */

    pthread_mutex_t lock;     /* guards the rest */
    ferry_task *first, *last; /* those that are not yet OpenMP's */
    bool has_worker;
};

static ferry_workers workers = FERRY_WORKERS(.name = "ferry-tasks", .max_threads = 32,
                                             .max_spinning = 1, .calls_openmp = true);

static void release(ferry_task_chain *chain) {
    if (--chain->references == 0) {
        ferry_counter_destroy(&chain->finished);
        ferry_counter_destroy(&chain->news);
        pthread_mutex_destroy(&chain->lock);
        free(chain);
    }
}

static void run_task(ferry_task_chain *chain, ferry_task *task) {
    uint64_t number = ++chain->started;
    task->run(task);
    ferry_counter_increment(&chain->finished);
    if (number == chain->added) {
        ferry_counter_increment(&chain->news);
    }
}

/* The region stays on the host, where it makes the blocking call. ThreadSanitizer does not see
 * libomp reuse the memory of a task that has ended. */
__attribute__((no_sanitize("thread"))) static void make_task(ferry_task_chain *chain,
                                                             ferry_task *task) {
#pragma omp target if (0) nowait depend(inout : chain->token) firstprivate(chain, task)
    run_task(chain, task);
}

/* Returns how many it made. */
static uint64_t make_tasks(ferry_task_chain *chain) {
    pthread_mutex_lock(&chain->lock);
    ferry_task *next = chain->first;
    chain->first = NULL;
    pthread_mutex_unlock(&chain->lock);
    uint64_t count = 0;
    for (; next != NULL; count++) {
        ferry_task *task = next;
        next = task->next;
        make_task(chain, task);
    }
    return count;
}

/* A short spin, in which the thread that runs the tasks can have this core. */
static bool yield_until(const _Atomic uint64_t *value, uint64_t target) {
    const uint64_t end = ferry_now_ns() + ferry_idle_spin_ns();
    while (*value < target && ferry_now_ns() < end) {
        sched_yield();
    }
    return *value >= target;
}

/* A `taskwait` spins for as long as a kernel runs, so the worker sleeps instead. But the other
 * thread may be slow to come, so until it has seen a task running, it offers to run them itself. */
static void await_news(ferry_task_chain *chain, uint64_t seen, uint64_t made) {
    enum { patience_ns = 1000000 };
    if (yield_until(&chain->news.value, seen + 1) ||
        ferry_counter_wait_for(&chain->news, seen + 1, 0, patience_ns)) {
        return;
    }
    uint64_t started = chain->started;
    while (started < made && started == ferry_counter_read(&chain->finished)) {
#pragma omp taskyield
        sched_yield();
        started = chain->started;
    }
    if (started > ferry_counter_read(&chain->finished)) {
        ferry_counter_wait(&chain->news, seen + 1, 0);
    }
}

/* Returns when its tasks have finished and no more have come for a while, or other chains wait. */
static void feed_team(ferry_task_chain *chain) {
    uint64_t made = ferry_counter_read(&chain->finished);
    do {
        uint64_t seen = ferry_counter_read(&chain->news);
        made += make_tasks(chain);
        if (ferry_counter_read(&chain->finished) < made) {
            await_news(chain, seen, made);
        } else if (!yield_until(&chain->added, made + 1)) {
            return;
        }
    } while (!ferry_workers_are_crowded(&workers));
}

/* Returns whether the chain needs a worker again. */
static bool lead_team(ferry_task_chain *chain) {
    const int threads = omp_get_thread_limit() > 1 ? 2 : 1;
    ferry_start_team((size_t)threads);
#pragma omp parallel num_threads(threads)
    {
        static _Thread_local bool has_cores;
        if (!has_cores) {
            has_cores = true;
            ferry_take_cores(false);
        }
#pragma omp masked
        feed_team(chain);
    }
    pthread_mutex_lock(&chain->lock);
    bool has_more = chain->has_worker = chain->first != NULL;
    pthread_mutex_unlock(&chain->lock);
    return has_more;
}

static void serve(ferry_job *job, ferry_workers *from) {
    ferry_task_chain *chain = (ferry_task_chain *)job;
    ferry_keep_target_tasks_in_team();
    while (lead_team(chain)) {
        job->next = NULL;
        if (ferry_workers_are_crowded(from) && ferry_workers_offer(from, job)) {
            return;
        }
    }
    release(chain);
}

ferry_task_chain *ferry_chain_create(void) {
    ferry_task_chain *chain = ferry_workers_start(&workers) ? calloc(1, sizeof *chain) : NULL;
    if (chain != NULL) {
        chain->job.run = serve;
        chain->references = 1;
        ferry_counter_init(&chain->finished);
        ferry_counter_init(&chain->news);
        ferry_mutex_init(&chain->lock);
    }
    return chain;
}

void ferry_chain_destroy(ferry_task_chain *chain) {
    release(chain);
}

void ferry_chain_add(ferry_task_chain *chain, ferry_task *task) {
    task->next = NULL;
    pthread_mutex_lock(&chain->lock);
    *(chain->first == NULL ? &chain->first : &chain->last->next) = task;
    chain->last = task;
    chain->added++;
    bool needs_worker = !chain->has_worker;
    chain->has_worker = true;
    pthread_mutex_unlock(&chain->lock);
    if (!needs_worker) {
        ferry_counter_increment(&chain->news);
        return;
    }
    chain->references++;
    chain->job.next = NULL;
    /* The workers have ended if the process is exiting. */
    if (!ferry_workers_offer(&workers, &chain->job)) {
        serve(&chain->job, &workers);
    }
}

uint64_t ferry_chain_unfinished(const ferry_task_chain *chain) {
    uint64_t finished = ferry_counter_read(&chain->finished);
    return chain->added - finished;
}

void ferry_chain_wait(ferry_task_chain *chain, uint64_t left, uint64_t spin_ns) {
    uint64_t added = chain->added;
    ferry_counter_wait(&chain->finished, added > left ? added - left : 0, spin_ns);
}
