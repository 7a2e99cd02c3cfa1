#include "constructs/batch.h"

#include "base/system.h"
#include "queue/deadlock.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdlib.h>

/* What the constructs of a batch have in common. A worker's task outlives each host function. */
typedef struct origin {
    const void *parent;
    uint64_t caller_id, queue_id;
    uint64_t groups_begun;
    size_t group_depth;
} origin;

struct ferry_batch {
    origin from;
    const ferry_device *device;
    atomic_size_t references; /* its thread's, and one for each of its constructs */
    _Atomic uint64_t joined;  /* only its thread raises it */
    ferry_counter left;
    _Atomic(ferry_queue *) queue; /* retained, once a construct has gone on its stream */
    _Atomic uint64_t last_on_stream;
    bool has_successors;
    ferry_batch *older;
};

static _Thread_local struct {
    ferry_batch *newest;
    size_t count, sweep_at;
    unsigned waits; /* that are going through the list, and may run tasks meanwhile */
    uint64_t groups_begun;
    size_t group_depth;
    const void *implicit_task; /* of the innermost region that the wrapper has started */
} own;

static pthread_key_t thread_end;

ferry_encounter ferry_encounter_here(void) {
    static const omp_location nowhere = {.text = ";unknown;unknown;0;0;;"};
    return (ferry_encounter){&nowhere, ferry_omp_thread(&nowhere)};
}

void ferry_batch_retain(ferry_batch *batch) {
    batch->references++;
}

void ferry_batch_release(ferry_batch *batch) {
    if (--batch->references == 0) {
        if (batch->queue != NULL && !ferry_is_forked()) {
            ferry_queue_release(batch->queue);
        }
        ferry_counter_destroy(&batch->left);
        free(batch);
    }
}

static bool has_ended(ferry_batch *batch) {
    return ferry_counter_read(&batch->left) == batch->joined &&
           (batch->queue == NULL || ferry_is_forked() ||
            ferry_queue_has_passed(batch->queue, batch->last_on_stream));
}

/* Lets go of the batches that have ended, or of `all`. */
static void sweep(bool all) {
    enum { least_count = 32 };
    for (ferry_batch **link = &own.newest; own.waits == 0 && *link != NULL;) {
        ferry_batch *batch = *link;
        if (all || has_ended(batch)) {
            *link = batch->older;
            own.count--;
            ferry_batch_release(batch);
        } else {
            link = &batch->older;
        }
    }
    own.sweep_at = all ? 0 : least_count + (2 * own.count);
}

static void end_thread(void *unused) {
    (void)unused;
    sweep(true);
}

static void make_key(void) {
    (void)pthread_key_create(&thread_end, end_thread);
}

static ferry_batch *create(origin from, const ferry_device *device, bool has_successors) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (own.count >= own.sweep_at) {
        pthread_once(&once, make_key);
        (void)pthread_setspecific(thread_end, &own);
        sweep(false);
    }
    ferry_batch *batch = ferry_need(malloc(sizeof *batch));
    *batch = (ferry_batch){.from = from,
                           .device = device,
                           .references = 2,
                           .joined = 1,
                           .has_successors = has_successors,
                           .older = own.newest};
    ferry_counter_init(&batch->left);
    own.newest = batch;
    own.count++;
    return batch;
}

static bool is_same(origin a, origin b) {
    return a.parent == b.parent && a.caller_id == b.caller_id && a.queue_id == b.queue_id &&
           a.groups_begun == b.groups_begun && a.group_depth == b.group_depth;
}

bool ferry_can_batch(ferry_encounter at) {
    return omp_get_level() == 0 || own.implicit_task == ferry_omp_current_task(at.thread);
}

ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue, bool has_successors) {
    enum { most_looks = 16 };
    const origin from = {ferry_omp_current_task(at.thread), ferry_caller_id(),
                         ferry_queue_id(queue), own.groups_begun, own.group_depth};
    ferry_batch *batch = has_successors ? NULL : own.newest;
    for (int look = 0; look < most_looks && batch != NULL; look++, batch = batch->older) {
        if (is_same(batch->from, from) && !batch->has_successors) {
            batch->references++;
            atomic_store_explicit(&batch->joined, batch->joined + 1, memory_order_release);
            return batch;
        }
    }
    return create(from, ferry_queue_device(queue), has_successors);
}

void ferry_batch_note_stream(ferry_batch *batch, ferry_queue *queue, uint64_t position) {
    atomic_store_explicit(&batch->last_on_stream, position, memory_order_release);
    if (batch->queue == NULL) {
        ferry_queue_retain(queue);
        batch->queue = queue;
    }
}

void ferry_batch_leave(ferry_batch *batch) {
    ferry_counter_increment(&batch->left);
    ferry_batch_release(batch);
}

/* A stream's fault is for a wait of Ferry's to report. */
void ferry_await_batch(const char *call, ferry_batch *batch) {
    FERRY_CALL_FOR(batch->from.queue_id);
    const ferry_wait_edge wait_edge = {
        .awaited_id = batch->from.queue_id, .counter = &batch->left, .target = batch->joined};
    if (!ferry_is_forked() &&
        ferry_wait_unless_deadlocked(call, wait_edge, batch->device) == FERRY_OK &&
        batch->queue != NULL) {
        (void)ferry_queue_wait_until(batch->queue, batch->last_on_stream);
    }
}

/* Waits for this caller's batches that were made in so many task groups or more. */
static void await_batches(const char *call, int32_t thread, size_t group_depth,
                          bool children_only) {
    if (own.newest == NULL) {
        return;
    }
    const void *parent = ferry_omp_current_task(thread);
    own.waits++;
    for (ferry_batch *batch = own.newest; batch != NULL && batch->from.group_depth >= group_depth;
         batch = batch->older) {
        if (batch->from.caller_id == ferry_caller_id() &&
            (!children_only || batch->from.parent == parent)) {
            ferry_await_batch(call, batch);
        }
    }
    own.waits--;
    if (group_depth == 0) {
        sweep(false);
    }
}

void ferry_await_children(const char *call, int32_t thread) {
    await_batches(call, thread, 0, true);
}

void ferry_await_at_barrier(int32_t thread) {
    await_batches("a barrier", thread, 0, own.newest != NULL && omp_get_level() > 0);
}

/* An explicit task in a region has no batches, and may move to another thread. */
static bool counts_groups(void) {
    return omp_get_level() == 0 || !omp_in_explicit_task();
}

void ferry_begin_group(void) {
    own.groups_begun++;
    own.group_depth += counts_groups();
}

void ferry_end_group(int32_t thread) {
    if (counts_groups()) {
        await_batches("taskgroup", thread, own.group_depth, false);
        own.group_depth--;
    }
}

const void *ferry_begin_implicit_task(int32_t thread) {
    const void *outer = own.implicit_task;
    own.implicit_task = ferry_omp_current_task(thread);
    return outer;
}

void ferry_end_implicit_task(int32_t thread, const void *outer) {
    ferry_await_children("the end of a parallel region", thread);
    own.implicit_task = outer;
}
