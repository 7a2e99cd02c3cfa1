#include "constructs/dependences.h"

#include "base/system.h"
#include "constructs/token.h"
#include "queue/deadlock.h"
#include "queue/queue.h"
#include "queue/user_event.h"

#include <stdlib.h>
#include <string.h>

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

static bool has_others(size_t count, const omp_dependence *list) {
    size_t tokens = 0;
    while (tokens < count && is_token(&list[tokens])) {
        tokens++;
    }
    return tokens < count;
}

ferry_address_uses *ferry_publish_uses(ferry_encounter at, ferry_queue *queue, ferry_batch *batch,
                                       size_t count, const omp_dependence *list) {
    if (!has_others(count, list)) {
        return NULL;
    }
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

/* Visits the uses that a list must come after, with the lock held. OpenMP's runtime itself puts a
 * dependence on all memory after every batch. */
static void each_conflict(ferry_encounter at, size_t count, const omp_dependence *list,
                          use_visitor *visit, void *context) {
    for (size_t i = 0; i < count; i++) {
        if (is_all_memory(&list[i])) {
            has_seen_all_memory = true;
            ferry_close_own_batches();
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

typedef struct longer_list {
    const omp_dependence *original;
    omp_dependence *copy;
    size_t count;
} longer_list;

static void add_batch(void *context, const use *earlier) {
    longer_list *own = context;
    bool is_first = own->copy == NULL;
    own->copy = ferry_need(reallocarray(own->copy, own->count + 1, sizeof *own->copy));
    if (is_first) {
        memcpy(own->copy, own->original, own->count * sizeof *own->copy);
    }
    own->copy[own->count++] = ferry_batch_close(earlier->batch);
}

omp_dependence *ferry_add_batches(ferry_encounter at, int32_t *count, const omp_dependence *list) {
    longer_list longer = {.original = list, .count = (size_t)*count};
    each_conflict(at, (size_t)*count, list, add_batch, &longer);
    *count = (int32_t)longer.count;
    return longer.copy;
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

static ferry_status await_constructs(ferry_encounter at, ferry_queue *queue, size_t count,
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

static int32_t pass_event(int32_t thread, omp_task *task) {
    (void)thread;
    ferry_event *event = *(ferry_event **)task->shared;
    ferry_user_event_pass(event);
    ferry_event_destroy(event);
    return 0;
}

static void run_tasks_up_to(void *event) {
    static const omp_location nowhere = {.text = ";unknown;unknown;0;0;;"};
    omp_dependence on_it = {event, 1, omp_depends_in};
    ferry_real_await_dependences(&nowhere, ferry_omp_thread(&nowhere), 1, &on_it, 0, NULL, 0);
#pragma omp taskyield
}

/* The tasks that a construct waits for may have no other thread to run them. */
static void run_predecessors(uint64_t awaited_id) {
    const void *event = ferry_user_event_address(awaited_id);
    if (event != NULL) {
        ferry_call_outside(run_tasks_up_to, (void *)event);
    }
}

/* A task of OpenMP's takes the construct's place among the others, and passes an event when its
 * turn has come. That is at once, if the construct has no unfinished predecessor there. */
static ferry_status await_tasks(ferry_encounter at, ferry_queue *queue, size_t count,
                                const omp_dependence *list) {
    ferry_event *event = ferry_need(ferry_user_event_create(ferry_queue_device(queue)));
    omp_dependence *own = ferry_need(calloc(count + 1, sizeof *own));
    size_t own_count = 0;
    own[own_count++] = (omp_dependence){event, 1, omp_depends_inout};
    for (const omp_dependence *each = list; each < list + count; each++) {
        if (!is_token(each)) {
            bool is_in_set = each->kind != omp_depends_in && !is_all_memory(each);
            own[own_count++] = (omp_dependence){each->address, each->bytes,
                                                is_in_set ? omp_depends_inout : each->kind};
        }
    }
    omp_task *task =
        ferry_real_task_alloc(at.location, at.thread, omp_task_is_tied | omp_task_runs_at_once,
                              sizeof *task, sizeof(ferry_event *), pass_event);
    ferry_event_retain(event);
    *(ferry_event **)task->shared = event;
    (void)ferry_real_dependent_task(at.location, at.thread, task, (int32_t)own_count, own, 0, NULL);
    free(own);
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
    if (!has_seen_all_memory && !has_others(count, list)) {
        return FERRY_OK;
    }
    ferry_status status = await_constructs(at, queue, count, list);
    return status == FERRY_OK ? await_tasks(at, queue, count, list) : status;
}
