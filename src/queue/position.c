/* How far a queue has got, for waits, and for memory that is reused in queue order. */
#include "device/device.h"
#include "device/waiting.h"
#include "queue/queue.h"

uint64_t ferry_queue_position(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    uint64_t position = queue->submitted;
    pthread_mutex_unlock(&queue->lock);
    return position;
}

static void note_finished(ferry_queue *queue, uint64_t position) {
    uint64_t known = queue->finished;
    while (known < position && !atomic_compare_exchange_weak(&queue->finished, &known, position)) {
    }
}

/* Marking each position on the stream would cost every call, so it counts only once the stream has
 * been seen idle. */
bool ferry_queue_has_passed(ferry_queue *queue, uint64_t position) {
    uint64_t completed = ferry_counter_read(&queue->completed);
    if (queue->stream == NULL || completed < position) {
        return completed >= position;
    }
    if (queue->finished < position &&
        !ferry_cuda_stream_is_busy(queue->device->cuda, queue->stream)) {
        note_finished(queue, completed);
    }
    return queue->finished >= position;
}

const char *ferry_queue_wait_until(ferry_queue *queue, uint64_t position) {
    ferry_counter_wait(&queue->completed, position, ferry_wait_spin_ns(queue->device));
    if (queue->stream == NULL) {
        return NULL;
    }
    const char *error = ferry_cuda_stream_wait(queue->device->cuda, queue->stream);
    note_finished(queue, position);
    return error;
}
