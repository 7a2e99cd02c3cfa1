/* Uploads an array, updates it and downloads it, in chunks, so that the three overlap.
 *
 * By chunk, three queues take the chunks in turn. By stage, one queue uploads, one computes and one
 * downloads, and events join them. The update is in place, so a missed upload shows in the result.
 */
#ifndef BENCH_PIPELINE_H
#define BENCH_PIPELINE_H

#include "bench.h"

enum { pipeline_chunks = 16 };
enum { pipeline_upload, pipeline_compute, pipeline_download, pipeline_queues };

typedef struct pipeline_problem {
    float *out;      /* pinned */
    float *work;     /* on the device */
    const float *in; /* pinned */
    size_t chunk;    /* elements in each */
    /* The harness waits for the last of these, and for the last of a peer's streams. */
    ferry_queue *queues[pipeline_queues];
} pipeline_problem;

/* Doubling is exact, so a fused multiply-add gives the same bits. */
#define PIPELINE_UPDATE(x) (2 * (x) + 1)

BENCH_API void pipeline_by_chunk_cuda(bench_call *call);
BENCH_API void pipeline_by_stage_cuda(bench_call *call);

#endif
