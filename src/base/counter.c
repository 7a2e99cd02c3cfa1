#include "base/counter.h"

#include <sched.h>
#include <time.h>

uint64_t ferry_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return ((uint64_t)now.tv_sec * 1000000000U) + (uint64_t)now.tv_nsec;
}

void ferry_mutex_init(pthread_mutex_t *mutex) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#else
    __asm__ volatile("isb"); /* `yield` takes no time on most cores */
#endif
}

bool ferry_spin_until(const _Atomic uint64_t *value, uint64_t target, uint64_t spin_ns) {
    enum { polls_per_look = 16, ns_between_yields = 20000 };
    if (spin_ns == 0 || atomic_load(value) >= target) {
        return atomic_load(value) >= target;
    }
    uint64_t start = ferry_now_ns();
    uint64_t yielded = start;
    for (uint64_t now = start; now - start < spin_ns; now = ferry_now_ns()) {
        /* The thread that is being waited for may need this very core. */
        if (now - yielded > ns_between_yields) {
            sched_yield();
            yielded = ferry_now_ns();
        }
        for (int poll = 0; poll < polls_per_look; poll++) {
            if (atomic_load(value) >= target) {
                return true;
            }
            relax();
        }
    }
    return false;
}

void ferry_counter_init(ferry_counter *counter) {
    atomic_init(&counter->value, 0);
    atomic_init(&counter->wake_at, UINT64_MAX);
    ferry_mutex_init(&counter->lock);
    counter->reached = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
}

void ferry_counter_destroy(ferry_counter *counter) {
    pthread_cond_destroy(&counter->reached);
    pthread_mutex_destroy(&counter->lock);
}

uint64_t ferry_counter_read(const ferry_counter *counter) {
    return atomic_load(&counter->value);
}

void ferry_counter_increment(ferry_counter *counter) {
    if (atomic_fetch_add(&counter->value, 1) + 1 >= atomic_load(&counter->wake_at)) {
        pthread_mutex_lock(&counter->lock);
        atomic_store(&counter->wake_at, UINT64_MAX);
        pthread_mutex_unlock(&counter->lock);
        pthread_cond_broadcast(&counter->reached);
    }
}

/* With no deadline if it is NULL. */
static void sleep_until(ferry_counter *counter, uint64_t target, const struct timespec *deadline) {
    pthread_mutex_lock(&counter->lock);
    for (int error = 0; error == 0;) {
        if (target < atomic_load(&counter->wake_at)) {
            atomic_store(&counter->wake_at, target);
        }
        if (atomic_load(&counter->value) >= target) {
            break;
        }
        error = deadline == NULL ? pthread_cond_wait(&counter->reached, &counter->lock)
                                 : pthread_cond_clockwait(&counter->reached, &counter->lock,
                                                          CLOCK_MONOTONIC, deadline);
    }
    pthread_mutex_unlock(&counter->lock);
}

void ferry_counter_wait(ferry_counter *counter, uint64_t target, uint64_t spin_ns) {
    if (!ferry_spin_until(&counter->value, target, spin_ns)) {
        sleep_until(counter, target, NULL);
    }
}

bool ferry_counter_wait_for(ferry_counter *counter, uint64_t target, uint64_t spin_ns,
                            uint64_t limit_ns) {
    const uint64_t second = 1000000000;
    uint64_t end = ferry_now_ns() + limit_ns;
    if (!ferry_spin_until(&counter->value, target, spin_ns < limit_ns ? spin_ns : limit_ns)) {
        sleep_until(counter, target,
                    &(struct timespec){(time_t)(end / second), (long)(end % second)});
    }
    return ferry_counter_read(counter) >= target;
}
