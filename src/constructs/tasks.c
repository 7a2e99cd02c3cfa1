/* The wrappers of OpenMP's calls for tasks. They take the constructs that depend on a queue's
 * token, and pass all others on. */
#include "base/teams.h"
#include "constructs/command.h"
#include "constructs/dependences.h"
#include "constructs/token.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdlib.h>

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
void ferry_on_taskgroup(const omp_location *location, int32_t thread)
    FERRY_WRAPPER(__kmpc_taskgroup);

/* The thread's latest task of the runtime's, since a token was first asked for. */
static _Thread_local struct {
    const omp_task *task;
    bool has_detach_clause;
} latest;

static bool may_be_for_a_queue(void) {
    return ferry_tokens_are_in_use() && !ferry_keeps_target_tasks();
}

/* In a team of one, libomp miscounts a task that ends after a later sibling has been deferred,
 * unless the task may detach. */
static int32_t flags_to_defer(int32_t flags) {
    return omp_get_num_threads() == 1 ? flags | omp_task_may_detach : flags;
}

static omp_task *note(omp_task *task, int32_t flags) {
    latest.task = task;
    latest.has_detach_clause = (flags & omp_task_may_detach) != 0;
    return task;
}

omp_task *ferry_on_task_alloc(FERRY_TASK_PARAMETERS) {
    if (!may_be_for_a_queue()) {
        return ferry_real_task_alloc(location, thread, flags, task_bytes, shared_bytes, routine);
    }
    return note(ferry_real_task_alloc(location, thread, flags_to_defer(flags), task_bytes,
                                      shared_bytes, routine),
                flags);
}

/* An object that has a destructor may not survive being copied. */
omp_task *ferry_on_target_task_alloc(FERRY_TASK_PARAMETERS, int64_t device) {
    if (!may_be_for_a_queue()) {
        return ferry_allocate_target_task(location, thread, flags, task_bytes, shared_bytes,
                                          routine, device);
    }
    if ((flags & omp_task_has_destructors) == 0) {
        return ferry_stage_target_task(location, thread, flags, task_bytes, shared_bytes, routine,
                                       device);
    }
    return note(ferry_allocate_target_task(location, thread, flags_to_defer(flags), task_bytes,
                                           shared_bytes, routine, device),
                flags);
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

static int32_t pass_on(ferry_encounter at, omp_task *task, FERRY_DEPENDENCE_PARAMETERS) {
    omp_dependence *longer = ferry_add_batches(at, &count, list);
    int32_t result =
        ferry_real_dependent_task(at.location, at.thread, ferry_unstage(at, task), count,
                                  longer != NULL ? longer : list, second_count, second_list);
    free(longer);
    return result;
}

/* For a task that was allocated before there was a token, or that a queue cannot hold. */
static int32_t run_undeferred(ferry_encounter at, ferry_queue *queue, omp_task *task, int32_t count,
                              omp_dependence *list) {
    bool detaches = latest.task == task && latest.has_detach_clause;
    omp_dependence on_token = {ferry_queue_token(queue), 1, omp_depends_inout};
    if (detaches) {
        ferry_refuse_construct(queue, "a queue cannot wait for the event of a task with a detach "
                                      "clause; take the clause or the token away");
    }
    await_tokens(count, list);
    int32_t result = pass_on(at, task, count, list, 0, NULL);
    if (!detaches) {
        ferry_real_await_dependences(at.location, at.thread, 1, &on_token, 0, NULL, 0);
    }
    return result;
}

int32_t ferry_on_dependent_task(const omp_location *location, int32_t thread, omp_task *task,
                                FERRY_DEPENDENCE_PARAMETERS) {
    const ferry_encounter at = {location, thread};
    ferry_queue *queue = first_queue(count, list);
    if (queue == NULL) {
        return pass_on(at, task, count, list, second_count, second_list);
    }
    if (!ferry_is_staged(task) && (latest.task != task || latest.has_detach_clause)) {
        return run_undeferred(at, queue, task, count, list);
    }
    ferry_enqueue_construct(at, queue, task, (size_t)count, list);
    return 0;
}

/* For `taskwait depend`, and for a construct that is not deferred. */
void ferry_on_await_dependences(const omp_location *location, int32_t thread,
                                FERRY_DEPENDENCE_PARAMETERS, int32_t is_nowait) {
    await_tokens(count, list);
    omp_dependence *longer = ferry_add_batches((ferry_encounter){location, thread}, &count, list);
    ferry_real_await_dependences(location, thread, count, longer != NULL ? longer : list,
                                 second_count, second_list, is_nowait);
    free(longer);
}

/* A group waits only for the tasks that are made in it. */
void ferry_on_taskgroup(const omp_location *location, int32_t thread) {
    ferry_close_own_batches();
    ferry_real_taskgroup(location, thread);
}
