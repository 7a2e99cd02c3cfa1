#include "copy/crew.h"

#include "base/counter.h"
#include "device/device.h"
#include "device/waiting.h"

#include <stdalign.h>

enum { most_helpers = 15 };

typedef struct task {
    ferry_crew_work *work;
    void *argument;
} task;

typedef struct helper {
    alignas(64) atomic_bool hired; /* its leader alone uses `started`, and offers it a task */
    bool started;
    _Atomic(const task *) offer; /* whoever takes it out decides whether it runs */
    ferry_counter offered, finished;
} helper;

static helper helpers[most_helpers];

/* It is never joined: when the workers have closed at exit, it has no work and no way to get any.
 */
static void *serve(void *argument) {
    helper *own = argument;
    for (uint64_t next = 1;; next++) {
        ferry_counter_wait(&own->offered, next, ferry_idle_spin_ns());
        const task *taken = atomic_exchange(&own->offer, NULL);
        if (taken != NULL) {
            taken->work(taken->argument, false);
            ferry_counter_increment(&own->finished);
        }
    }
    return NULL;
}

/* The thread inherits the cores and the blocked signals of the worker's thread that starts it. */
static bool start(helper *added) {
    pthread_t thread;
    ferry_counter_init(&added->offered);
    ferry_counter_init(&added->finished);
    if (pthread_create(&thread, NULL, serve, added) != 0) {
        ferry_counter_destroy(&added->offered);
        ferry_counter_destroy(&added->finished);
        return false;
    }
    pthread_setname_np(thread, "ferry-staging");
    pthread_detach(thread);
    return true;
}

static bool hire(helper *wanted) {
    if (atomic_exchange(&wanted->hired, true)) {
        return false;
    }
    bool started = wanted->started || start(wanted);
    wanted->started = started;
    wanted->hired = started;
    return started;
}

void ferry_crew_run(ferry_crew_work *work, void *argument, size_t threads) {
    const task offer = {work, argument};
    struct {
        helper *who;
        uint64_t done_at;
    } crew[most_helpers];
    size_t count = 0;
    size_t cores = ferry_host_device()->compute_units;
    for (size_t i = 0; i < most_helpers && i + 1 < cores && count + 1 < threads; i++) {
        if (hire(&helpers[i])) {
            crew[count].who = &helpers[i];
            crew[count++].done_at = ferry_counter_read(&helpers[i].finished) + 1;
            helpers[i].offer = &offer;
            ferry_counter_increment(&helpers[i].offered);
        }
    }
    work(argument, true);
    for (size_t i = 0; i < count; i++) {
        if (atomic_exchange(&crew[i].who->offer, NULL) == NULL) {
            ferry_counter_wait(&crew[i].who->finished, crew[i].done_at, ferry_idle_spin_ns());
        }
        crew[i].who->hired = false;
    }
}
