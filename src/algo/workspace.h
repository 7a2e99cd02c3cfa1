/* Small scratch that each queue keeps. Its commands run one at a time, so they can all share it. */
#ifndef FERRY_ALGO_WORKSPACE_H
#define FERRY_ALGO_WORKSPACE_H

#include "queue/queue.h"

#include <ferry/detail/algo/batch.h>

enum { ferry_result_slot_bytes = 2048 };

typedef struct ferry_workspace {
    ferry_attachment base;
    ferry_detail_workspace on_device;
    char *results; /* pinned slots, for results on their way to where a kernel cannot write */
    ferry_alarm_cell *alarm; /* pinned too, after them */
} ferry_workspace;

/* Made at the first call. Returns NULL on failure. */
const ferry_workspace *ferry_queue_workspace(const char *call, ferry_queue *queue);

#endif
