#include "check/order.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t operations;
/* With no memory to note an order, all so far counts as over: a race is missed, and none made
 * up. */
static uint64_t forgiven_through;

void ferry_order_lock(void) {
    pthread_mutex_lock(&lock);
}

void ferry_order_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void ferry_queue_order_release(ferry_queue_order *order) {
    if (--order->references == 0) {
        free(order);
    }
}

uint64_t ferry_queue_order_advance(ferry_queue_order *order) {
    order->latest = ++operations;
    return operations;
}

bool ferry_timestamp_is_over(ferry_timestamp timestamp) {
    return timestamp.number <= timestamp.order->finished || timestamp.number <= forgiven_through;
}

/* Where a queue's timestamp is or belongs. A clock sorts them by the addresses of their orders. */
static size_t place_of(const ferry_vector_clock *clock, const ferry_queue_order *order) {
    size_t low = 0;
    for (size_t high = clock->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if ((uintptr_t)clock->timestamps[middle].order < (uintptr_t)order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static ferry_timestamp *timestamp_on(const ferry_vector_clock *clock,
                                     const ferry_queue_order *order) {
    size_t place = place_of(clock, order);
    return place < clock->count && clock->timestamps[place].order == order
               ? &clock->timestamps[place]
               : NULL;
}

bool ferry_timestamp_precedes(ferry_timestamp timestamp, const ferry_queue_order *next_on) {
    if (timestamp.order == next_on || ferry_timestamp_is_over(timestamp)) {
        return true;
    }
    const ferry_timestamp *seen = timestamp_on(&next_on->seen, timestamp.order);
    return seen != NULL && seen->number >= timestamp.number;
}

static void drop(ferry_vector_clock *clock, bool all) {
    size_t kept = 0;
    for (size_t i = 0; i < clock->count; i++) {
        if (all || ferry_timestamp_is_over(clock->timestamps[i])) {
            ferry_queue_order_release(clock->timestamps[i].order);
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
    ferry_timestamp *known = timestamp_on(clock, timestamp.order);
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
    timestamp.order->references++;
    size_t place = place_of(clock, timestamp.order);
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

void ferry_queue_order_follow(ferry_queue_order *order, const ferry_vector_clock *clock) {
    merge(&order->seen, clock);
}

void ferry_clock_read(ferry_vector_clock *clock, ferry_queue_order *order) {
    merge(clock, &order->seen);
    include(clock, (ferry_timestamp){order, order->latest});
}

void ferry_clock_read_now(ferry_vector_clock *clock, ferry_queue_order *order) {
    pthread_mutex_lock(&lock);
    ferry_clock_read(clock, order);
    pthread_mutex_unlock(&lock);
}

void ferry_finish_clock(const ferry_vector_clock *clock) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < clock->count; i++) {
        if (!ferry_timestamp_is_over(clock->timestamps[i])) {
            clock->timestamps[i].order->finished = clock->timestamps[i].number;
        }
    }
    pthread_mutex_unlock(&lock);
}

void ferry_clear_clock(ferry_vector_clock *clock) {
    pthread_mutex_lock(&lock);
    drop(clock, true);
    pthread_mutex_unlock(&lock);
    free(clock->timestamps);
    *clock = (ferry_vector_clock){0};
}

ferry_queue_order *ferry_queue_order_open(void) {
    ferry_queue_order *order = calloc(1, sizeof *order);
    if (order != NULL) {
        order->references = 1;
    }
    return order;
}

void ferry_queue_order_name(ferry_queue_order *order, const char *name) {
    pthread_mutex_lock(&lock);
    (void)snprintf(order->name, sizeof order->name, "%s", name);
    pthread_mutex_unlock(&lock);
}

void ferry_queue_order_close(ferry_queue_order *order) {
    ferry_clock_clear(&order->seen);
    pthread_mutex_lock(&lock);
    ferry_queue_order_release(order);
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
