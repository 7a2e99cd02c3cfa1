/** @file
 * CUDA libraries and kernels in queue order. ferry/ferry.h does not include this.
 *
 * It needs no CUDA header: a `struct CUstream_st *` is both a cudaStream_t and a CUstream. Ferry's
 * device and pinned memory belong to the GPU's primary context, as cudaMalloc()'s does.
 */
#ifndef FERRY_CUDA_H
#define FERRY_CUDA_H

#include <ferry/queue.h>

struct CUstream_st;

/** Enqueues CUDA work: @p fn is called to put it on a stream, where it runs in queue order.
 *
 * On the stream engine nothing waits for the GPU, before or after. @p fn is called during this
 * call, or later on a thread of Ferry's if earlier work is held back; the GPU is then CUDA's
 * current device. While it blocks, as cublasCreate() may, the call that it runs in does too. In a
 * graph it is called at each replay.
 *
 * It takes @p arg and fails like ferry_enqueue(), and also with FERRY_ERR_NO_DEVICE unless the
 * queue's device is an NVIDIA GPU.
 */
FERRY_DETAIL_API ferry_status ferry_enqueue_cuda(ferry_queue *queue,
                                                 ferry_status (*fn)(struct CUstream_st *stream,
                                                                    void *arg),
                                                 void *arg, size_t arg_bytes);

/** The stream of a queue on the stream engine. Ferry owns it, and it never changes.
 *
 * Work that is put on it right after this call is in queue order. Call it again after enqueueing
 * more: it blocks while the queue holds work back from the stream, as it does behind a host
 * function, a copy of pageable memory or an event that has not been reached.
 *
 * Returns NULL with FERRY_ERR_ARGUMENT for NULL, a queue on the task engine, one that is recording,
 * or inside the queue's own host function; and with the failure, if the queue is skipping work.
 */
FERRY_DETAIL_API struct CUstream_st *ferry_queue_cuda_stream(ferry_queue *queue);

#endif
