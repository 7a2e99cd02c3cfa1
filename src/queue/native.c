/* The queue's stream, for programs that call CUDA themselves. */
#include "device/device.h"
#include "queue/queue.h"

#include <ferry/cuda.h>

struct CUstream_st *ferry_queue_cuda_stream(ferry_queue *queue) {
    FERRY_CALL();
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    if (queue->stream == NULL) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, __func__,
                           "queue is on the task engine of %s; use ferry_enqueue_cuda(), or "
                           "FERRY_QUEUE_STREAM_ENGINE on an NVIDIA GPU",
                           queue->device->name);
        return NULL;
    }
    return ferry_queue_flush(queue, __func__) == FERRY_OK ? queue->stream : NULL;
}
