#include "constructs/command.h"

#include "base/system.h"
#include "base/teams.h"
#include "constructs/dependences.h"
#include "constructs/on_stream.h"
#include "constructs/token.h"
#include "queue/host_function.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

static const char call_name[] = "an OpenMP construct";

/* What a task inherits from the one that makes it. With no `threads`, it is only the device. */
typedef struct settings {
    int device, threads, is_dynamic, active_levels, chunk;
    omp_sched_t schedule;
} settings;

/* The task, its shared variables and its launch's words lie in the call's storage, so a copy of the
 * command is a copy of the task. One that cannot be copied stays in the memory of OpenMP's runtime.
 */
typedef struct construct {
    omp_task_routine *routine;
    omp_task *in_place;
    ferry_task_shape shape;
    bool is_target;
    int64_t device;
    settings inherited;
    ferry_batch *batch;
    ferry_address_uses *uses;
    ferry_user_call *staged_earlier;
    ferry_stream_construct on_stream;
    alignas(ferry_user_alignment) char task[];
} construct;

typedef struct running_construct {
    ferry_command *target; /* NULL for a plain task */
    omp_task *task;
    const void *body; /* the runtime's task that it runs in */
    bool has_next_part;
} running_construct;

/* An expression in a `depend` clause may hold further constructs, so this is a list. */
static _Thread_local ferry_user_call *staged;
static _Thread_local running_construct running;

static construct *construct_of(ferry_user_call *call) {
    return (construct *)call->storage;
}

static size_t shared_offset(size_t task_bytes) {
    return __builtin_align_up(task_bytes, ferry_user_alignment);
}

static size_t words_offset(ferry_task_shape shape) {
    return __builtin_align_up(shared_offset(shape.task_bytes) + shape.shared_bytes,
                              sizeof(uint64_t));
}

static uint64_t *words_of(construct *own) {
    return (uint64_t *)(own->task + words_offset(own->shape));
}

static omp_task *task_of(construct *own) {
    if (own->in_place != NULL) {
        return own->in_place;
    }
    omp_task *task = (omp_task *)own->task;
    task->shared = own->task + shared_offset(own->shape.task_bytes);
    return task;
}

/* A region on a GPU inherits none of the host's settings, and asking for them would slow its
 * launch. */
static settings settings_for(const construct *own, const ferry_queue *queue) {
    settings found = {.device = omp_get_default_device()};
    const ferry_device *device = ferry_queue_device(queue);
    if (own->is_target && own->in_place == NULL && device->kind == FERRY_DEVICE_GPU &&
        (own->device == -1 ? found.device : own->device) == device->omp_number &&
        ferry_is_known_to_launch(own->routine)) {
        return found;
    }
    found.threads = omp_get_max_threads();
    found.is_dynamic = omp_get_dynamic();
    found.active_levels = omp_get_max_active_levels();
    omp_get_schedule(&found.schedule, &found.chunk);
    return found;
}

static void apply(const settings *own) {
    omp_set_default_device(own->device);
    if (own->threads != 0) {
        omp_set_num_threads(own->threads);
        omp_set_dynamic(own->is_dynamic);
        omp_set_max_active_levels(own->active_levels);
        omp_set_schedule(own->schedule, own->chunk);
    }
}

/* It runs in a task of its own, which takes its settings away again, and in a group, which waits
 * for its children. */
static ferry_status invoke(void (*unused)(void), void *argument, void *command) {
    (void)unused;
    construct *own = argument;
    const ferry_encounter at = ferry_encounter_here();
    ferry_real_taskgroup(at.location, at.thread);
    omp_task *body = ferry_real_task_alloc(at.location, at.thread, omp_task_is_tied, sizeof *body,
                                           0, ferry_empty_routine);
    ferry_omp_begin_task(at.location, at.thread, body);
    apply(&own->inherited);
    running = (running_construct){own->is_target ? command : NULL, task_of(own),
                                  ferry_omp_current_task(at.thread), true};
    while (running.has_next_part) {
        running.has_next_part = false;
        (void)own->routine(at.thread, running.task);
    }
    if (own->is_target) {
        ferry_note_routine(own->routine, NULL, NULL);
    }
    running = (running_construct){0};
    (void)ferry_real_taskwait(at.location, at.thread);
    ferry_omp_end_task(at.location, at.thread, body);
    ferry_real_end_taskgroup(at.location, at.thread);
    return FERRY_OK;
}

static ferry_status run(ferry_command *command, ferry_queue *queue) {
    ferry_user_call *call = (ferry_user_call *)command;
    ferry_clock_finish(&call->earlier);
    (void)ferry_device_make_default(ferry_queue_device(queue));
    return ferry_call_user(call, queue, invoke, command);
}

