/* Small scratch for a queue's algorithms. Its commands run one at a time, so they can all share it.
 *
 * A queue holds that memory on a lease. The first few on a device are permanent, so most programs
 * allocate it once. A few more last until others are needed, and any beyond those end as soon as
 * their queues have finished with them. */
#ifndef FERRY_ALGO_WORKSPACE_H
#define FERRY_ALGO_WORKSPACE_H

#include "queue/kernel_error.h"
#include "queue/queue.h"

#include <ferry/detail/algo/common/builder.h>

enum { ferry_result_slot_bytes = 2048 };

typedef struct ferry_workspace {
    ferry_detail_workspace on_device;
    char *results; /* pinned slots, for results on their way to where a kernel cannot write */
} ferry_workspace;

/* It stays the queue's until a command among `*holders`, which is added if need be, is retired, and
 * the work that is on the queue then has run. Returns NULL on failure. */
const ferry_workspace *ferry_hold_workspace(const char *call, ferry_queue *queue,
                                            ferry_command **holders);

/* Made at the first call, and kept at one address, as is its stop flag. Returns NULL on failure. */
ferry_kernel_error_cell *ferry_make_kernel_error(const char *call, ferry_queue *queue);

#endif
