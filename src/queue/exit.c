/* The wait is an atexit() handler, so it comes before the GPU's driver shuts down. Ferry goes on
 * working after it, since static destructors may use it, and their work registers it again. When
 * main() returns, a first wait comes before all such handlers. */
#include "queue/exit.h"

#include "base/settings.h"
#include "device/device.h"
#include "queue/state.h"
#include "queue/workers.h"

#include <stdlib.h>
#include <unistd.h>

/* A host function may enqueue itself for ever. */
enum { most_rounds = 64 };

static atomic_bool is_registered;
static atomic_bool has_more; /* from host functions, since the last round began */

static void drain_queue(ferry_queue *queue, void *unused) {
    (void)unused;
    ferry_queue_drain(queue);
}

static void drain(void) {
    /* A kernel that calls exit() holds up the only team. */
    if (ferry_is_forked() || ferry_workers_is_in_team()) {
        return;
    }
    const ferry_failure earlier = *ferry_thread_failure();
    has_more = true;
    for (int round = 0; round < most_rounds && atomic_exchange(&has_more, false); round++) {
        for (size_t index = 0; index < ferry_device_count(); index++) {
            ferry_each_queue(ferry_device_get(index), drain_queue, NULL);
        }
    }
    *ferry_thread_failure() = earlier;
    ferry_trace_collect();
    is_registered = false;
}

void ferry_drain_at_exit(void) {
    if (ferry_queue_of_host_function() != NULL) {
        has_more = true;
    } else if (!is_registered && !atomic_exchange(&is_registered, true)) {
        (void)atexit(drain);
    }
}

static void drain_if_used(void *unused) {
    (void)unused;
    if (is_registered) {
        drain();
    }
}

int ferry_at_thread_exit(void (*function)(void *), void *argument,
                         void *library) __asm__("__cxa_thread_atexit_impl");

/* exit() destroys its thread's variables before any static object, which queued work may use. */
__attribute__((constructor)) static void drain_before_statics(void) {
    if (gettid() == getpid()) {
        (void)ferry_at_thread_exit(drain_if_used, NULL, &has_more);
    }
}

static void print_unseen_failure(ferry_queue *queue, void *unused) {
    (void)unused;
    pthread_mutex_lock(&queue->lock);
    if (queue->skip_through == UINT64_MAX && !queue->failure_is_seen) {
        ferry_print_failure("no wait has returned this failure: ", &queue->failure);
        if (ferry_settings_get()->aborts_on_error) {
            abort();
        }
    }
    pthread_mutex_unlock(&queue->lock);
}

/* It runs after the destructors of all that uses Ferry, and before those of OpenMP's runtime. */
__attribute__((destructor)) static void shut_down(void) {
    if (ferry_is_forked()) {
        return;
    }
    if (!ferry_queue_workers_have_started()) {
        ferry_trace_close();
        return;
    }
    if (atomic_exchange(&is_registered, true)) {
        drain();
        is_registered = true;
    }
    ferry_workers_close();
    for (size_t index = 0; index < ferry_device_count(); index++) {
        ferry_each_queue(ferry_device_get(index), print_unseen_failure, NULL);
    }
    ferry_print_refusals();
    ferry_trace_close();
}