static ferry_readiness prepare(ferry_command *command, ferry_queue *queue) {
    construct *own = construct_of((ferry_user_call *)command);
    return ferry_prepare_construct(&own->on_stream, words_of(own), command, queue, task_of(own),
                                   own->inherited.device);
}

static ferry_status issue(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    construct *own = construct_of((ferry_user_call *)command);
    if (own->batch != NULL) {
        ferry_batch_note_stream(own->batch, queue, stream->position);
    }
    return ferry_backend_status(
        command->call, stream->device,
        stream->backend->launch_words(stream, &own->on_stream.shape, words_of(own)));
}

static void conclude(ferry_command *command) {
    ferry_conclude_region(&construct_of((ferry_user_call *)command)->on_stream.region);
}

static void record(ferry_command *command, ferry_queue *queue) {
    ferry_checker.read_clock(&((ferry_user_call *)command)->earlier, ferry_queue_order_of(queue));
}

static void retire(ferry_command *command) {
    ferry_user_call *call = (ferry_user_call *)command;
    ferry_clock_clear(&call->earlier);
    ferry_withdraw_uses(construct_of(call)->uses);
    if (construct_of(call)->batch != NULL) {
        ferry_batch_leave(construct_of(call)->batch);
    }
}

#define CONSTRUCT_TYPE                                                                             \
    .run = run, .prepare = prepare, .issue = issue, .conclude = conclude, .retire = retire,        \
    .record = record, .calls_user = true
static const ferry_command_type live_type = {CONSTRUCT_TYPE};
static const ferry_command_type recorded_type = {CONSTRUCT_TYPE, .recordable = true};

static ferry_user_call *create(construct own) {
    /* A target task holds two pointers for each of its region's arguments. */
    own.on_stream.most_words =
        own.is_target ? 1 + (own.shape.task_bytes / (2 * sizeof(void *))) : 0;
    size_t bytes =
        sizeof own + words_offset(own.shape) + (own.on_stream.most_words * sizeof(uint64_t));
    ferry_user_call *call = ferry_need(
        ferry_command_create(call_name, &live_type, ferry_worker_host, sizeof *call + bytes));
    *call = (ferry_user_call){.base = call->base, .arg_bytes = bytes};
    *construct_of(call) = own;
    return call;
}

omp_task *ferry_stage_target_task(ferry_task_shape shape, omp_task_routine *routine,
                                  int64_t device) {
    staged = create((construct){.routine = routine,
                                .shape = shape,
                                .is_target = true,
                                .device = device,
                                .staged_earlier = staged});
    construct *own = construct_of(staged);
    *(omp_task *)own->task = (omp_task){.routine = routine};
    return task_of(own);
}

/* NULL if it is not staged. */
static ferry_user_call *take_staged(const omp_task *task) {
    ferry_user_call **link = &staged;
    while (*link != NULL && construct_of(*link)->task != (const char *)task) {
        link = &construct_of(*link)->staged_earlier;
    }
    ferry_user_call *call = *link;
    if (call != NULL) {
        *link = construct_of(call)->staged_earlier;
    }
    return call;
}

static void copy_variables(omp_task *to, const omp_task *from, ferry_task_shape shape) {
    memcpy(&to->part, &from->part, shape.task_bytes - offsetof(omp_task, part));
    if (shape.shared_bytes > 0) {
        memcpy(to->shared, from->shared, shape.shared_bytes);
    }
}

omp_task *ferry_unstage(ferry_encounter at, omp_task *task) {
    ferry_user_call *call = take_staged(task);
    if (call == NULL) {
        return task;
    }
    const construct *own = construct_of(call);
    omp_task *real =
        ferry_allocate_target_task(at.location, at.thread, own->shape.flags, own->shape.task_bytes,
                                   own->shape.shared_bytes, own->routine, own->device);
    copy_variables(real, task, own->shape);
    ferry_command_free(&call->base);
    return real;
}

void ferry_refuse_construct(const ferry_queue *queue, const char *reason) {
    FERRY_CALL_ON(queue);
    ferry_note_failure(FERRY_ERR_ARGUMENT, call_name, "%s", reason);
}

