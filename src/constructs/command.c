#include "constructs/command.h"

#include "base/system.h"
#include "base/teams.h"
#include "constructs/dependences.h"
#include "constructs/token.h"
#include "queue/host_function.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

static const char call_name[] = "an OpenMP construct";

/* A staged task and then its shared variables lie in the call's storage, so a copy of the command
 * is a copy of the task. Any other stays in the memory of OpenMP's runtime. */
typedef struct construct {
    omp_task_routine *routine;
    omp_task *in_place;
    int32_t flags;
    size_t task_bytes, shared_bytes;
    int64_t device;
    int default_device, threads; /* the encountering task's */
    ferry_batch *batch;
    ferry_address_uses *uses;
    ferry_user_call *staged_earlier;
    alignas(ferry_user_alignment) char task[];
} construct;

typedef struct running_construct {
    ferry_command *command;
    omp_task *task;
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

static omp_task *task_of(construct *own) {
    if (own->in_place != NULL) {
        return own->in_place;
    }
    omp_task *task = (omp_task *)own->task;
    task->shared = own->task + shared_offset(own->task_bytes);
    return task;
}

static ferry_status invoke(void (*unused)(void), void *argument, void *command) {
    static const omp_location nowhere = {.text = ";unknown;unknown;0;0;;"};
    (void)unused;
    construct *own = argument;
    int threads = omp_get_max_threads();
    omp_set_default_device(own->default_device);
    omp_set_num_threads(own->threads);
    running = (running_construct){own->in_place == NULL ? command : NULL, task_of(own), true};
    while (running.has_next_part) {
        running.has_next_part = false;
        (void)own->routine(ferry_omp_thread(&nowhere), running.task);
    }
    running = (running_construct){0};
    omp_set_num_threads(threads);
    return FERRY_OK;
}

static ferry_status run(ferry_command *command, ferry_queue *queue) {
    ferry_user_call *call = (ferry_user_call *)command;
    ferry_clock_finish(&call->earlier);
    (void)ferry_device_make_default(ferry_queue_device(queue));
    return ferry_call_user(call, queue, invoke, command);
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

static const ferry_command_type live_type = {
    .run = run, .retire = retire, .record = record, .calls_user = true};
static const ferry_command_type recorded_type = {
    .run = run, .retire = retire, .record = record, .calls_user = true, .recordable = true};

static ferry_user_call *create(construct own) {
    size_t bytes = sizeof own + shared_offset(own.task_bytes) + own.shared_bytes;
    ferry_user_call *call = ferry_need(
        ferry_command_create(call_name, &live_type, ferry_worker_host, sizeof *call + bytes));
    *call = (ferry_user_call){.base = call->base, .arg_bytes = bytes};
    *construct_of(call) = own;
    return call;
}

omp_task *ferry_stage_target_task(FERRY_TASK_PARAMETERS, int64_t device) {
    (void)location, (void)thread;
    staged = create((construct){.routine = routine,
                                .flags = flags,
                                .task_bytes = task_bytes,
                                .shared_bytes = shared_bytes,
                                .device = device,
                                .staged_earlier = staged});
    construct *own = construct_of(staged);
    *(omp_task *)own->task = (omp_task){.routine = routine};
    return task_of(own);
}

static ferry_user_call **link_to(const omp_task *task) {
    ferry_user_call **link = &staged;
    while (*link != NULL && construct_of(*link)->task != (const char *)task) {
        link = &construct_of(*link)->staged_earlier;
    }
    return link;
}

bool ferry_is_staged(const omp_task *task) {
    return *link_to(task) != NULL;
}

/* NULL if it is not staged. */
static ferry_user_call *take_staged(const omp_task *task) {
    ferry_user_call **link = link_to(task);
    ferry_user_call *call = *link;
    if (call != NULL) {
        *link = construct_of(call)->staged_earlier;
    }
    return call;
}

omp_task *ferry_unstage(ferry_encounter at, omp_task *task) {
    ferry_user_call *call = take_staged(task);
    if (call == NULL) {
        return task;
    }
    const construct *own = construct_of(call);
    omp_task *real = ferry_allocate_target_task(at.location, at.thread, own->flags, own->task_bytes,
                                                own->shared_bytes, own->routine, own->device);
    memcpy((void *)real->compilers_own, (void *)task->compilers_own,
           own->task_bytes - offsetof(omp_task, compilers_own));
    if (own->shared_bytes > 0) {
        memcpy(real->shared, task->shared, own->shared_bytes);
    }
    free(call);
    return real;
}

void ferry_refuse_construct(const ferry_queue *queue, const char *reason) {
    FERRY_CALL_ON(queue);
    ferry_note_failure(FERRY_ERR_ARGUMENT, call_name, "%s", reason);
}

/* Returns NULL, or why it cannot be. */
static const char *obstacle_to_recording(const construct *own, size_t count) {
    if (own->in_place != NULL) {
        return "queue is recording a graph, which cannot hold a task, or a construct whose private "
               "variables have destructors; use ferry_enqueue()";
    }
    return count > 1 ? "queue is recording a graph, whose replays cannot wait for other tasks or "
                       "queues; give the construct no dependence but the queue's token"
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

/* If it `is_last` of its batch, this returns the dependence on that. Else the address is NULL. */
static omp_dependence submit(ferry_encounter at, ferry_queue *queue, ferry_user_call *call,
                             size_t count, const omp_dependence *list, bool is_last) {
    FERRY_CALL_ON(queue);
    construct *own = construct_of(call);
    omp_dependence after = {0};
    bool records = ferry_queue_is_recording(queue);
    const char *obstacle = records ? obstacle_to_recording(own, count) : NULL;
    ferry_status status = obstacle != NULL
                              ? ferry_fail(FERRY_ERR_ARGUMENT, call_name, "%s", obstacle)
                              : ferry_check_process(call_name);
    if (status == FERRY_OK && !records) {
        status = order_with_others(queue, count, list, false);
        status = status == FERRY_OK ? ferry_await_predecessors(at, queue, count, list) : status;
    }
    if (status != FERRY_OK) {
        free(call);
        return after;
    }
    if (!records) {
        own->batch = ferry_batch_join(at, queue);
        own->uses = ferry_publish_uses(at, queue, own->batch, count, list);
        after = is_last ? ferry_batch_close(own->batch) : after;
    }
    call->base.type = records ? &recorded_type : &live_type;
    if (ferry_queue_submit(queue, &call->base) == FERRY_OK) {
        (void)order_with_others(queue, count, list, true);
    }
    return after;
}

void ferry_enqueue_construct(ferry_encounter at, ferry_queue *queue, omp_task *task, size_t count,
                             const omp_dependence *list) {
    ferry_user_call *call = take_staged(task);
    bool is_in_place = call == NULL;
    if (is_in_place) {
        call = create((construct){.routine = task->routine, .in_place = task});
        task->routine = ferry_empty_routine;
    }
    construct_of(call)->default_device = omp_get_default_device();
    construct_of(call)->threads = omp_get_max_threads();
    /* libomp's barriers miss a detached task whose parent is an explicit one, so that parent waits.
     */
    bool waits = omp_in_explicit_task();
    omp_dependence after = submit(at, queue, call, count, list, is_in_place || waits);
    bool is_queued = after.address != NULL;
    /* The runtime destroys and frees the emptied task, once the queue has done with it. */
    if (is_in_place) {
        (void)ferry_real_dependent_task(at.location, at.thread, task, is_queued, &after, 0, NULL);
    }
    if (waits && is_queued && ferry_queue_wait_quietly(queue)) {
        ferry_real_await_dependences(at.location, at.thread, 1, &after, 0, NULL, 0);
    }
}

ferry_command *ferry_running_target_construct(void) {
    return running.command;
}

bool ferry_continue_construct(const omp_task *task) {
    running.has_next_part |= task == running.task;
    return task == running.task;
}
