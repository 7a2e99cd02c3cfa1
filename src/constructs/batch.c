#include "constructs/batch.h"

#include "base/system.h"
#include "constructs/token.h"
#include "queue/deadlock.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdlib.h>

/* What the constructs of a batch have in common. A worker's task outlives each host function. */
typedef struct origin {
    const void *parent;
    uint64_t caller_id, queue_id;
    uint64_t round;
    size_t group_depth;
} origin;

/* Its address is what its task depends on. */
struct ferry_batch {
    origin from;
    const ferry_device *device;
    atomic_uint references; /* its thread's, and one for all its constructs */
    atomic_size_t unfinished;
    ferry_counter ended;
    bool is_closed;
    omp_event_handle_t event; /* that ends its task, or 0 if it has none */
    ferry_batch *older;
};

static _Thread_local struct {
    ferry_batch *newest;
    size_t count, sweep_at;
    uint64_t round;     /* rises wherever later constructs must not join earlier ones */
    size_t group_depth; /* of the task groups outside parallel regions */
} own;

enum { least_to_sweep = 32 };

static pthread_key_t thread_end;

int32_t ferry_on_taskwait(const omp_location *location, int32_t thread)
    FERRY_WRAPPER(__kmpc_omp_taskwait);
void ferry_on_taskgroup(const omp_location *location, int32_t thread)
    FERRY_WRAPPER(__kmpc_taskgroup);
void ferry_on_end_taskgroup(const omp_location *location, int32_t thread)
    FERRY_WRAPPER(__kmpc_end_taskgroup);
void ferry_on_barrier(const omp_location *location, int32_t thread) FERRY_WRAPPER(__kmpc_barrier);
void ferry_real_barrier(const omp_location *location, int32_t thread) FERRY_REAL(__kmpc_barrier);

ferry_encounter ferry_encounter_here(void) {
    static const omp_location nowhere = {.text = ";unknown;unknown;0;0;;"};
    return (ferry_encounter){&nowhere, ferry_omp_thread(&nowhere)};
}

int32_t ferry_empty_routine(int32_t thread, omp_task *task) {
    (void)thread, (void)task;
    return 0;
}

void ferry_batch_retain(ferry_batch *batch) {
    batch->references++;
}

void ferry_batch_release(ferry_batch *batch) {
    if (--batch->references == 0) {
        ferry_counter_destroy(&batch->ended);
        free(batch);
    }
}

static void end_thread(void *unused) {
    (void)unused;
    while (own.newest != NULL) {
        ferry_batch *batch = own.newest;
        own.newest = batch->older;
        ferry_batch_release(batch);
    }
    own.count = own.sweep_at = 0;
}

static void make_key(void) {
    (void)pthread_key_create(&thread_end, end_thread);
}

/* libomp frees a detached task only at a scheduling point of its team, and a program that uses only
 * Ferry's waits has none. A team of one ignores `taskyield`. */
static void let_openmp_free(ferry_encounter at, const ferry_batch *batch) {
    if (omp_get_num_threads() > 1) {
#pragma omp taskyield
    } else {
        omp_dependence on_it = {batch, 1, omp_depends_inout};
        ferry_real_await_dependences(at.location, at.thread, 1, &on_it, 0, NULL, 0);
    }
}

/* Lets go of the batches that have ended. The tasks that this runs may make more. */
static void sweep(ferry_encounter at) {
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
    own.sweep_at = least_to_sweep + (2 * own.count);
    while (ended != NULL) {
        ferry_batch *batch = ended;
        ended = batch->older;
        if (batch->event != 0) {
            let_openmp_free(at, batch);
        }
        ferry_batch_release(batch);
    }
}

static bool try_to_join(ferry_batch *batch) {
    size_t unfinished = batch->unfinished;
    while (unfinished > 0 &&
           !atomic_compare_exchange_weak(&batch->unfinished, &unfinished, unfinished + 1)) {
    }
    return unfinished > 0;
}

void ferry_batch_leave(ferry_batch *batch) {
    if (--batch->unfinished == 0) {
        if (batch->event != 0) {
            omp_fulfill_event(batch->event);
        }
        ferry_counter_increment(&batch->ended);
        ferry_batch_release(batch);
    }
}

/* The task is untied, since libomp hands the end of a detached task to any thread of the team, and
 * one that is in a `taskwait` would never take that of another's tied task. */
static void give_task(ferry_encounter at, ferry_batch *batch) {
    omp_task *task =
        ferry_real_task_alloc(at.location, at.thread, omp_task_runs_at_once | omp_task_may_detach,
                              sizeof *task, 0, ferry_empty_routine);
    batch->event = (omp_event_handle_t)ferry_omp_detach(at.location, at.thread, task);
    omp_dependence on_it = {batch, 1, omp_depends_inout};
    (void)ferry_real_dependent_task(at.location, at.thread, task, 1, &on_it, 0, NULL);
}

