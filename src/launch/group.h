/* Runs the groups of a cooperative kernel on a CPU. */
#ifndef FERRY_LAUNCH_GROUP_H
#define FERRY_LAUNCH_GROUP_H

#include "base/status.h"

#include <ferry/detail/launch.h>
#include <stdatomic.h>

/* What the threads of one piece share. */
typedef struct ferry_group_job {
    const char *call;
    const void *args; /* begins with the piece's grid */
    ferry_detail_cpu_body body;
    size_t shared_bytes;
    uint32_t warp_width;
    atomic_size_t next_group;
    atomic_bool failed;
    ferry_failure failure; /* written by the thread that set `failed` */
} ferry_group_job;

/* Takes groups in order until none is left. Each slot uses a group's worth of the reserved
 * stacks. */
void ferry_run_groups(ferry_group_job *job, size_t slot);

/* The `sync_point` of independent items: it fails the job. */
uint64_t ferry_refuse_sync(ferry_detail_cpu_work *work, ferry_detail_sync_kind kind,
                           const char *site, uint64_t operand);

#endif
