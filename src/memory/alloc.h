/* Allocation, for the runtime's own use as well as the user's. */
#ifndef FERRY_MEMORY_ALLOC_H
#define FERRY_MEMORY_ALLOC_H

#include "memory/pool/block.h"

#include <ferry/memory.h>

/* Memory that anything may use at once. Pinned memory does not depend on `device`. Blocks and fails
 * like ferry_alloc(). */
void *ferry_allocate(const char *call, ferry_device *device, size_t bytes, bool pinned,
                     ferry_origin origin);

/* Frees what ferry_allocate() gave with that origin, and no work uses any more. Accepts NULL. */
void ferry_deallocate(void *pointer, ferry_origin origin);

/* Device memory that only work on `queue` uses. The queue may be destroyed before the free. If
 * there is no room for `*bytes`, that is lowered to `least`. */
void *ferry_allocate_scratch(const char *call, ferry_queue *queue, size_t *bytes, size_t least);
void ferry_free_scratch(ferry_queue *queue, void *pointer);

/* ferry_alloc(), ferry_alloc_pinned() and ferry_free(), in the name of `call`. */
void *ferry_allocate_array(const char *call, ferry_queue *queue, size_t count, size_t elem_size,
                           bool pinned);
ferry_status ferry_free_array(const char *call, ferry_queue *queue, void *pointer);

/* Fails, and says why `pointer` cannot be freed. */
ferry_status ferry_refuse_to_free(const char *call, const void *pointer);

#endif