/* Returns NULL, or why the queue cannot take it. */
static const char *obstacle_to(const construct *own, const ferry_queue *queue, size_t count,
                               bool records, bool waits) {
    if (records && own->in_place != NULL) {
        return "queue is recording a graph, which cannot hold private variables that have "
               "destructors; make them shared";
    }
    if (records) {
        return count > 1
                   ? "queue is recording a graph, whose replays cannot wait for other tasks or "
                     "queues; give the construct no dependence but the queue's token"
                   : NULL;
    }
    return ferry_queue_of_host_function() == queue && waits
               ? "it would have to end before the host function or task that makes it, but comes "
                 "after that in the queue; take its token away"
               : NULL;
}

/* A construct with several tokens runs on one queue, and the others keep in step with that. */
static ferry_status order_with_others(ferry_queue *queue, size_t count, const omp_dependence *list,
                                      bool comes_first) {
    ferry_status status = FERRY_OK;
    for (size_t i = 0; i < count && status == FERRY_OK; i++) {
        ferry_queue *other = ferry_queue_of_token(list[i].address);
        if (other != NULL && other != queue) {
            status =
                comes_first ? ferry_order_queues(other, queue) : ferry_order_queues(queue, other);
        }
    }
    return status;
}

/* Returns whether the queue is to run it. One that the caller `waits` for needs no batch. */
static bool submit(ferry_encounter at, ferry_queue *queue, ferry_user_call *call, size_t count,
                   const omp_dependence *list, bool waits) {
    FERRY_CALL_ON(queue);
    construct *own = construct_of(call);
    bool records = ferry_queue_is_recording(queue);
    const char *obstacle = obstacle_to(own, queue, count, records, waits);
    ferry_status status = obstacle != NULL
                              ? ferry_fail(FERRY_ERR_ARGUMENT, call_name, "%s", obstacle)
                              : ferry_check_process(call_name);
    const size_t searched = count > 1 ? count : 0; /* a list of one has only the queue's token */
    if (status == FERRY_OK && !records) {
        status = order_with_others(queue, searched, list, false);
        status = status == FERRY_OK ? ferry_await_predecessors(at, queue, count, list) : status;
    }
    if (status != FERRY_OK) {
        ferry_command_free(&call->base);
        return false;
    }
    if (!records && !waits) {
        bool has_others = ferry_has_other_dependences(searched, list);
        own->batch = ferry_batch_join(at, queue, has_others);
        own->uses = has_others ? ferry_publish_uses(at, queue, own->batch, count, list) : NULL;
    }
    call->base.type = records ? &recorded_type : &live_type;
    /* Its other dependences end with its command, which on a stream would be too early. */
    call->base.on_stream = own->is_target && own->in_place == NULL && own->uses == NULL &&
                           ferry_suits_stream(own->routine, queue, records);
    if (ferry_queue_submit(queue, &call->base) != FERRY_OK) {
        return false;
    }
    (void)order_with_others(queue, searched, list, true);
    return !records;
}

/* The runtime then only runs its destructors, and frees it. */
static void give_back_emptied(ferry_encounter at, omp_task *task) {
    task->routine = ferry_empty_routine;
    (void)ferry_real_task(at.location, at.thread, task);
}

void ferry_enqueue_construct(ferry_encounter at, ferry_queue *queue, omp_task *task,
                             const ferry_task_shape *shape, size_t count,
                             const omp_dependence *list) {
    ferry_user_call *call = take_staged(task);
    bool is_in_place =
        call == NULL && (shape == NULL || (shape->flags & omp_task_has_destructors) != 0);
    if (is_in_place) {
        call = create(
            (construct){.routine = task->routine, .in_place = task, .is_target = shape == NULL});
    } else if (call == NULL) {
        call = create((construct){.routine = task->routine, .shape = *shape});
        copy_variables(task_of(construct_of(call)), task, *shape);
        give_back_emptied(at, task);
    }
    construct_of(call)->inherited = settings_for(construct_of(call), queue);
    bool waits = is_in_place || !ferry_can_batch(at);
    if (submit(at, queue, call, count, list, waits) && waits && !ferry_queue_wait_quietly(queue)) {
        ferry_refuse_construct(queue,
                               "the queue is waiting for the host function that makes it, and "
                               "so cannot run it in time; make it outside that function");
    } else if (is_in_place) {
        give_back_emptied(at, task);
    }
}

ferry_command *ferry_running_target_construct(void) {
    return running.target;
}

void ferry_note_running_region(const ferry_program_region *region, const omp_location *location) {
    if (running.target != NULL) {
        ferry_note_routine(running.task->routine, region, location);
    }
}

bool ferry_is_in_construct(int32_t thread) {
    return running.body != NULL && running.body == ferry_omp_current_task(thread);
}

bool ferry_continue_construct(const omp_task *task) {
    running.has_next_part |= task == running.task;
    return task == running.task;
}
