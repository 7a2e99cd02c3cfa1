#include "constructs/on_stream.h"

#include "base/system.h"
#include "constructs/device_work.h"
#include "launch/binaries.h"
#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>

typedef struct known_routine {
    omp_task_routine *routine;
    bool launches;
    atomic_bool has_needed_a_worker;
    char name[ferry_trace_name_bytes];
    struct known_routine *next;
} known_routine;

enum { bucket_count = 1021 };

/* The lists only grow, so they are read without a lock. */
static _Atomic(known_routine *) buckets[bucket_count];

static known_routine *find(omp_task_routine *routine) {
    known_routine *each = buckets[(uintptr_t)routine % bucket_count];
    while (each != NULL && each->routine != routine) {
        each = each->next;
    }
    return each;
}

void ferry_note_routine(omp_task_routine *routine, const ferry_program_region *region,
                        const omp_location *location) {
    if (!ferry_takes_regions() || find(routine) != NULL) {
        return;
    }
    known_routine *own = ferry_need(calloc(1, sizeof *own));
    own->routine = routine;
    own->launches = region != NULL && region->obstacle[0] == '\0';
    if (own->launches) {
        const ferry_device_work work = {
            .kind = "target", .location = location, .region = ferry_region_name(region->id)};
        ferry_describe_work(own->name, sizeof own->name, &work);
    }
    _Atomic(known_routine *) *bucket = &buckets[(uintptr_t)routine % bucket_count];
    own->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &own->next, own)) {
    }
}

bool ferry_is_known_to_launch(omp_task_routine *routine) {
    const known_routine *known = find(routine);
    return known != NULL && known->launches;
}

bool ferry_suits_stream(omp_task_routine *routine, const ferry_queue *queue, bool is_recorded) {
    if (!ferry_takes_regions() || ferry_queue_stream(queue)->backend->launch_words == NULL ||
        ferry_queue_order_of(queue) != NULL) {
        return false;
    }
    const known_routine *known = find(routine);
    return known == NULL || (known->launches && !(is_recorded && known->has_needed_a_worker));
}

typedef struct attempt {
    ferry_queued_region *result;
    ferry_region_launch *launch;
    ferry_queue *queue;
    omp_task *task;
    int default_device;
    bool is_ready;
} attempt;

/* Before the launch, a routine makes no use of its thread's number. */
static void call_routine(void *context) {
    omp_task *task = ((attempt *)context)->task;
    (void)task->routine(0, task);
}

static void take_launch(void *context, int64_t device, const void *id,
                        const ferry_kernel_arguments *arguments) {
    attempt *own = context;
    const ferry_program_region *region =
        ferry_known_region(id, device == -1 ? own->default_device : (int)device);
    own->is_ready = region != NULL &&
                    ferry_prepare_region(own->result, own->launch, own->queue, region, arguments);
}

ferry_readiness ferry_prepare_construct(ferry_stream_construct *own, uint64_t *words,
                                        ferry_command *command, ferry_queue *queue, omp_task *task,
                                        int default_device) {
    if (ferry_prepare_region_again(&own->region)) {
        return ferry_is_ready;
    }
    known_routine *known = find(task->routine);
    if (known == NULL || !known->launches) {
        return ferry_needs_worker;
    }
    ferry_region_launch now;
    attempt trial = {&own->region, &now, queue, task, default_device, false};
    ferry_intercept_launch(call_routine, take_launch, &trial);
    if (trial.is_ready && now.shape.word_count > own->most_words) {
        ferry_conclude_region(&own->region);
        trial.is_ready = false;
    }
    if (!trial.is_ready) {
        known->has_needed_a_worker = true;
        own->region.version = 0;
        return ferry_needs_worker;
    }
    command->call = known->name;
    size_t bytes = now.shape.word_count * sizeof *words;
    if (now.shape.loaded == own->shape.loaded && now.shape.blocks == own->shape.blocks &&
        now.shape.threads == own->shape.threads && memcmp(now.words, words, bytes) == 0) {
        return ferry_is_ready;
    }
    own->shape = now.shape;
    memcpy(words, now.words, bytes);
    return ferry_is_ready_anew;
}
