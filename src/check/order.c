#include "check/order.h"

#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t ticks;
/* With no memory to note an order, all so far counts as over: a race is missed, and none made up.
 */
static uint64_t forgiven_through;

void ferry_order_lock(void) {
    pthread_mutex_lock(&lock);
}

void ferry_order_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void ferry_track_release(ferry_track *track) {
    if (--track->references == 0) {
        free(track);
    }
}

uint64_t ferry_track_advance(ferry_track *track) {
    track->latest = ++ticks;
    return ticks;
}

bool ferry_moment_is_over(ferry_moment moment) {
    return moment.tick <= moment.track->finished || moment.tick <= forgiven_through;
}

/* Where a track's moment is or belongs. A clock keeps them in the order of the tracks' addresses.
 */
static size_t place_of(const ferry_clock *clock, const ferry_track *track) {
    size_t low = 0;
    for (size_t high = clock->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if ((uintptr_t)clock->moments[middle].track < (uintptr_t)track) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static ferry_moment *moment_on(const ferry_clock *clock, const ferry_track *track) {
    size_t place = place_of(clock, track);
    return place < clock->count && clock->moments[place].track == track ? &clock->moments[place]
                                                                        : NULL;
}

bool ferry_moment_precedes(ferry_moment moment, const ferry_track *next_on) {
    if (moment.track == next_on || ferry_moment_is_over(moment)) {
        return true;
    }
    const ferry_moment *seen = moment_on(&next_on->seen, moment.track);
    return seen != NULL && seen->tick >= moment.tick;
}

static void drop(ferry_clock *clock, bool all) {
    size_t kept = 0;
    for (size_t i = 0; i < clock->count; i++) {
        if (all || ferry_moment_is_over(clock->moments[i])) {
            ferry_track_release(clock->moments[i].track);
        } else {
            clock->moments[kept++] = clock->moments[i];
        }
    }
    clock->count = kept;
}

static void include(ferry_clock *clock, ferry_moment moment) {
    if (ferry_moment_is_over(moment)) {
        return;
    }
    ferry_moment *known = moment_on(clock, moment.track);
    if (known != NULL) {
        known->tick = known->tick > moment.tick ? known->tick : moment.tick;
        return;
    }
    if (clock->count == clock->capacity) {
        size_t capacity = (2 * clock->capacity) + 4;
        ferry_moment *grown = reallocarray(clock->moments, capacity, sizeof *grown);
        if (grown == NULL) {
            forgiven_through = ticks;
            return;
        }
        clock->moments = grown;
        clock->capacity = capacity;
    }
    moment.track->references++;
    size_t place = place_of(clock, moment.track);
    memmove(&clock->moments[place + 1], &clock->moments[place],
            (clock->count++ - place) * sizeof moment);
    clock->moments[place] = moment;
}

static void merge(ferry_clock *into, const ferry_clock *from) {
    drop(into, false);
    for (size_t i = 0; i < from->count; i++) {
        include(into, from->moments[i]);
    }
}

void ferry_track_follow(ferry_track *track, const ferry_clock *clock) {
    merge(&track->seen, clock);
}

void ferry_clock_read(ferry_clock *clock, ferry_track *track) {
    merge(clock, &track->seen);
    include(clock, (ferry_moment){track, track->latest});
}

void ferry_clock_finish(const ferry_clock *clock) {
    if (clock->count == 0) {
        return;
    }
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < clock->count; i++) {
        if (!ferry_moment_is_over(clock->moments[i])) {
            clock->moments[i].track->finished = clock->moments[i].tick;
        }
    }
    pthread_mutex_unlock(&lock);
}

void ferry_clock_clear(ferry_clock *clock) {
    if (clock->moments != NULL) {
        pthread_mutex_lock(&lock);
        drop(clock, true);
        pthread_mutex_unlock(&lock);
        free(clock->moments);
        *clock = (ferry_clock){0};
    }
}

void ferry_track_close(ferry_track *track) {
    ferry_clock_clear(&track->seen);
    pthread_mutex_lock(&lock);
    ferry_track_release(track);
    pthread_mutex_unlock(&lock);
}

ferry_status ferry_order_admit(ferry_queue *queue, ferry_command *first) {
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&lock);
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        status = each->type->vet != NULL ? each->type->vet(each, queue) : FERRY_OK;
    }
    for (ferry_command *each = first; each != NULL && status == FERRY_OK; each = each->next) {
        if (each->type->admit != NULL) {
            each->type->admit(each, queue);
        }
    }
    pthread_mutex_unlock(&lock);
    return status;
}
