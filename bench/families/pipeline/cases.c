#include "pipeline.h"

#include <ferry/ferry.h>

static inline void update(ferry_item it, float *x) {
    size_t i = ferry_global_id(it, 0);
    x[i] = PIPELINE_UPDATE(x[i]);
}
FERRY_KERNEL(update, float *);

/* Makes later work of `next` follow what `previous` holds now. */
static void hand_over(ferry_queue *next, ferry_queue *previous) {
    if (next != previous) {
        ferry_event *done = ferry_event_record(previous);
        bench_require(done == NULL ? ferry_last_status() : ferry_queue_wait_event(next, done));
        ferry_event_destroy(done);
    }
}

static void enqueue_chunk(const pipeline_problem *p, size_t index, ferry_queue *upload,
                          ferry_queue *compute, ferry_queue *download) {
    size_t at = index * p->chunk;
    size_t bytes = p->chunk * sizeof(float);
    bench_require(ferry_copy(upload, p->work + at, p->in + at, bytes));
    hand_over(compute, upload);
    bench_require(update_launch(compute, ferry_range_1d(p->chunk), p->work + at));
    hand_over(download, compute);
    bench_require(ferry_copy(download, p->out + at, p->work + at, bytes));
}

static void by_chunk_ferry(bench_call *call) {
    const pipeline_problem *p = call->problem;
    for (size_t i = 0; i < pipeline_chunks; i++) {
        ferry_queue *queue = p->queues[i % pipeline_queues];
        enqueue_chunk(p, i, queue, queue, queue);
    }
    for (size_t i = 0; i < pipeline_queues - 1; i++) {
        bench_require(ferry_queue_wait(p->queues[i]));
    }
}

static void by_stage_ferry(bench_call *call) {
    const pipeline_problem *p = call->problem;
    for (size_t i = 0; i < pipeline_chunks; i++) {
        enqueue_chunk(p, i, p->queues[pipeline_upload], p->queues[pipeline_compute],
                      p->queues[pipeline_download]);
    }
}

static void compare(bench_session *session, const bench_case *self, bench_function ferry,
                    bench_function cuda) {
    size_t chunk = self->size / pipeline_chunks;
    size_t n = chunk * pipeline_chunks;
    float *in = bench_pinned_array(session, n, sizeof *in);
    const float *random = bench_random(session, BENCH_F32, n, 0).host;
    float *expected = bench_host_array(session, n, sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        in[i] = random[i];
        expected[i] = PIPELINE_UPDATE(random[i]);
    }
    pipeline_problem problem = {.out = bench_pinned_array(session, n, sizeof(float)),
                                .work = bench_device_array(session, n, sizeof(float)),
                                .in = in,
                                .chunk = chunk};
    for (size_t i = 0; i < pipeline_queues; i++) {
        problem.queues[i] = bench_queue(session, 0);
    }

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = ferry,
        .queue = problem.queues[pipeline_queues - 1],
        .peers = {{"CUDA", BENCH_CUDA_STREAM, cuda, .target = self->target}},
        .outputs = {{problem.out, expected, n, BENCH_F32, 0}},
        .bytes = 2 * n * sizeof(float), /* over the link */
    };
    bench_compare(session, &comparison);
}

static void run_by_chunk(bench_session *session, const bench_case *self) {
    compare(session, self, by_chunk_ferry, BENCH_CUDA(pipeline_by_chunk_cuda));
}

static void run_by_stage(bench_session *session, const bench_case *self) {
    compare(session, self, by_stage_ferry, BENCH_CUDA(pipeline_by_stage_cuda));
}

enum { full = BENCH_POW2(24), quick = 1001 * pipeline_chunks };

static const bench_case cases[] = {
    {"pipeline/by-chunk", run_by_chunk, BENCH_F32, BENCH_ON_GPU, full, quick, BENCH_TIME(1.05)},
    {"pipeline/by-stage", run_by_stage, BENCH_F32, BENCH_ON_GPU, full, quick, BENCH_TIME(1.05)},
    {"pipeline/by-chunk", run_by_chunk, BENCH_F32, BENCH_ON_CPU, full, quick, BENCH_UNJUDGED},
    {"pipeline/by-stage", run_by_stage, BENCH_F32, BENCH_ON_CPU, full, quick, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
