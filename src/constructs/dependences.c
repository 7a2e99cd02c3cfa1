#include "constructs/dependences.h"

#include "base/system.h"
#include "constructs/token.h"
#include "queue/deadlock.h"
#include "queue/queue.h"
#include "queue/user_event.h"

#include <omp.h>
#include <stdlib.h>

typedef struct use {
    const void *parent;
    const void *address; /* NULL for all memory */
    bool writes, is_listed;
    ferry_queue *queue;
    ferry_batch *batch;
    LIST_ENTRY(use) others;
} use;

struct ferry_address_uses {
    size_t count;
    use each[];
};

enum { bucket_bits = 14 };

static const char dependence_name[] = "a task's dependence";

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static LIST_HEAD(bucket, use) buckets[1 << bucket_bits];
static atomic_size_t listed;
/* Until then, a construct that depends only on tokens has no other predecessors. */
static atomic_bool has_seen_all_memory;

static bool is_all_memory(const omp_dependence *dependence) {
    return (dependence->kind & omp_depends_on_all) != 0;
}

static bool is_token(const omp_dependence *dependence) {
    return ferry_queue_of_token(dependence->address) != NULL;
}

/* The tasks of a set may run in any order, so they may run in the program's. */
static use use_of(const void *parent, const omp_dependence *dependence) {
    return (use){.parent = parent,
                 .address = is_all_memory(dependence) ? NULL : dependence->address,
                 .writes = dependence->kind != omp_depends_in};
}

static struct bucket *bucket_of(const use *key) {
    uint64_t mixed =
        ((uintptr_t)key->address ^ (uintptr_t)key->parent) * UINT64_C(0x9E3779B97F4A7C15);
    return &buckets[mixed >> (64 - bucket_bits)];
}

static bool is_of_same(const use *a, const use *b) {
    return a->parent == b->parent && a->address == b->address;
}

/* The lock is held. */
static void unlist(use *own) {
    if (own->is_listed) {
        own->is_listed = false;
        LIST_REMOVE(own, others);
        listed--;
    }
}

/* It takes the place of those of its queue that it implies, which keeps searches short. The lock is
 * held. */
static void enlist(use *own) {
    for (use *earlier = LIST_FIRST(bucket_of(own)), *next = NULL; earlier != NULL; earlier = next) {
        next = LIST_NEXT(earlier, others);
        if (is_of_same(earlier, own) && earlier->queue == own->queue &&
            (own->writes || !earlier->writes)) {
            unlist(earlier);
        }
    }
    own->is_listed = true;
    LIST_INSERT_HEAD(bucket_of(own), own, others);
    listed++;
}

bool ferry_has_other_dependences(size_t count, const omp_dependence *list) {
    size_t tokens = 0;
    while (tokens < count && is_token(&list[tokens])) {
        tokens++;
    }
    return tokens < count;
}

ferry_address_uses *ferry_publish_uses(ferry_encounter at, ferry_queue *queue, ferry_batch *batch,
                                       size_t count, const omp_dependence *list) {
    ferry_address_uses *uses = ferry_need(malloc(sizeof *uses + (count * sizeof(use))));
    uses->count = 0;
    pthread_mutex_lock(&lock);
    for (const omp_dependence *each = list; each < list + count; each++) {
        if (!is_token(each) && (each->address != NULL || is_all_memory(each))) {
            use *own = &uses->each[uses->count++];
            *own = use_of(ferry_omp_current_task(at.thread), each);
            own->queue = queue;
            own->batch = batch;
            enlist(own);
        }
    }
    pthread_mutex_unlock(&lock);
    return uses;
}

void ferry_withdraw_uses(ferry_address_uses *uses) {
    if (uses != NULL) {
        pthread_mutex_lock(&lock);
        for (size_t i = 0; i < uses->count; i++) {
            unlist(&uses->each[i]);
        }
        pthread_mutex_unlock(&lock);
        free(uses);
    }
}

typedef void use_visitor(void *context, const use *earlier);

static void visit_conflicts(use key, use_visitor *visit, void *context) {
    const use *earlier = NULL;
    LIST_FOREACH(earlier, bucket_of(&key), others) {
        if (is_of_same(earlier, &key) && (key.writes || earlier->writes)) {
            visit(context, earlier);
        }
    }
}

/* Visits the uses that a list must come after, with the lock held. */
static void each_conflict(ferry_encounter at, size_t count, const omp_dependence *list,
                          use_visitor *visit, void *context) {
    for (size_t i = 0; i < count; i++) {
        if (is_all_memory(&list[i])) {
            has_seen_all_memory = true;
            ferry_await_children(dependence_name, at.thread);
        }
    }
    if (listed == 0) {
        return;
    }
    const void *parent = ferry_omp_current_task(at.thread);
    pthread_mutex_lock(&lock);
    visit_conflicts((use){.parent = parent, .writes = true}, visit, context);
    for (size_t i = 0; i < count; i++) {
        visit_conflicts(use_of(parent, &list[i]), visit, context);
    }
    pthread_mutex_unlock(&lock);
}

typedef struct batch_list {
    ferry_batch **each; /* retained */
    size_t count;
} batch_list;

static void add_batch(void *context, const use *earlier) {
    batch_list *found = context;
    found->each = (ferry_batch **)ferry_need(
        reallocarray((void *)found->each, found->count + 1, sizeof *found->each));
    found->each[found->count++] = earlier->batch;
    ferry_batch_retain(earlier->batch);
}

