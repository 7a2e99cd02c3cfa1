#include "constructs/tasks.h"

#include "base/teams.h"
#include "constructs/command.h"
#include "constructs/dependences.h"
#include "constructs/token.h"
#include "queue/queue.h"

omp_task *ferry_on_task_alloc(FERRY_TASK_PARAMETERS) FERRY_WRAPPER(__kmpc_omp_task_alloc);
omp_task *ferry_on_target_task_alloc(FERRY_TASK_PARAMETERS, int64_t device)
    FERRY_WRAPPER(__kmpc_omp_target_task_alloc);
int32_t ferry_on_task(const omp_location *location, int32_t thread, omp_task *task)
    FERRY_WRAPPER(__kmpc_omp_task);
int32_t ferry_on_dependent_task(const omp_location *location, int32_t thread, omp_task *task,
                                FERRY_DEPENDENCE_PARAMETERS)
    FERRY_WRAPPER(__kmpc_omp_task_with_deps);
void ferry_on_await_dependences(const omp_location *location, int32_t thread,
                                FERRY_DEPENDENCE_PARAMETERS, int32_t is_nowait)
    FERRY_WRAPPER(__kmpc_omp_taskwait_deps_51);
void *ferry_on_reduction_copy(int32_t thread, void *group, void *original)
    FERRY_WRAPPER(__kmpc_task_reduction_get_th_data);
void *ferry_real_reduction_copy(int32_t thread, void *group, void *original)
    FERRY_REAL(__kmpc_task_reduction_get_th_data);

/* The thread's latest plain task. */
static _Thread_local struct {
    const omp_task *task;
    ferry_task_shape shape;
} latest;

omp_task *ferry_on_task_alloc(FERRY_TASK_PARAMETERS) {
    omp_task *task =
        ferry_real_task_alloc(location, thread, flags, task_bytes, shared_bytes, routine);
    latest.task = task;
    latest.shape = (ferry_task_shape){flags, task_bytes, shared_bytes};
    return task;
}

/* An object that has a destructor may not survive being copied. */
omp_task *ferry_on_target_task_alloc(FERRY_TASK_PARAMETERS, int64_t device) {
    latest.task = NULL;
    if (ferry_tokens_are_in_use() && !ferry_keeps_target_tasks() &&
        (flags & omp_task_has_destructors) == 0) {
        return ferry_stage_target_task((ferry_task_shape){flags, task_bytes, shared_bytes}, routine,
                                       device);
    }
    return ferry_allocate_target_task(location, thread, flags, task_bytes, shared_bytes, routine,
                                      device);
}

int32_t ferry_on_task(const omp_location *location, int32_t thread, omp_task *task) {
    if (!ferry_tokens_are_in_use()) {
        return ferry_real_task(location, thread, task);
    }
    return ferry_continue_construct(task)
               ? 0
               : ferry_real_task(location, thread,
                                 ferry_unstage((ferry_encounter){location, thread}, task));
}

static ferry_queue *first_queue(int32_t count, const omp_dependence *list) {
    ferry_queue *queue = NULL;
    for (int32_t i = 0; i < count && queue == NULL; i++) {
        queue = ferry_queue_of_token(list[i].address);
    }
    return queue;
}

static void await_queue(ferry_queue *queue) {
    if (ferry_queue_is_recording(queue)) {
        ferry_refuse_construct(queue, "queue is recording a graph, which cannot hold a construct "
                                      "that blocks; give it nowait, or use ferry_enqueue()");
    } else if (!ferry_is_forked()) {
        (void)ferry_queue_wait_quietly(queue);
    }
}

static void await_tokens(int32_t count, const omp_dependence *list) {
    for (int32_t i = 0; i < count; i++) {
        ferry_queue *queue = ferry_queue_of_token(list[i].address);
        if (queue != NULL) {
            await_queue(queue);
        }
    }
}

int32_t ferry_on_dependent_task(const omp_location *location, int32_t thread, omp_task *task,
                                FERRY_DEPENDENCE_PARAMETERS) {
    const ferry_encounter at = {location, thread};
    ferry_queue *queue = first_queue(count, list);
    const ferry_task_shape shape = latest.shape;
    bool is_latest = queue != NULL && latest.task == task;
    if (is_latest && (shape.flags & omp_task_may_detach) != 0) {
        ferry_refuse_construct(queue, "a queue cannot wait for the event of a task with a detach "
                                      "clause; take the clause or the token away");
    } else if (queue != NULL) {
        ferry_enqueue_construct(at, queue, task, is_latest ? &shape : NULL, (size_t)count, list);
        return 0;
    }
    ferry_await_constructs(at, (size_t)count, list);
    return ferry_real_dependent_task(location, thread, ferry_unstage(at, task), count, list,
                                     second_count, second_list);
}

/* For `taskwait depend`, and for a construct that is not deferred. */
void ferry_on_await_dependences(const omp_location *location, int32_t thread,
                                FERRY_DEPENDENCE_PARAMETERS, int32_t is_nowait) {
    await_tokens(count, list);
    ferry_await_constructs((ferry_encounter){location, thread}, (size_t)count, list);
    ferry_real_await_dependences(location, thread, count, list, second_count, second_list,
                                 is_nowait);
}

/* A worker has no copy of a reduction's variable, and is not in its group. */
void *ferry_on_reduction_copy(int32_t thread, void *group, void *original) {
    if (!ferry_tokens_are_in_use() || !ferry_is_in_construct(thread)) {
        return ferry_real_reduction_copy(thread, group, original);
    }
    ferry_refuse_construct(ferry_queue_of_host_function(),
                           "a construct in a queue cannot have an "
                           "in_reduction clause; share the variable, or take the token away");
    return original;
}

static omp_dependence dependence_in(const omp_depend_t *objects, int index) {
    return *(const omp_dependence *)objects[index];
}

void ferry_before_dependent_copy(int count, const omp_depend_t *objects) {
    for (int i = 0; ferry_tokens_are_in_use() && objects != NULL && i < count; i++) {
        const omp_dependence own = dependence_in(objects, i);
        await_tokens(1, &own);
        ferry_await_constructs(ferry_encounter_here(), 1, &own);
    }
}

void ferry_after_dependent_copy(int count, const omp_depend_t *objects) {
    for (int i = 0; ferry_tokens_are_in_use() && objects != NULL && i < count; i++) {
        const ferry_encounter at = ferry_encounter_here();
        omp_dependence own = {dependence_in(objects, i).address, 1, omp_depends_inout};
        if (ferry_queue_of_token(own.address) != NULL) {
            ferry_real_await_dependences(at.location, at.thread, 1, &own, 0, NULL, 0);
        }
    }
}
