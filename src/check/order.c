#include "check/order.h"

#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t operations;
/* With no memory to note an order, all so far counts as over: a race is missed, and none made up.
 */
static uint64_t forgiven_through;

void ferry_order_lock(void) {
    pthread_mutex_lock(&lock);
}

void ferry_order_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void ferry_queue_order_release(ferry_queue_order *queue_order) {
    if (--queue_order->references == 0) {
        free(queue_order);
    }
}

uint64_t ferry_queue_order_advance(ferry_queue_order *queue_order) {
    queue_order->latest = ++operations;
    return operations;
}

bool ferry_timestamp_is_over(ferry_timestamp timestamp) {
    return timestamp.number <= timestamp.queue_order->finished ||
           timestamp.number <= forgiven_through;
}

/* Where a track's timestamp is or belongs. A clock keeps them in the order of the tracks'
 * addresses.
 */
static size_t place_of(const ferry_vector_clock *clock, const ferry_queue_order *queue_order) {
    size_t low = 0;
    for (size_t high = clock->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if ((uintptr_t)clock->timestamps[middle].queue_order < (uintptr_t)queue_order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static ferry_timestamp *timestamp_on(const ferry_vector_clock *clock,
                                     const ferry_queue_order *queue_order) {
    size_t place = place_of(clock, queue_order);
    return place < clock->count && clock->timestamps[place].queue_order == queue_order
               ? &clock->timestamps[place]
               : NULL;
}

bool ferry_timestamp_precedes(ferry_timestamp timestamp, const ferry_queue_order *next_on) {
    if (timestamp.queue_order == next_on || ferry_timestamp_is_over(timestamp)) {
        return true;
    }
    const ferry_timestamp *seen = timestamp_on(&next_on->seen, timestamp.queue_order);
    return seen != NULL && seen->number >= timestamp.number;
}

static void drop(ferry_vector_clock *clock, bool all) {
    size_t kept = 0;
    for (size_t i = 0; i < clock->count; i++) {
        if (all || ferry_timestamp_is_over(clock->timestamps[i])) {
            ferry_queue_order_release(clock->timestamps[i].queue_order);
        } else {
            clock->timestamps[kept++] = clock->timestamps[i];
        }
    }
    clock->count = kept;
}

static void include(ferry_vector_clock *clock, ferry_timestamp timestamp) {
    if (ferry_timestamp_is_over(timestamp)) {
        return;
    }
    ferry_timestamp *known = timestamp_on(clock, timestamp.queue_order);
    if (known != NULL) {
        known->number = known->number > timestamp.number ? known->number : timestamp.number;
        return;
    }
    if (clock->count == clock->capacity) {
        size_t capacity = (2 * clock->capacity) + 4;
        ferry_timestamp *grown = reallocarray(clock->timestamps, capacity, sizeof *grown);
        if (grown == NULL) {
            forgiven_through = operations;
            return;
        }
        clock->timestamps = grown;
        clock->capacity = capacity;
    }
    timestamp.queue_order->references++;
    size_t place = place_of(clock, timestamp.queue_order);
    memmove(&clock->timestamps[place + 1], &clock->timestamps[place],
            (clock->count++ - place) * sizeof timestamp);
    clock->timestamps[place] = timestamp;
}

static void merge(ferry_vector_clock *into, const ferry_vector_clock *from) {
    drop(into, false);
    for (size_t i = 0; i < from->count; i++) {
        include(into, from->timestamps[i]);
    }
}

void ferry_queue_order_follow(ferry_queue_order *queue_order, const ferry_vector_clock *clock) {
    merge(&queue_order->seen, clock);
}

void ferry_clock_read(ferry_vector_clock *clock, ferry_queue_order *queue_order) {
    merge(clock, &queue_order->seen);
    include(clock, (ferry_timestamp){queue_order, queue_order->latest});
}

void ferry_clock_finish(const ferry_vector_clock *clock) {
    if (clock->count == 0) {
        return;
    }
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < clock->count; i++) {
        if (!ferry_timestamp_is_over(clock->timestamps[i])) {
            clock->timestamps[i].queue_order->finished = clock->timestamps[i].number;
        }
    }
    pthread_mutex_unlock(&lock);
}

void ferry_clock_clear(ferry_vector_clock *clock) {
    if (clock->timestamps != NULL) {
        pthread_mutex_lock(&lock);
        drop(clock, true);
        pthread_mutex_unlock(&lock);
        free(clock->timestamps);
        *clock = (ferry_vector_clock){0};
    }
}

void ferry_queue_order_close(ferry_queue_order *queue_order) {
    ferry_clock_clear(&queue_order->seen);
    pthread_mutex_lock(&lock);
    ferry_queue_order_release(queue_order);
    pthread_mutex_unlock(&lock);
}

ferry_status ferry_order_record(ferry_queue *queue, ferry_command *first) {
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&lock);
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        status = each->type->check != NULL ? each->type->check(each, queue) : FERRY_OK;
    }
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        if (each->type->record != NULL) {
            each->type->record(each, queue);
        }
    }
    pthread_mutex_unlock(&lock);
    return status;
}
