/** @file
 * Device memory, pinned memory, and memory that came from elsewhere.
 *
 * Ferry knows what a pointer is from its address, for interior pointers too. That includes memory
 * from omp_target_alloc(), `use_device_ptr` and cudaMalloc(). Any other pointer is host memory.
 */
#ifndef FERRY_MEMORY_H
#define FERRY_MEMORY_H

#include <ferry/queue.h>

/** Allocates uninitialised memory on the queue's device, aligned to 256 bytes.
 *
 * It is ready in the order of @p queue, whose earlier work may still be using it: anything else
 * must come after an event or a wait on @p queue that follows this call.
 *
 * A size of 0 gives a valid pointer. Blocks only while frees are pending, if memory has run out or
 * the caller has run far ahead of them. Returns NULL with FERRY_ERR_ARGUMENT if the size overflows,
 * or with FERRY_ERR_NO_MEMORY.
 */
FERRY_DETAIL_API void *ferry_alloc(ferry_queue *queue, size_t count, size_t elem_size);

/** Like ferry_alloc(), for host memory that copies fast and that kernels on any device can reach.
 *
 * The host and every queue may use it at once.
 */
FERRY_DETAIL_API void *ferry_alloc_pinned(ferry_queue *queue, size_t count, size_t elem_size);

/** Frees memory from ferry_alloc(), ferry_alloc_pinned() or ferry_clone(), in queue order.
 *
 * Does not block. Work on other queues that uses the memory must be ordered before this call.
 * NULL succeeds. Any other pointer, or a second free, fails with FERRY_ERR_ARGUMENT.
 */
FERRY_DETAIL_API ferry_status ferry_free(ferry_queue *queue, void *pointer);

/** Makes an array that the program owns pinned memory, until ferry_unpin().
 *
 * It must be unpinned before it is freed. Memory that CUDA has pinned as one whole is accepted as
 * it is. Blocks while the driver locks its pages. Fails with FERRY_ERR_OVERLAP if Ferry already
 * knows part of it, with FERRY_ERR_NO_MEMORY if no more can be pinned, and with FERRY_ERR_ARGUMENT
 * for NULL, a size that overflows, or memory that the driver refuses.
 */
FERRY_DETAIL_API ferry_status ferry_pin(void *host, size_t count, size_t elem_size);

/** Waits like ferry_queue_wait(), then undoes ferry_pin() even if the queue's work failed.
 *
 * Work on other queues that uses the array must be ordered before this call. Also fails with
 * FERRY_ERR_ARGUMENT for a pointer that ferry_pin() was not given.
 */
FERRY_DETAIL_API ferry_status ferry_unpin(ferry_queue *queue, void *host);

/** The device address of an array that the program's own OpenMP code has mapped.
 *
 * The address suits any Ferry call for as long as the mapping lasts. On the host device it is
 * @p host itself. Does not block. Returns NULL with FERRY_ERR_ARGUMENT if the array is not mapped
 * on the queue's device, and with FERRY_ERR_BOUNDS if it runs past the end of its mapping.
 */
FERRY_DETAIL_API void *ferry_mapped(ferry_queue *queue, const void *host, size_t count,
                                    size_t elem_size);

/** Declares that an array is memory of @p device, and has these bounds.
 *
 * Memory from OpenMP or CUDA works without it. But with it, Ferry checks against the array's exact
 * size, and a graph that uses the array is refused after ferry_unregister(). The caller still owns
 * the memory. Does not block. Fails with FERRY_ERR_ARGUMENT for a NULL or a size that overflows,
 * and with FERRY_ERR_OVERLAP if Ferry already knows part of it.
 */
FERRY_DETAIL_API ferry_status ferry_register(ferry_device *device, void *pointer, size_t count,
                                             size_t elem_size);

/** Undoes ferry_register(). Work that is already enqueued is not affected.
 *
 * Does not block. Fails with FERRY_ERR_ARGUMENT for a pointer that was not registered.
 */
FERRY_DETAIL_API ferry_status ferry_unregister(void *pointer);

/** What Ferry takes a pointer to be. */
typedef enum ferry_memory_kind {
    FERRY_MEMORY_PAGEABLE, /**< anything that Ferry does not know */
    FERRY_MEMORY_PINNED,
    FERRY_MEMORY_DEVICE,
    FERRY_MEMORY_FREED /**< until its pool reuses or releases it */
} ferry_memory_kind;

/** What a pointer points into. Later versions may add members. */
typedef struct ferry_pointer_properties {
    /** Whether the memory is pageable, pinned, a device's or freed. */
    ferry_memory_kind kind;
    ferry_device *device; /**< the host, for pageable and pinned memory */
    void *base;           /**< of its allocation, mapping or registration; NULL if it is pageable */
    size_t bytes;         /**< from `base` on */
    bool is_allocation;   /**< whether ferry_free() takes `base` */
} ferry_pointer_properties;

/** Fills @p properties. Does not block. Fails with FERRY_ERR_ARGUMENT for a NULL. */
FERRY_DETAIL_API ferry_status ferry_pointer_get_properties(const void *pointer,
                                                           ferry_pointer_properties *properties);

#endif
