#include "base/workers.h"

#include "base/cores.h"
#include "base/counter.h"
#include "base/teams.h"
#include "base/waiting.h"

#include <signal.h>
#include <stdlib.h>

typedef struct ferry_worker {
    pthread_t thread;
    struct ferry_worker *next;
} worker;

static pthread_mutex_t pools_lock = PTHREAD_MUTEX_INITIALIZER;
static ferry_workers *pools;
static atomic_bool closing;
static _Thread_local bool in_team;

/* Returns NULL once the pool has closed and has no more jobs. The lock is held. */
static ferry_job *take(ferry_workers *from) {
    if (from->first == NULL && from->spinning < from->max_spinning) {
        from->spinning++;
        pthread_mutex_unlock(&from->lock);
        ferry_spin_until(&from->waiting, 1, ferry_idle_spin_ns());
        pthread_mutex_lock(&from->lock);
        from->spinning--;
    }
    while (from->first == NULL && !from->is_closed) {
        pthread_cond_wait(&from->offered, &from->lock);
    }
    ferry_job *job = from->first;
    if (job != NULL) {
        from->first = job->next;
        from->waiting--;
    }
    if (from->waiting > from->spinning) {
        pthread_cond_signal(&from->offered);
    }
    return job;
}

static void *work(void *argument) {
    ferry_workers *own = argument;
    if (own->calls_openmp) {
        ferry_join_openmp();
        ferry_take_cores(own->runs_kernels);
    }
    in_team = own->runs_kernels;
    pthread_mutex_lock(&own->lock);
    for (ferry_job *job = take(own); job != NULL; job = take(own)) {
        own->idle--;
        pthread_mutex_unlock(&own->lock);
        job->run(job, own);
        pthread_mutex_lock(&own->lock);
        own->idle++;
    }
    pthread_mutex_unlock(&own->lock);
    return NULL;
}

/* The program's signal handlers expect its own threads. Faults must still be delivered. */
bool ferry_start_thread(pthread_t *thread, const char *name, void *(*run)(void *), void *argument) {
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    bool has_started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (has_started) {
        pthread_setname_np(*thread, name);
    }
    return has_started;
}

static void list_pool(ferry_workers *added) {
    pthread_mutex_lock(&pools_lock);
    ferry_workers **link = &pools;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = added;
    pthread_mutex_unlock(&pools_lock);
}

/* The lock is held. */
static bool add_thread(ferry_workers *to) {
    worker *added = to->threads < to->max_threads && !to->is_closed ? malloc(sizeof *added) : NULL;
    if (added == NULL || !ferry_start_thread(&added->thread, to->name, work, to)) {
        free(added);
        return false;
    }
    added->next = to->members;
    to->members = added;
    to->idle++;
    if (to->threads++ == 0) {
        list_pool(to);
    }
    return true;
}

/* The lock is held. */
static void add_threads(ferry_workers *to) {
    while (to->waiting > to->idle && add_thread(to)) {
    }
    to->cannot_grow = to->waiting > to->idle;
}

bool ferry_workers_start(ferry_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->is_closed |= closing && workers->threads == 0;
    bool has_started = workers->is_closed || workers->threads > 0 || add_thread(workers);
    pthread_mutex_unlock(&workers->lock);
    return has_started;
}

bool ferry_workers_offer(ferry_workers *workers, ferry_job *first) {
    pthread_mutex_lock(&workers->lock);
    if (workers->is_closed) {
        pthread_mutex_unlock(&workers->lock);
        return false;
    }
    size_t count = 0;
    *(workers->first == NULL ? &workers->first : &workers->last->next) = first;
    for (ferry_job *job = first; job != NULL; job = job->next) {
        workers->last = job;
        count++;
    }
    workers->waiting += count;
    add_threads(workers);
    size_t unseen = workers->waiting > workers->spinning ? workers->waiting - workers->spinning : 0;
    pthread_mutex_unlock(&workers->lock);
    for (size_t woken = 0; woken < count && woken < unseen; woken++) {
        pthread_cond_signal(&workers->offered);
    }
    return true;
}

bool ferry_workers_withdraw(ferry_workers *workers, const ferry_job *job) {
    pthread_mutex_lock(&workers->lock);
    ferry_job *before = NULL;
    ferry_job **link = &workers->first;
    for (; *link != NULL && *link != job; link = &before->next) {
        before = *link;
    }
    bool is_listed = *link != NULL;
    if (is_listed) {
        *link = job->next;
        workers->last = workers->last == job ? before : workers->last;
        workers->waiting--;
    }
    pthread_mutex_unlock(&workers->lock);
    return is_listed;
}

bool ferry_workers_are_crowded(const ferry_workers *workers) {
    return workers->waiting > 0 && workers->cannot_grow;
}

bool ferry_workers_can_run(ferry_workers *workers, bool (*matches)(const ferry_job *, uint64_t),
                           uint64_t key) {
    pthread_mutex_lock(&workers->lock);
    add_threads(workers);
    size_t ahead = 0;
    const ferry_job *job = workers->first;
    for (; job != NULL && !matches(job, key); job = job->next) {
        ahead++;
    }
    bool can_run = job == NULL || ahead < workers->idle;
    pthread_mutex_unlock(&workers->lock);
    return can_run;
}

static void close_pool(ferry_workers *pool) {
    pthread_mutex_lock(&pool->lock);
    worker *next = pool->members;
    pool->members = NULL;
    pool->is_closed = true;
    pthread_cond_broadcast(&pool->offered);
    pthread_mutex_unlock(&pool->lock);
    while (next != NULL) {
        worker *ending = next;
        next = ending->next;
        if (!pthread_equal(ending->thread, pthread_self()) && !(in_team && pool->runs_kernels)) {
            pthread_join(ending->thread, NULL);
        }
        free(ending);
    }
}

static ferry_workers *pool_at(ferry_workers *const *link) {
    pthread_mutex_lock(&pools_lock);
    ferry_workers *pool = *link;
    pthread_mutex_unlock(&pools_lock);
    return pool;
}

/* The queues' pools come first, and their jobs may still need the others. */
void ferry_workers_close(void) {
    closing = true;
    for (ferry_workers *pool = pool_at(&pools); pool != NULL; pool = pool_at(&pool->next)) {
        close_pool(pool);
    }
}

bool ferry_workers_are_closing(void) {
    return closing;
}

void ferry_workers_join_team(void) {
    in_team = true;
}

bool ferry_workers_is_in_team(void) {
    return in_team;
}
