/* Pools of threads. All of Ferry's threads but the timer's belong to one. */
#ifndef FERRY_BASE_WORKERS_H
#define FERRY_BASE_WORKERS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ferry_workers ferry_workers;

typedef struct ferry_job {
    void (*run)(struct ferry_job *job, ferry_workers *workers);
    struct ferry_job *next;
} ferry_job;

/* A pool has static storage. It adds threads as jobs need them, and keeps them until exit. */
struct ferry_workers {
    const char *name;
    size_t max_threads;
    size_t max_spinning; /* idle threads that look for a job a while before they sleep */
    bool calls_openmp;   /* else its threads stay on the cores of the one that adds them */
    bool runs_kernels;   /* its thread leads the team for CPU kernels */

    _Atomic uint64_t waiting; /* jobs in the list */
    atomic_bool cannot_grow;  /* the latest job got no thread of its own */
    pthread_mutex_t lock;     /* guards the rest, and changes to those two */
    pthread_cond_t offered;
    ferry_job *first, *last;
    size_t threads;
    size_t idle; /* threads that run no job, be they starting, spinning or asleep */
    size_t spinning;
    bool is_closed;
    struct ferry_worker *members;
    ferry_workers *next; /* in the order of their first threads */
};

#define FERRY_WORKERS(...)                                                                         \
    {__VA_ARGS__, .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,                                   \
     .offered = PTHREAD_COND_INITIALIZER}

/* Gives the pool its first thread. False if the system refuses. */
bool ferry_workers_start(ferry_workers *workers);

/* Adds a list of jobs, which wait for a thread that there is if the system refuses another. False
 * once the pool has closed. */
bool ferry_workers_offer(ferry_workers *workers, ferry_job *first);
/* Takes a job back, and returns false if a thread has taken it. */
bool ferry_workers_withdraw(ferry_workers *workers, const ferry_job *job);

/* Whether jobs wait for a thread that the pool cannot have. */
bool ferry_workers_are_crowded(const ferry_workers *workers);

/* Tries again to give every job a thread. Returns false if one that `matches` still has none. */
bool ferry_workers_can_run(ferry_workers *workers, bool (*matches)(const ferry_job *, uint64_t),
                           uint64_t key);

/* At exit: lets each pool finish its jobs, and ends its threads. The one for CPU kernels is not
 * waited for if this thread is in its team. */
void ferry_workers_close(void);
bool ferry_workers_are_closing(void);

/* Marks this thread as one of that team, in case a kernel calls exit(). */
void ferry_workers_join_team(void);
bool ferry_workers_is_in_team(void);

/* pthread_create(), for a thread that takes no signal but faults. Returns whether it worked. */
bool ferry_start_thread(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

#endif
