/** @file
 * Status codes and error messages.
 *
 * A call that makes something returns it, or NULL. Every other call that can fail returns a
 * ferry_status. A call that refuses its arguments writes nothing, enqueues nothing and leaves the
 * queue usable. Its thread's next wait for that queue returns the refusal again, unless the thread
 * has called ferry_last_status() or ferry_last_error() since.
 */
#ifndef FERRY_STATUS_H
#define FERRY_STATUS_H

#include <ferry/detail/base.h>

/** The outcome of a call. Later versions may add values. */
typedef enum ferry_status {
    FERRY_OK = 0,
    FERRY_ERR_ARGUMENT, /**< a NULL, a bad enum, a short leading dimension, a size that overflows */
    FERRY_ERR_BOUNDS,   /**< a range that leaves its allocation */
    FERRY_ERR_OVERLAP,  /**< input and output overlap in a way that the call does not support */
    FERRY_ERR_LIMIT,    /**< more than the device can do */
    FERRY_ERR_NO_DEVICE, /**< the device is absent or cannot be used */
    FERRY_ERR_NO_MEMORY, /**< host or device memory has run out */
    FERRY_ERR_DEVICE,    /**< work failed after it was enqueued */
    FERRY_ERR_RACE,      /**< two queues use the same bytes in no order; from FERRY_CHECK */
    FERRY_ERR_LEAK,      /**< memory is still live; from ferry_check_leaks() */
    FERRY_ERR_MPI        /**< MPI returned an error; from ferry/mpi.h */
} ferry_status;

/** The status of this thread's last failed call, or FERRY_OK if none has failed. */
FERRY_DETAIL_API ferry_status ferry_last_status(void);

/** The message of this thread's last failed call, or "" if none has failed.
 *
 * It names the call, the argument, its value and the remedy. The next failure on this thread
 * overwrites it.
 */
FERRY_DETAIL_API const char *ferry_last_error(void);

/** Takes the status and the message of a failed call, and the context that was set with it. */
typedef void (*ferry_error_handler)(ferry_status status, const char *message, void *context);

/** Has @p handler called whenever a call fails, in any thread. NULL removes it.
 *
 * It runs on that thread, just before the call returns, and may call Ferry, `exit()` or
 * `MPI_Abort()`. It must not leave by `longjmp()` or an exception. Work that fails in a queue
 * reaches it from the wait.
 */
FERRY_DETAIL_API void ferry_set_error_handler(ferry_error_handler handler, void *context);

/** The name of a status, such as "FERRY_ERR_BOUNDS". Never NULL. */
FERRY_DETAIL_API const char *ferry_status_name(ferry_status status);

#endif
