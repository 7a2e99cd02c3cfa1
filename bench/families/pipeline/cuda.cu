#include "cuda_peer.cuh"
#include "cuda_stream.h"
#include "pipeline.h"

namespace {
__global__ void update(float *x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        x[i] = PIPELINE_UPDATE(x[i]);
    }
}

// The streams and the event, which are made once. The last stream is the harness's.
struct pipeline {
    cudaStream_t streams[pipeline_queues];
    cudaEvent_t done; // a wait takes the latest record, so one event serves all

    explicit pipeline(cudaStream_t last) {
        for (int i = 0; i < pipeline_queues - 1; i++) {
            bench_cuda_require(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking));
        }
        streams[pipeline_queues - 1] = last;
        bench_cuda_require(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    }

    ~pipeline() {
        for (int i = 0; i < pipeline_queues - 1; i++) {
            bench_cuda_close(streams[i]);
        }
        bench_cuda_require(cudaEventDestroy(done));
    }

    void hand_over(cudaStream_t next, cudaStream_t previous) const {
        if (next != previous) {
            bench_cuda_require(cudaEventRecord(done, previous));
            bench_cuda_require(cudaStreamWaitEvent(next, done));
        }
    }

    void enqueue_chunk(const pipeline_problem &p, size_t index, cudaStream_t upload,
                       cudaStream_t compute, cudaStream_t download) const {
        constexpr int threads = 256;
        size_t at = index * p.chunk, bytes = p.chunk * sizeof(float);
        int n = bench_int(p.chunk);
        bench_cuda_require(
            cudaMemcpyAsync(p.work + at, p.in + at, bytes, cudaMemcpyHostToDevice, upload));
        hand_over(compute, upload);
        update<<<(n + threads - 1) / threads, threads, 0, compute>>>(p.work + at, n);
        bench_cuda_require(cudaGetLastError());
        hand_over(download, compute);
        bench_cuda_require(
            cudaMemcpyAsync(p.out + at, p.work + at, bytes, cudaMemcpyDeviceToHost, download));
    }
};

const pipeline &pipeline_of(bench_call *call) {
    if (call->scratch == nullptr) {
        call->scratch = new pipeline(bench_stream(call));
        call->release = [](void *kept) { delete static_cast<pipeline *>(kept); };
    }
    return *static_cast<const pipeline *>(call->scratch);
}
} // namespace

void pipeline_by_chunk_cuda(bench_call *call) {
    const pipeline &line = pipeline_of(call);
    for (size_t i = 0; i < pipeline_chunks; i++) {
        cudaStream_t stream = line.streams[i % pipeline_queues];
        line.enqueue_chunk(bench_problem<pipeline_problem>(call), i, stream, stream, stream);
    }
    for (int i = 0; i < pipeline_queues - 1; i++) {
        bench_cuda_wait(line.streams[i]);
    }
}

void pipeline_by_stage_cuda(bench_call *call) {
    const pipeline &line = pipeline_of(call);
    for (size_t i = 0; i < pipeline_chunks; i++) {
        line.enqueue_chunk(bench_problem<pipeline_problem>(call), i, line.streams[pipeline_upload],
                           line.streams[pipeline_compute], line.streams[pipeline_download]);
    }
}
