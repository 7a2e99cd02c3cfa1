/* Makes a block of a new size from cached ones, by joining and splitting them.
 *
 * A free joins nothing, so that the same size can be taken again at little cost. Blocks are joined
 * when a request finds no match. The pools' lock is held, and a block that is returned has been
 * claimed. */
#ifndef FERRY_MEMORY_POOL_CARVE_H
#define FERRY_MEMORY_POOL_CARVE_H

#include "memory/pool/state.h"

/* Joins the blocks that are new in the list with their neighbours in it. Returns whether it joined
 * any. A pending block then waits for the latest of its frees. */
bool ferry_join_new_blocks(ferry_free_list *free_list);

/* Carves from one block of a list that has been joined, or returns NULL. */
ferry_block *ferry_carve(ferry_pool *pool, ferry_free_list *free_list, size_t capacity);

/* Carves from neighbours of which some are idle and the others are in `own`, a queue's cache. Both
 * lists have been joined. Idle memory that the block does not need stays idle. */
ferry_block *ferry_carve_across(ferry_pool *pool, ferry_free_list *own, size_t capacity);

#endif