static ferry_batch *create(ferry_encounter at, origin from, const ferry_device *device) {
    if (own.sweep_at == 0) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, make_key);
        (void)pthread_setspecific(thread_end, &own);
    }
    if (own.count >= own.sweep_at) {
        sweep(at);
    }
    ferry_batch *batch = ferry_need(malloc(sizeof *batch));
    *batch = (ferry_batch){
        .from = from, .device = device, .references = 2, .unfinished = 1, .older = own.newest};
    ferry_counter_init(&batch->ended);
    own.newest = batch;
    own.count++;
    if (omp_get_level() > 0) {
        give_task(at, batch);
    }
    return batch;
}

static bool is_own_child(const ferry_batch *batch, int32_t thread) {
    return batch->from.parent == ferry_omp_current_task(thread) &&
           batch->from.caller_id == ferry_caller_id();
}

static ferry_batch *join_recent(ferry_encounter at, origin from) {
    enum { most_looks = 16 };
    ferry_batch *batch = own.newest;
    for (int look = 0; look < most_looks && batch != NULL; look++, batch = batch->older) {
        if (batch->from.queue_id == from.queue_id && batch->from.round == from.round &&
            !batch->is_closed && is_own_child(batch, at.thread) && try_to_join(batch)) {
            return batch;
        }
    }
    return NULL;
}

ferry_batch *ferry_batch_join(ferry_encounter at, const ferry_queue *queue, bool is_last) {
    const origin from = {ferry_omp_current_task(at.thread), ferry_caller_id(),
                         ferry_queue_id(queue), own.round, own.group_depth};
    ferry_batch *batch = join_recent(at, from);
    batch = batch != NULL ? batch : create(at, from, ferry_queue_device(queue));
    batch->is_closed = is_last;
    return batch;
}

/* It fails only in a host function, whose queue then gets the failure. */
static void await_batch(const char *call, ferry_batch *batch) {
    FERRY_CALL_FOR(batch->from.queue_id);
    const ferry_wait_edge wait_edge = {
        .awaited_id = batch->from.queue_id, .counter = &batch->ended, .target = 1};
    if (!ferry_is_forked()) {
        (void)ferry_wait_unless_deadlocked(call, wait_edge, batch->device);
    }
}

/* Waits for the batches of this caller's that were made in so many task groups or more. */
static void await_batches(const char *call, int32_t thread, size_t group_depth,
                          bool children_only) {
    if (!ferry_tokens_are_in_use() || own.newest == NULL || omp_get_level() > 0) {
        return;
    }
    for (ferry_batch *batch = own.newest; batch != NULL && batch->from.group_depth >= group_depth;
         batch = batch->older) {
        if (children_only ? is_own_child(batch, thread)
                          : batch->from.caller_id == ferry_caller_id()) {
            await_batch(call, batch);
        }
    }
}

bool ferry_follow_batch(omp_dependence *dependence, ferry_batch *batch) {
    batch->is_closed = true;
    *dependence = (omp_dependence){batch, 1, omp_depends_in};
    if (batch->event == 0) {
        await_batch("a task's dependence", batch);
    }
    return batch->event != 0;
}

/* The runtime puts such a task after the tasks of all batches. */
void ferry_follow_all_batches(ferry_encounter at) {
    own.round++;
    await_batches("a task's dependence", at.thread, 0, true);
}

/* The tasks that the runtime's own wait runs may make further constructs, so it comes first. */
int32_t ferry_on_taskwait(const omp_location *location, int32_t thread) {
    int32_t result = ferry_real_taskwait(location, thread);
    await_batches("taskwait", thread, 0, true);
    if (ferry_tokens_are_in_use() && own.count > least_to_sweep && omp_get_level() == 0) {
        sweep((ferry_encounter){location, thread});
    }
    return result;
}

void ferry_on_barrier(const omp_location *location, int32_t thread) {
    ferry_real_barrier(location, thread);
    await_batches("a barrier", thread, 0, false);
}

void ferry_on_taskgroup(const omp_location *location, int32_t thread) {
    own.round++;
    own.group_depth += omp_get_level() == 0;
    ferry_real_taskgroup(location, thread);
}

void ferry_on_end_taskgroup(const omp_location *location, int32_t thread) {
    ferry_real_end_taskgroup(location, thread);
    await_batches("taskgroup", thread, own.group_depth, false);
    own.group_depth -= omp_get_level() == 0;
}
