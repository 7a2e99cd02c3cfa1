/* Keeps a loop that allocates and frees ahead of its queue from taking a new block each turn. */
#ifndef FERRY_MEMORY_POOL_THROTTLE_H
#define FERRY_MEMORY_POOL_THROTTLE_H

#include "memory/pool/pool.h"

/* For a request that is about to take a new block of `capacity`. It waits while too many frees of
 * blocks of about that size are pending, and returns one that has become fit for reuse, or NULL. */
ferry_block *ferry_throttle(const ferry_block_request *request, size_t capacity, bool may_reuse);

#endif
