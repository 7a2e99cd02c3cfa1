/* Taking blocks from a pool, and giving them back in queue order. */
#ifndef FERRY_MEMORY_POOL_POOL_H
#define FERRY_MEMORY_POOL_POOL_H

#include "memory/pool/block.h"

#include <ferry/queue.h>

typedef struct ferry_block_request {
    const char *call;
    ferry_pool *pool;
    ferry_queue *queue; /* that orders every use of the block, or NULL if none does */
    size_t bytes;
    ferry_origin origin;
    bool is_workspace; /* so the block keeps its own flag of that name */
} ferry_block_request;

/* Ferry's workspaces and error cells last as long as a queue, and would keep a reservation that
 * they shared from going back to the system. */
static inline bool ferry_needs_whole_block(const ferry_block_request *request) {
    return request->is_workspace || (request->origin == ferry_origin_internal &&
                                     request->queue == NULL && request->bytes <= ferry_alignment);
}

/* Blocks and fails like ferry_alloc(). */
ferry_block *ferry_pool_take(const ferry_block_request *request);

/* Returns NULL where that would wait or fail, and notes no failure. */
ferry_block *ferry_pool_try(const ferry_block_request *request);

/* The block has been closed in the registry. With a queue, whose cache has been prepared, it does
 * not block, and work that is on that queue may still use the block. With NULL, which a guarded
 * block needs, no work does. */
void ferry_pool_give_back(ferry_block *block, ferry_queue *queue);

/* Closes and gives back the live block of that origin that `pointer` begins, if there is one. */
bool ferry_pool_free(void *pointer, ferry_origin origin, ferry_queue *queue);

#endif
