/* The stream that CUDA peers run on. These are defined only if BENCH_HAVE_CUDA is. */
#ifndef BENCH_CUDA_STREAM_H
#define BENCH_CUDA_STREAM_H

#include "bench.h"

/* A stream on the GPU that holds `device_memory`, or NULL. `note` gets the versions, or why not. */
BENCH_API void *bench_cuda_open(const void *device_memory, char *note, size_t note_bytes);
BENCH_API void bench_cuda_wait(void *stream);
BENCH_API void bench_cuda_close(void *stream);

#endif
