#include "queue/pending_error.h"

#include "queue/queue.h"

#include <stdlib.h>

struct ferry_watch {
    atomic_size_t references;
    const ferry_alarm_cell *cell; /* NULL once it has ended */
    uint64_t word;
    _Atomic uint64_t quiet_through;
};

/* Guards the cell and the word of every watch. It is taken after a queue's lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

ferry_watch *ferry_queue_watch(ferry_queue *queue) {
    if (queue->watch == NULL) {
        queue->watch = malloc(sizeof *queue->watch);
        if (queue->watch == NULL) {
            return NULL;
        }
        *queue->watch = (ferry_watch){
            .references = 1, .cell = queue->alarm, .quiet_through = queue->quiet_through};
    }
    queue->watch->references++;
    return queue->watch;
}

void ferry_watch_release(ferry_watch *watch) {
    if (watch != NULL && --watch->references == 0) {
        free(watch);
    }
}

void ferry_watch_end(ferry_watch **watch, uint64_t word) {
    if (*watch != NULL) {
        pthread_mutex_lock(&lock);
        (*watch)->cell = NULL;
        (*watch)->word = word;
        pthread_mutex_unlock(&lock);
        ferry_watch_release(*watch);
        *watch = NULL;
    }
}

void ferry_watch_note_quiet(ferry_watch *watch, uint64_t position) {
    if (watch != NULL) {
        watch->quiet_through = position;
    }
}

bool ferry_watch_is_quiet(const ferry_watch *watch, uint64_t position) {
    return watch == NULL || position <= watch->quiet_through;
}

bool ferry_watch_failure(const ferry_watch *watch, uint64_t position, ferry_failure *failure) {
    if (ferry_watch_is_quiet(watch, position)) {
        return false;
    }
    pthread_mutex_lock(&lock);
    uint64_t word = watch->cell != NULL ? *watch->cell : watch->word;
    pthread_mutex_unlock(&lock);
    return word != 0 && ferry_alarm_decode(failure, word) < position;
}