void ferry_await_constructs(ferry_encounter at, size_t count, const omp_dependence *list) {
    batch_list found = {0};
    each_conflict(at, count, list, add_batch, &found);
    for (size_t i = 0; i < found.count; i++) {
        ferry_await_batch(dependence_name, found.each[i]);
        ferry_batch_release(found.each[i]);
    }
    free((void *)found.each);
}

ferry_status ferry_order_queues(ferry_queue *later, ferry_queue *earlier) {
    ferry_event *event = ferry_event_record(earlier);
    ferry_status status =
        event != NULL ? ferry_queue_wait_event(later, event) : ferry_failed_status();
    ferry_event_destroy(event);
    return status;
}

typedef struct other_queues {
    const ferry_queue *own;
    ferry_queue **each; /* retained */
    size_t count;
} other_queues;

static void add_queue(void *context, const use *earlier) {
    other_queues *found = context;
    bool is_new = earlier->queue != found->own;
    for (size_t i = 0; i < found->count; i++) {
        is_new &= found->each[i] != earlier->queue;
    }
    if (is_new) {
        found->each = (ferry_queue **)ferry_need(
            reallocarray((void *)found->each, found->count + 1, sizeof *found->each));
        found->each[found->count++] = earlier->queue;
        ferry_queue_retain(earlier->queue);
    }
}

static ferry_status follow_other_queues(ferry_encounter at, ferry_queue *queue, size_t count,
                                        const omp_dependence *list) {
    other_queues found = {.own = queue};
    each_conflict(at, count, list, add_queue, &found);
    ferry_status status = FERRY_OK;
    for (size_t i = 0; i < found.count; i++) {
        status = status == FERRY_OK ? ferry_order_queues(queue, found.each[i]) : status;
        ferry_queue_release(found.each[i]);
    }
    free((void *)found.each);
    return status;
}

int32_t ferry_empty_routine(int32_t thread, omp_task *task) {
    (void)thread, (void)task;
    return 0;
}

static int32_t pass_event(int32_t thread, omp_task *task) {
    (void)thread;
    ferry_event *event = *(ferry_event **)task->shared;
    ferry_user_event_pass(event);
    ferry_event_destroy(event);
    return 0;
}

static void run_tasks_up_to(void *event) {
    const ferry_encounter at = ferry_encounter_here();
    omp_dependence on_it = {event, 1, omp_depends_in};
    ferry_real_await_dependences(at.location, at.thread, 1, &on_it, 0, NULL, 0);
#pragma omp taskyield
}

/* The tasks that a construct waits for may have no other thread to run them. */
static void run_predecessors(uint64_t awaited_id) {
    const void *event = ferry_user_event_address(awaited_id);
    if (event != NULL) {
        ferry_call_outside(run_tasks_up_to, (void *)event);
    }
}

/* A construct's dependences for OpenMP's runtime. The first is on an address of its own. */
typedef struct task_list {
    ferry_encounter at;
    int32_t count;
    omp_dependence each[];
} task_list;

static task_list *list_for_runtime(ferry_encounter at, size_t count, const omp_dependence *list) {
    task_list *own = ferry_need(malloc(sizeof *own + ((count + 1) * sizeof *list)));
    *own = (task_list){at, 1};
    own->each[0] = (omp_dependence){own, 1, omp_depends_inout};
    for (const omp_dependence *each = list; each < list + count; each++) {
        if (!is_token(each)) {
            bool is_in_set = each->kind != omp_depends_in && !is_all_memory(each);
            own->each[own->count++] = (omp_dependence){each->address, each->bytes,
                                                       is_in_set ? omp_depends_inout : each->kind};
        }
    }
    return own;
}

static void await_tasks_now(void *argument) {
    task_list *own = argument;
    ferry_real_await_dependences(own->at.location, own->at.thread, own->count, own->each, 0, NULL,
                                 0);
}

/* A task of OpenMP's takes the construct's place among the others, and passes an event when its
 * turn has come. That is at once, if the construct has no unfinished predecessor there. */
static ferry_status await_tasks_in_queue(task_list *own, ferry_queue *queue) {
    const ferry_encounter at = own->at;
    ferry_event *event = ferry_need(ferry_user_event_create(ferry_queue_device(queue)));
    omp_task *task = ferry_real_task_alloc(
        at.location, at.thread, omp_task_runs_at_once | omp_task_has_destructors, sizeof *task,
        sizeof(ferry_event *), ferry_empty_routine);
    task->destructor = pass_event;
    ferry_event_retain(event);
    *(ferry_event **)task->shared = event;
    own->each[0].address = event;
    (void)ferry_real_dependent_task(at.location, at.thread, task, own->count, own->each, 0, NULL);
    ferry_status status = FERRY_OK;
    if (!ferry_event_done(event)) {
        ferry_help_while_waiting(run_predecessors);
        status = ferry_queue_wait_event(queue, event);
    }
    ferry_event_destroy(event);
    return status;
}

ferry_status ferry_await_predecessors(ferry_encounter at, ferry_queue *queue, size_t count,
                                      const omp_dependence *list) {
    if (!has_seen_all_memory && !ferry_has_other_dependences(count, list)) {
        return FERRY_OK;
    }
    ferry_status status = follow_other_queues(at, queue, count, list);
    task_list *own = list_for_runtime(at, count, list);
    /* In a team of one, nothing might ever run those tasks once this thread has gone on. */
    if (omp_get_num_threads() == 1) {
        ferry_call_outside(await_tasks_now, own);
    } else if (status == FERRY_OK) {
        status = await_tasks_in_queue(own, queue);
    }
    free(own);
    return status;
}
