/* Copies of boxes, which the peers make one by one. */
#ifndef BENCH_COPY_H
#define BENCH_COPY_H

#include "bench.h"

#include <ferry/box.h>

typedef enum copy_memory { copy_on_device, copy_pinned, copy_pageable } copy_memory;

typedef struct copy_problem {
    const ferry_box_transfer *copies;
    size_t count;
    copy_memory to, from;
} copy_problem;

/* An array that lasts until the case ends. */
BENCH_API void *copy_array(bench_session *session, copy_memory memory, size_t count,
                           size_t elem_size);
/* Random data in that kind of memory. `*host` gets the same on the host. */
BENCH_API const void *copy_input(bench_session *session, const void **host, copy_memory memory,
                                 bench_type type, size_t count);
/* The reference. It puts `dst` and `src`, which are on the host, in place of the copy's arrays. */
BENCH_API void copy_by_rows(void *dst, const void *src, const ferry_box_transfer *copy);

/* The flat and 2-D peers take one box, whose origins are 0. */
BENCH_API void copy_flat_cuda(bench_call *call);
BENCH_API void copy_2d_cuda(bench_call *call);
BENCH_API void copy_3d_cuda(bench_call *call);
BENCH_API void copy_flat_openmp(bench_call *call);
BENCH_API void copy_rect_openmp(bench_call *call);
BENCH_API void copy_rows_on_host(bench_call *call);

#endif
