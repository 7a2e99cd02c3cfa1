/** @file
 * Queues: work that runs in order, apart from the thread that enqueues it.
 *
 * Any thread may use any queue, inside parallel regions too. Enqueueing blocks while the queue
 * holds FERRY_QUEUE_BACKLOG unfinished operations, or when memory has run out while frees are
 * pending. Inside a host function those two cases fail instead. A call may also wait if it
 * allocates far ahead of pending frees, or is the first to use a kernel on a GPU. On the stream
 * engine the driver has a backlog of its own, of about a thousand operations, and waits for room in
 * it.
 *
 * After enqueued work fails, the queue skips what follows, frees aside, until ferry_queue_wait()
 * or ferry_device_wait() has returned the failure. At exit, queued work runs to its end, and a
 * failure that no wait has returned is printed.
 */
#ifndef FERRY_QUEUE_H
#define FERRY_QUEUE_H

#include <ferry/device.h>

/** An ordered stream of work for one device. */
typedef struct ferry_queue ferry_queue;

/** Flags for ferry_queue_create(). */
enum {
    FERRY_QUEUE_BLOCKING = 1,     /**< every call returns only when its work is done */
    FERRY_QUEUE_TASK_ENGINE = 2,  /**< use FERRY_ENGINE_TASKS */
    FERRY_QUEUE_STREAM_ENGINE = 4 /**< use FERRY_ENGINE_STREAM */
};

/** What runs a queue's work. Results and order are the same on both. */
typedef enum ferry_engine {
    FERRY_ENGINE_TASKS, /**< OpenMP's tasks and Ferry's threads; for every device */
    FERRY_ENGINE_STREAM /**< a CUDA stream, fed from the calling thread; for NVIDIA GPUs */
} ferry_engine;

/** The most unfinished operations that a queue holds. */
enum { FERRY_QUEUE_BACKLOG = 65536 };

/** How threads wait for work to finish. */
typedef enum ferry_wait_mode {
    FERRY_WAIT_AUTO, /**< spin for a GPU's work; spin briefly for a CPU's, then sleep */
    FERRY_WAIT_SPIN, /**< the least latency, at the cost of a busy core for each wait */
    FERRY_WAIT_SLEEP /**< no busy cores, at the cost of tens of microseconds for each wait */
} ferry_wait_mode;

/** Makes a queue. @p flags is 0, or `FERRY_QUEUE_` flags joined by `|`.
 *
 * Without a flag for it, the engine on an NVIDIA GPU is $FERRY_ENGINE (stream or tasks), else the
 * stream engine. Other devices have only the task engine.
 *
 * Returns NULL with FERRY_ERR_ARGUMENT for a NULL device, an unknown flag, both engines, or a bad
 * value in a `FERRY_` environment variable; with FERRY_ERR_LIMIT for an engine that the device does
 * not have; and with FERRY_ERR_NO_MEMORY or FERRY_ERR_DEVICE.
 */
FERRY_DETAIL_API ferry_queue *ferry_queue_create(ferry_device *device, unsigned flags);

/** The default queue of @p device, which Ferry owns. Fails like ferry_queue_create(). */
FERRY_DETAIL_API ferry_queue *ferry_device_queue(ferry_device *device);

/** The device of @p queue, or NULL if @p queue is NULL. */
FERRY_DETAIL_API ferry_device *ferry_queue_device(const ferry_queue *queue);

/** The engine of @p queue, or FERRY_ENGINE_TASKS if @p queue is NULL. */
FERRY_DETAIL_API ferry_engine ferry_queue_engine(const ferry_queue *queue);

/** Why work that was enqueued on the stream engine last had to take a slower way, or NULL if none
 * has.
 *
 * A kernel that uses both a `declare target` variable and pointers to functions, for one, runs
 * through the OpenMP runtime, in order. The text names the kernel and the cause, and lives until
 * the program ends.
 */
FERRY_DETAIL_API const char *ferry_queue_fallback_reason(const ferry_queue *queue);

/** Blocks until all that was enqueued before the call is done.
 *
 * If some of that work failed, returns the first failure, and the queue runs new work again. It
 * also returns one that made the queue skip this thread's work, and a refusal of one of this
 * thread's calls on the queue that it has not looked at. A kernel's fault on the stream engine is
 * FERRY_ERR_DEVICE, from then on for all of its GPU. Fails with FERRY_ERR_ARGUMENT while it
 * records, and in a host function that its work waits for.
 */
FERRY_DETAIL_API ferry_status ferry_queue_wait(ferry_queue *queue);

/** Waits like ferry_queue_wait() for every queue of @p device, and returns the first failure. */
FERRY_DETAIL_API ferry_status ferry_device_wait(ferry_device *device);

/** Waits like ferry_queue_wait(), then destroys @p queue even if its work failed.
 *
 * NULL succeeds. A default queue is refused with FERRY_ERR_ARGUMENT.
 */
FERRY_DETAIL_API ferry_status ferry_queue_destroy(ferry_queue *queue);

/** Enqueues a host function: @p fn runs on a thread of Ferry's, in queue order.
 *
 * It gets a copy of @p arg_bytes bytes of @p arg, or @p arg itself if that is 0. The default
 * device, OpenMP's, CUDA's and Ferry's, is the queue's, so @p fn may hold blocking target regions.
 * It may block for as long as it likes without delaying other queues. A status other than FERRY_OK
 * fails the queue, and the next wait returns that status.
 *
 * Fails with FERRY_ERR_ARGUMENT for a NULL queue or function, or a NULL @p arg with a size.
 */
FERRY_DETAIL_API ferry_status ferry_enqueue(ferry_queue *queue, ferry_status (*fn)(void *),
                                            void *arg, size_t arg_bytes);

/** @cond */
FERRY_DETAIL_API char *ferry_detail_queue_token(ferry_queue *queue, void (*is_wrapped)(void));
/* Only the linker's --wrap defines this, without which no construct would reach the queue. */
void ferry_detail_link_with_ferrys_flags(void) __asm__("__real___kmpc_omp_task_with_deps");
/** @endcond */

/** The dependence object of @p queue, which makes an OpenMP construct one of its operations.
 *
 * @code
 * char *order = ferry_queue_token(queue);
 * #pragma omp target teams distribute parallel for nowait depend(inout : *order)
 * @endcode
 *
 * That works for `target`, `target update`, `target enter data`, `target exit data` and `task`.
 * The construct runs in queue order, and both Ferry's waits and OpenMP's wait for it. The token
 * stays the same until the queue is destroyed. Only Clang's OpenMP can use it.
 *
 * Returns NULL with FERRY_ERR_ARGUMENT for a NULL queue, and with FERRY_ERR_NO_MEMORY.
 */
#if defined(_OPENMP) && !defined(__clang__)
__attribute__((error("only Clang's OpenMP constructs can depend on a queue's token"))) char *
ferry_queue_token(ferry_queue *queue);
#else
static inline char *ferry_queue_token(ferry_queue *queue) {
    return ferry_detail_queue_token(queue, ferry_detail_link_with_ferrys_flags);
}
#endif

/** Chooses how all later waits of this process behave, including those in the GPU driver.
 *
 * The default is $FERRY_WAIT (auto, spin or sleep), else FERRY_WAIT_AUTO. A process with no work
 * and no wait uses no CPU in any mode, unless $OMP_WAIT_POLICY or $KMP_BLOCKTIME tells OpenMP's
 * threads to spin. Fails with FERRY_ERR_ARGUMENT for an unknown mode.
 */
FERRY_DETAIL_API ferry_status ferry_set_wait_mode(ferry_wait_mode mode);

#endif
