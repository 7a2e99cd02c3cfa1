/* How large a new reservation is, and which ones may be split. The pools' lock is held. */
#ifndef FERRY_MEMORY_POOL_SIZING_H
#define FERRY_MEMORY_POOL_SIZING_H

#include "memory/pool/state.h"

/* The largest whole reservation that may be split for a block of `capacity`. It may be less than
 * that, and then none may. */
size_t ferry_largest_to_split(const ferry_pool *pool, size_t capacity);

/* The size of a new reservation for a block: `capacity`, or enough more to be split. */
size_t ferry_reservation_capacity(const ferry_pool *pool, size_t capacity);

#endif
