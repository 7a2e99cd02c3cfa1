#include "base/timer.h"

#include "base/counter.h"
#include "base/process.h"
#include "base/workers.h"

#include <stdlib.h>
#include <time.h>

enum { second_ns = 1000000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static ferry_timer *first, *last; /* all run equally long, so the first is due first */
static pthread_t thread;
static bool has_thread, is_closed;

static void *run_timers(void *unused) {
    pthread_mutex_lock(&lock);
    while (!is_closed) {
        ferry_timer *timer = first;
        if (timer == NULL) {
            pthread_cond_wait(&changed, &lock);
        } else if (ferry_now_ns() < timer->due_ns) {
            const struct timespec due = {(time_t)(timer->due_ns / second_ns),
                                         (long)(timer->due_ns % second_ns)};
            pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &due);
        } else {
            first = timer->next;
            timer->due_ns = 0;
            pthread_mutex_unlock(&lock);
            timer->expire(timer);
            pthread_mutex_lock(&lock);
        }
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

/* The thread must have left the GPU's driver before that shuts down. */
static void close_timers(void) {
    if (ferry_is_forked()) {
        return;
    }
    pthread_mutex_lock(&lock);
    is_closed = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
    pthread_join(thread, NULL);
}

/* The lock is held. */
static void start_thread(void) {
    has_thread = ferry_start_thread(&thread, "ferry-timer", run_timers, NULL);
    if (has_thread) {
        is_closed = atexit(close_timers) != 0;
    }
}

bool ferry_timer_start(ferry_timer *timer) {
    pthread_mutex_lock(&lock);
    if (!has_thread) {
        start_thread();
    }
    bool runs = has_thread && !is_closed;
    if (runs && timer->due_ns == 0) {
        timer->due_ns = ferry_now_ns() + second_ns;
        timer->next = NULL;
        *(first == NULL ? &first : &last->next) = timer;
        last = timer;
        pthread_cond_signal(&changed);
    }
    pthread_mutex_unlock(&lock);
    return runs;
}
