/* These threads make blocking OpenMP calls, where deferred target tasks could have been used.
 * libomp runs such tasks on a few helpers, which blocked work would starve; it gives a CPU kernel
 * among them one core; its helpers spin while a task sleeps; and each task costs more. */
#include "queue/workers.h"

#include "device/device.h"
#include "device/waiting.h"
#include "queue/cores.h"
#include "queue/queue.h"
#include "queue/teams.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct worker {
    pthread_t thread;
    struct worker *next;
} worker;

typedef struct worker {
    ferry_worker_kind kind;
    size_t max_threads;
    _Atomic uint64_t waiting; /* queues in the list */
    _Atomic size_t threads;
    pthread_mutex_t lock; /* guards the rest, and changes to those two */
    pthread_cond_t offered;
    ferry_queue *first, *last;
    size_t idle;   /* threads that run no queue, be they starting, spinning or asleep */
    bool spinning; /* one of them is, and needs no waking */
    worker *workers;
} worker;

#define LANE(which, limit)                                                                         \
    [which] = {.kind = (which),                                                                    \
               .max_threads = (limit),                                                             \
               .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,                                      \
               .offered = PTHREAD_COND_INITIALIZER}

static worker lanes[ferry_worker_any] = {LANE(ferry_worker_team, 1), LANE(ferry_worker_device, 32),
                                         LANE(ferry_worker_host, SIZE_MAX)};
static atomic_bool started, closing;
static _Atomic enum { unused, forked_unused, in_use, forked } process;
static _Thread_local bool in_team;

/* Returns NULL once the worker has closed and has no more work. The lock is held. */
static ferry_queue *take(worker *from) {
    if (from->first == NULL && !from->spinning) {
        from->spinning = true;
        pthread_mutex_unlock(&from->lock);
        ferry_spin_until(&from->waiting, 1, ferry_idle_spin_ns());
        pthread_mutex_lock(&from->lock);
        from->spinning = false;
    }
    while (from->first == NULL && !closing) {
        pthread_cond_wait(&from->offered, &from->lock);
    }
    ferry_queue *queue = from->first;
    if (queue != NULL) {
        from->first = queue->next_waiting;
        from->waiting--;
    }
    if (from->first != NULL) {
        pthread_cond_signal(&from->offered);
    }
    return queue;
}

static void *work(void *argument) {
    worker *own = argument;
    ferry_join_openmp();
    ferry_take_cores(own->kind == ferry_worker_team);
    in_team = own->kind == ferry_worker_team;
    pthread_mutex_lock(&own->lock);
    for (ferry_queue *queue = take(own); queue != NULL; queue = take(own)) {
        own->idle--;
        pthread_mutex_unlock(&own->lock);
        ferry_queue_run(queue, own->kind);
        pthread_mutex_lock(&own->lock);
        own->idle++;
    }
    pthread_mutex_unlock(&own->lock);
    return NULL;
}

/* The program's signal handlers expect its own threads. Faults must still be delivered. */
static int start_without_signals(pthread_t *thread, worker *own) {
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    int error = pthread_create(thread, NULL, work, own);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return error;
}

/* The lock is held. */
static bool add_thread(worker *to) {
    static const char *const names[] = {"ferry-team", "ferry-device", "ferry-host"};
    worker *added = malloc(sizeof *added);
    if (added == NULL || start_without_signals(&added->thread, to) != 0) {
        free(added);
        return false;
    }
    pthread_setname_np(added->thread, names[to->kind]);
    added->next = to->workers;
    to->workers = added;
    to->threads++;
    to->idle++;
    return true;
}

bool ferry_workers_offer(ferry_worker_kind kind, ferry_queue *queue) {
    worker *to = &lanes[kind];
    pthread_mutex_lock(&to->lock);
    if (closing) {
        pthread_mutex_unlock(&to->lock);
        return false;
    }
    queue->next_waiting = NULL;
    *(to->first == NULL ? &to->first : &to->last->next_waiting) = queue;
    to->last = queue;
    /* If the system refuses a thread, the queue waits for one that there is. */
    if (++to->waiting > to->idle && to->threads < to->max_threads) {
        (void)add_thread(to);
    }
    bool wake = !to->spinning;
    pthread_mutex_unlock(&to->lock);
    if (wake) {
        pthread_cond_signal(&to->offered);
    }
    return true;
}

bool ferry_workers_are_crowded(ferry_worker_kind kind) {
    return kind != ferry_worker_any && lanes[kind].waiting > 0 &&
           lanes[kind].threads == lanes[kind].max_threads;
}

static ferry_status fail_for_thread(const char *call) {
    return ferry_fail(FERRY_ERR_NO_MEMORY, call,
                      "the system refuses a thread; raise the limit on processes or memory");
}

ferry_status ferry_workers_check_available(const char *call, uint64_t queue_id) {
    worker *host = &lanes[ferry_worker_host];
    pthread_mutex_lock(&host->lock);
    while (host->waiting > host->idle && !closing && add_thread(host)) {
    }
    size_t ahead = 0;
    const ferry_queue *queue = host->first;
    for (; queue != NULL && queue->id != queue_id; queue = queue->next_waiting) {
        ahead++;
    }
    bool staffed = queue == NULL || ahead < host->idle;
    pthread_mutex_unlock(&host->lock);
    return staffed ? FERRY_OK : fail_for_thread(call);
}

bool ferry_workers_are_closing(void) {
    return closing;
}

static void note_fork(void) {
    process = process >= in_use ? forked : forked_unused;
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, note_fork);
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
        process = process == forked_unused && ferry_first_gpu() != NULL ? forked : in_use;
    }
    return process == forked
               ? ferry_fail(FERRY_ERR_NO_DEVICE, call,
                            "this process was forked from one that had a GPU, or had used a queue "
                            "or memory; call exec in it first")
               : FERRY_OK;
}

void ferry_workers_join_team(void) {
    in_team = true;
}

bool ferry_workers_is_in_team(void) {
    return in_team;
}

void ferry_workers_close(void) {
    closing = true;
    for (size_t kind = 0; kind < ferry_worker_any; kind++) {
        pthread_mutex_lock(&lanes[kind].lock);
        worker *next = lanes[kind].workers;
        lanes[kind].workers = NULL;
        pthread_cond_broadcast(&lanes[kind].offered);
        pthread_mutex_unlock(&lanes[kind].lock);
        while (next != NULL) {
            worker *ending = next;
            next = ending->next;
            if (!pthread_equal(ending->thread, pthread_self()) &&
                !(in_team && kind == ferry_worker_team)) {
                pthread_join(ending->thread, NULL);
            }
            free(ending);
        }
    }
}

static void set_up(void) {
    ferry_note_cores();
    started = true;
}

bool ferry_workers_have_started(void) {
    return started;
}

ferry_status ferry_workers_start(const char *call) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    for (size_t kind = 0; kind < ferry_worker_any; kind++) {
        pthread_mutex_lock(&lanes[kind].lock);
        bool staffed = closing || lanes[kind].threads > 0 || add_thread(&lanes[kind]);
        pthread_mutex_unlock(&lanes[kind].lock);
        if (!staffed) {
            return fail_for_thread(call);
        }
    }
    return FERRY_OK;
}
