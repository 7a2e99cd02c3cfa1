#include "constructs/batch.h"

#include "base/system.h"
#include "base/teams.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Its address is what its task depends on. */
struct ferry_batch {
    atomic_uint references; /* its thread's, and one for all its constructs */
    atomic_size_t unfinished;
    atomic_bool is_closed;
    const void *parent;
    uint64_t queue_id;
    _Atomic omp_event_handle_t event; /* until that has ended its task */
    ferry_batch *older;
};

typedef struct own_batches {
    ferry_batch *newest;
    size_t count, sweep_at;
} own_batches;

static _Thread_local own_batches own;
static char library_address;

/* Unlike a key's destructor, this runs before libomp's. */
int ferry_at_thread_end(void (*function)(void *), void *argument,
                        void *library) __asm__("__cxa_thread_atexit_impl");

static void release(ferry_batch *batch) {
    if (--batch->references == 0) {
        free(batch);
    }
}

static void end_task(ferry_batch *batch) {
    omp_event_handle_t event = atomic_exchange(&batch->event, 0);
    if (event != 0) {
        omp_fulfill_event(event);
    }
}

/* libomp waits for the tasks of a thread that ends, while it holds a lock which the constructs
 * need. So they end before that: at once, unless other tasks depend on them. A thread that calls
 * exit() comes here too, and leaves them to the wait for all queues. */
static void end_thread(void *unused) {
    (void)unused;
    bool is_busy = false;
    for (const ferry_batch *batch = own.newest; batch != NULL; batch = batch->older) {
        is_busy |= batch->unfinished > 0;
    }
    if (is_busy && gettid() != getpid() && omp_get_level() == 0 && !ferry_serves_a_worker()) {
        for (ferry_batch *batch = own.newest; batch != NULL; batch = batch->older) {
            if (!batch->is_closed) {
                end_task(batch);
            }
        }
#pragma omp taskwait
    }
    while (own.newest != NULL) {
        ferry_batch *batch = own.newest;
        own.newest = batch->older;
        release(batch);
    }
    own = (own_batches){0};
}

static omp_dependence dependence_on(const ferry_batch *batch, uint8_t kind) {
    return (omp_dependence){batch, 1, kind};
}

/* libomp frees a detached task only at a scheduling point of its team, and a program that uses only
 * Ferry's waits has none. A team of one ignores `taskyield`. */
static void let_openmp_free(ferry_encounter at, const ferry_batch *batch) {
    if (omp_get_num_threads() > 1) {
#pragma omp taskyield
    } else {
        omp_dependence on_it = dependence_on(batch, omp_depends_inout);
        ferry_real_await_dependences(at.location, at.thread, 1, &on_it, 0, NULL, 0);
    }
}

/* Lets go of the batches that have ended. The tasks that this runs may make more. */
static void sweep(ferry_encounter at) {
    enum { least_count = 32 };
    ferry_batch *ended = NULL;
    for (ferry_batch **link = &own.newest; *link != NULL;) {
        ferry_batch *batch = *link;
        if (batch->unfinished > 0) {
            link = &batch->older;
            continue;
        }
        *link = batch->older;
        batch->older = ended;
        ended = batch;
        own.count--;
    }
    own.sweep_at = least_count + (2 * own.count);
    while (ended != NULL) {
        ferry_batch *batch = ended;
        ended = batch->older;
        let_openmp_free(at, batch);
        release(batch);
    }
}

int32_t ferry_empty_routine(int32_t thread, omp_task *task) {
    (void)thread, (void)task;
    return 0;
}

static ferry_batch *create(ferry_encounter at, const void *parent, uint64_t queue_id) {
    if (own.sweep_at == 0) {
        (void)ferry_at_thread_end(end_thread, NULL, &library_address);
    }
    if (own.count >= own.sweep_at) {
        sweep(at);
    }
    ferry_batch *batch = ferry_need(malloc(sizeof *batch));
    *batch = (ferry_batch){.references = 2,
                           .unfinished = 1,
                           .parent = parent,
                           .queue_id = queue_id,
                           .older = own.newest};
    own.newest = batch;
    own.count++;
    omp_task *task = ferry_real_task_alloc(
        at.location, at.thread, omp_task_is_tied | omp_task_runs_at_once | omp_task_may_detach,
        sizeof *task, 0, ferry_empty_routine);
    batch->event = (omp_event_handle_t)ferry_omp_detach(at.location, at.thread, task);
    omp_dependence on_it = dependence_on(batch, omp_depends_inout);
    (void)ferry_real_dependent_task(at.location, at.thread, task, 1, &on_it, 0, NULL);
    return batch;
}

static bool try_to_join(ferry_batch *batch) {
    size_t unfinished = batch->is_closed ? 0 : batch->unfinished;
    while (unfinished > 0 &&
           !atomic_compare_exchange_weak(&batch->unfinished, &unfinished, unfinished + 1)) {
    }
    return unfinished > 0;
}

ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue) {
    enum { most_looks = 16 };
    const void *parent = ferry_omp_current_task(at.thread);
    uint64_t queue_id = ferry_queue_id(queue);
    ferry_batch *batch = own.newest;
    for (int look = 0; look < most_looks && batch != NULL; look++, batch = batch->older) {
        if (batch->parent == parent && batch->queue_id == queue_id && try_to_join(batch)) {
            return batch;
        }
    }
    return create(at, parent, queue_id);
}

void ferry_batch_leave(ferry_batch *batch) {
    if (--batch->unfinished == 0) {
        end_task(batch);
        release(batch);
    }
}

omp_dependence ferry_batch_close(ferry_batch *batch) {
    batch->is_closed = true;
    return dependence_on(batch, omp_depends_in);
}

void ferry_close_own_batches(void) {
    for (ferry_batch *batch = own.newest; batch != NULL; batch = batch->older) {
        batch->is_closed = true;
    }
}
