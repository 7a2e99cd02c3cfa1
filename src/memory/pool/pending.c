#include "memory/pool/pending.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic uint64_t enqueued, done;
/* The ends of a ring: `later` is the oldest free. */
static ferry_pending_free ring = {UINT64_MAX, &ring, &ring};

void ferry_note_free_enqueued(ferry_pending_free *pending) {
    pthread_mutex_lock(&lock);
    *pending = (ferry_pending_free){++enqueued, ring.earlier, &ring};
    ring.earlier->later = pending;
    ring.earlier = pending;
    pthread_mutex_unlock(&lock);
}

void ferry_note_free_done(ferry_pending_free *pending) {
    pthread_mutex_lock(&lock);
    pending->earlier->later = pending->later;
    pending->later->earlier = pending->earlier;
    done++;
    pthread_mutex_unlock(&lock);
}

uint64_t ferry_last_enqueued_free(void) {
    return enqueued;
}

bool ferry_has_enqueued_free(uint64_t last) {
    pthread_mutex_lock(&lock);
    bool pending = ring.later->number <= last;
    pthread_mutex_unlock(&lock);
    return pending;
}

bool ferry_has_any_enqueued_free(void) {
    return done != enqueued;
}
