/* A copy of an array, for a call's later steps to read. */
#ifndef FERRY_OFFLOAD_COMMON_SCRATCH_COPY_H
#define FERRY_OFFLOAD_COMMON_SCRATCH_COPY_H

#include <ferry/detail/algo/common/builder.h>

/* Adds a step that copies `n` elements to scratch, which it returns. */
static inline void *ferry_scratch_copy(ferry_detail_builder *builder, const void *array, size_t n,
                                       size_t elem_size) {
    void *copy = ferry_detail_builder_scratch(builder, n, elem_size);
    ferry_detail_builder_copy(builder, copy, array, n * elem_size);
    return copy;
}

#endif
