#include "memory/frees.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t one_done = PTHREAD_COND_INITIALIZER;
static ferry_free_counts counts;
/* The ends of a ring: `later` is the oldest free. */
static ferry_pending_free ring = {UINT64_MAX, &ring, &ring};

void ferry_note_free_enqueued(ferry_pending_free *pending) {
    pthread_mutex_lock(&lock);
    *pending = (ferry_pending_free){++counts.enqueued, ring.earlier, &ring};
    ring.earlier->later = pending;
    ring.earlier = pending;
    pthread_mutex_unlock(&lock);
}

void ferry_note_free_done(ferry_pending_free *pending) {
    pthread_mutex_lock(&lock);
    pending->earlier->later = pending->later;
    pending->later->earlier = pending->earlier;
    counts.done++;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&one_done);
}

ferry_free_counts ferry_count_frees(void) {
    pthread_mutex_lock(&lock);
    ferry_free_counts now = counts;
    pthread_mutex_unlock(&lock);
    return now;
}

bool ferry_wait_for_a_free(uint64_t enqueued, uint64_t done) {
    pthread_mutex_lock(&lock);
    while (counts.done == done && ring.later->number <= enqueued) {
        pthread_cond_wait(&one_done, &lock);
    }
    bool progressed = counts.done != done;
    pthread_mutex_unlock(&lock);
    return progressed;
}
