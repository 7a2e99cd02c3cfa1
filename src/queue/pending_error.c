#include "queue/pending_error.h"

#include "queue/state.h"

#include <stdlib.h>

struct ferry_pending_error {
    atomic_size_t references;
    const ferry_kernel_error_cell *cell; /* NULL once it has ended */
    uint64_t word;
    _Atomic uint64_t quiet_through;
};

/* Guards the cell and the word of every pending error. It is taken after a queue's lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

ferry_pending_error *ferry_queue_pending_error(ferry_queue *queue) {
    if (queue->pending_error == NULL) {
        queue->pending_error = malloc(sizeof *queue->pending_error);
        if (queue->pending_error == NULL) {
            return NULL;
        }
        *queue->pending_error = (ferry_pending_error){
            .references = 1, .cell = queue->error_cell, .quiet_through = queue->quiet_through};
    }
    queue->pending_error->references++;
    return queue->pending_error;
}

void ferry_pending_error_release(ferry_pending_error *pending_error) {
    if (pending_error != NULL && --pending_error->references == 0) {
        free(pending_error);
    }
}

void ferry_pending_error_end(ferry_pending_error **pending_error, uint64_t word) {
    if (*pending_error != NULL) {
        pthread_mutex_lock(&lock);
        (*pending_error)->cell = NULL;
        (*pending_error)->word = word;
        pthread_mutex_unlock(&lock);
        ferry_pending_error_release(*pending_error);
        *pending_error = NULL;
    }
}

void ferry_pending_error_note_quiet(ferry_pending_error *pending_error, uint64_t position) {
    if (pending_error != NULL) {
        pending_error->quiet_through = position;
    }
}

bool ferry_pending_error_is_quiet(const ferry_pending_error *pending_error, uint64_t position) {
    return pending_error == NULL || position <= pending_error->quiet_through;
}

bool ferry_pending_error_failure(const ferry_pending_error *pending_error, uint64_t position,
                                 ferry_failure *failure) {
    if (ferry_pending_error_is_quiet(pending_error, position)) {
        return false;
    }
    pthread_mutex_lock(&lock);
    uint64_t word = pending_error->cell != NULL ? *pending_error->cell : pending_error->word;
    pthread_mutex_unlock(&lock);
    return word != 0 && ferry_kernel_error_decode(failure, word) < position;
}
