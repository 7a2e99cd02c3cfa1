/* Puts one of the program's regions on a queue's stream, with no wait.
 *
 * Its data must be present already. It takes no reference to the mappings, so whatever could take
 * one away first waits for the streams that have *borrowed* any. */
#ifndef FERRY_REGIONS_QUEUED_H
#define FERRY_REGIONS_QUEUED_H

#include "regions/grid.h"

#include <ferry/queue.h>

typedef struct ferry_queued_region {
    struct ferry_region_state *state; /* of its queue */
    uint64_t version; /* of the mappings, if the launch holds for as long as that does; else 0 */
    bool borrows;
} ferry_queued_region;

/* For the thread that runs the queue, when the region is the next command. If it returns true, that
 * thread issues the launch and then calls the second function. */
bool ferry_prepare_region(ferry_queued_region *own, ferry_region_launch *launch, ferry_queue *queue,
                          const ferry_program_region *region,
                          const ferry_kernel_arguments *arguments);
/* The same for a graph's replay, if nothing can have changed since the last. */
bool ferry_prepare_region_again(ferry_queued_region *own);
void ferry_conclude_region(const ferry_queued_region *own);

/* They enclose a construct that can take a mapping away. */
void ferry_begin_unmapping(void);
void ferry_end_unmapping(void);

#endif
