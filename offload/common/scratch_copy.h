/* A copy of an array, for a batch's later steps to read. */
#ifndef FERRY_OFFLOAD_COMMON_SCRATCH_COPY_H
#define FERRY_OFFLOAD_COMMON_SCRATCH_COPY_H

#include <ferry/detail/algo/common/builder.h>

/* Adds a step that copies `n` elements to scratch, which it returns. */
static inline void *ferry_scratch_copy(ferry_detail_batch *batch, const void *array, size_t n,
                                       size_t elem_size) {
    void *copy = ferry_detail_batch_scratch(batch, n, elem_size);
    ferry_detail_batch_copy(batch, copy, array, n * elem_size);
    return copy;
}

#endif
