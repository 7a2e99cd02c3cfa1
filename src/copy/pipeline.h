/* Passes a transfer through a ring of pinned slots, a chunk to each. */
#ifndef FERRY_COPY_PIPELINE_H
#define FERRY_COPY_PIPELINE_H

#include "copy/transfer.h"

#include <ferry/queue.h>

/* The near side is a GPU's, which moves whole chunks. The far side is moved in pieces, by the
 * host's threads unless it is another GPU's. */
typedef struct ferry_pipeline_plan {
    ferry_transfer whole;
    ferry_cut chunks; /* of the whole; each fits a slot */
    ferry_cut pieces; /* of the first chunk, which is as large as any */
    bool uploads;     /* the source is the far side */
    size_t threads, slots;
} ferry_pipeline_plan;

/* Blocks until it is done. The queue's stream must be idle. Without staging, it uses OpenMP's
 * routines. */
ferry_status ferry_run_pipeline(const char *call, ferry_queue *queue,
                                const ferry_pipeline_plan *plan);

#endif
