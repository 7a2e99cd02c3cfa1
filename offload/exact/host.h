/* The host's side of an exact sum on a queue, which is the same for every kind of term. */
#ifndef FERRY_OFFLOAD_EXACT_HOST_H
#define FERRY_OFFLOAD_EXACT_HOST_H

#include <ferry/detail/algo/common/builder.h>
#include <ferry/exact.h>

/* What the kernels are given. */
typedef struct exact_job {
    const void *x, *y;
    const size_t *count;
    size_t n;
    uintptr_t out, tickets, partials; /* not the user's pointers, to be checked */
    uint32_t out_bytes;               /* of a float, a double or a ferry_exact */
    uint32_t parts;
    ferry_detail_kernel_error count_error;
} exact_job;

typedef struct exact_request {
    const char *call;
    ferry_detail_array out, x, y; /* `y` has no name in a sum */
    size_t n;
    ferry_exact_options options;
    void (*add_launch)(ferry_detail_builder *builder, exact_job job);
} exact_request;

ferry_status ferry_enqueue_exact(ferry_queue *queue, const exact_request *request);

#endif
