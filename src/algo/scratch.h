/* The scratch that an algorithm's call holds while it may run. */
#ifndef FERRY_ALGO_SCRATCH_H
#define FERRY_ALGO_SCRATCH_H

#include "queue/command.h"

/* Memory for one call on `queue`, whose holders so far are `*holders`. It adds one, which keeps the
 * memory until it is retired. Returns NULL on failure. */
void *ferry_hold_scratch(const char *call, ferry_queue *queue, size_t bytes,
                         ferry_command **holders);

#endif
