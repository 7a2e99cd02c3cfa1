/* How far a queue has got, for waits, and for memory that is reused in queue order. */
#include "base/waiting.h"
#include "device/device.h"
#include "queue/state.h"

uint64_t ferry_queue_position(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    uint64_t position = queue->submitted;
    pthread_mutex_unlock(&queue->lock);
    return position;
}

uint64_t ferry_queue_mark(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    if (queue->stream->backend->native_handle != NULL && queue->pending.head == NULL) {
        queue->submitted++;
        ferry_counter_increment(&queue->completed);
    }
    uint64_t position = queue->submitted;
    pthread_mutex_unlock(&queue->lock);
    return position;
}

static void note_finished(ferry_queue *queue, uint64_t position) {
    uint64_t known = queue->finished;
    while (known < position && !atomic_compare_exchange_weak(&queue->finished, &known, position)) {
    }
}

/* Marking each position on the stream would cost every call. So a stream that never falls idle gets
 * one event at a time, when its progress is asked for. */
static void probe(ferry_queue *queue, uint64_t completed) {

    pthread_mutex_lock(&queue->probe_lock);
    if (queue->probe.handle != NULL && !ferry_event_is_pending(queue->probe)) {
        note_finished(queue, queue->probe_position);
        ferry_release_event(&queue->probe);
    }
    if (queue->probe.handle == NULL && queue->finished < completed) {
        queue->probe_position = completed;
        (void)ferry_record_event(queue->stream, &queue->probe, false);
    }
    pthread_mutex_unlock(&queue->probe_lock);
}

bool ferry_queue_has_passed(ferry_queue *queue, uint64_t position) {
    uint64_t completed = ferry_counter_read(&queue->completed);
    if (completed < position) {
        return false;
    }
    if (queue->finished >= position) {
        return true;
    }
    if (ferry_stream_is_busy(queue->stream)) {
        probe(queue, completed);
    } else {
        note_finished(queue, completed);
    }
    return queue->finished >= position;
}

const char *ferry_queue_wait_until(ferry_queue *queue, uint64_t position) {
    ferry_counter_wait(&queue->completed, position, ferry_wait_spin_ns(queue->device->kind));

    const char *error = ferry_stream_wait(queue->stream);
    note_finished(queue, position);
    return error;
}
