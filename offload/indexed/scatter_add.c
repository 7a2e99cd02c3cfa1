/* Integers are added atomically. The order of that would change a sum of floats, so those are
 * sorted by index and summed first, in parts that need less scratch than the input has bytes. */
#include "algo/nesting.h"
#include "common/address.h"
#include "common/scalar.h"
#include "queue/checker.h"

#include <ferry/atomic.h>
#include <ferry/by_key.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/sort/order.h>
#include <ferry/gather.h>
#include <ferry/sort.h>

typedef enum step { adds_integers, makes_keys, adds_sums } step;

typedef struct adding {
    uintptr_t out, in, indices, keys;
    const size_t *count;
    size_t n, limit;
    size_t first, length; /* of the part */
    uintptr_t sum_count;
    uint32_t size, index_bytes;
    step step;
    ferry_detail_kernel_error count_error, index_error;
} adding;

enum { threads = 256 };

FERRY_DETAIL_INLINE size_t word_at(adding job, uintptr_t array, size_t i) {
    return job.index_bytes == sizeof(uint32_t) ? AT(uint32_t, array, i) : AT(uint64_t, array, i);
}

/* It is the limit if nothing is to be added. */
FERRY_DETAIL_INLINE size_t checked_index(adding job, size_t i) {
    if (i == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    size_t none = job.index_bytes == sizeof(uint32_t) ? UINT32_MAX : SIZE_MAX;
    size_t index = i < ferry_detail_counted(job.n, job.count) ? word_at(job, job.indices, i) : none;
    if (index >= job.limit && index != none) {
        ferry_detail_raise(job.index_error);
    }
    return ferry_detail_min_size(index, job.limit);
}

FERRY_DETAIL_INLINE void add_sum(adding job, size_t run) {
    size_t index = run < AT(size_t, job.sum_count, 0) ? word_at(job, job.keys, run) : job.limit;
    if (index < job.limit && job.size == sizeof(float)) {
        AT(float, job.out, index) += AT(float, job.in, run);
    } else if (index < job.limit) {
        AT(double, job.out, index) += AT(double, job.in, run);
    }
}

FERRY_DETAIL_INLINE void take(adding job, size_t i) {
    if (job.step == adds_sums) {
        add_sum(job, i);
        return;
    }
    size_t index = checked_index(job, job.first + i);
    if (job.step == makes_keys && job.index_bytes == sizeof(uint32_t)) {
        AT(uint32_t, job.keys, i) = (uint32_t)index;
    } else if (job.step == makes_keys) {
        AT(uint64_t, job.keys, i) = index;
    } else if (index < job.limit && job.size == sizeof(uint32_t)) {
        (void)ferry_atomic_add((uint32_t *)job.out + index, AT(uint32_t, job.in, i));
    } else if (index < job.limit) {
        (void)ferry_atomic_add((uint64_t *)job.out + index, AT(uint64_t, job.in, i));
    }
}

FERRY_DETAIL_INLINE void add_on_groups(ferry_item it, adding job) {
    if (ferry_global_id(it, 0) < job.length) {
        take(job, ferry_global_id(it, 0));
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, add_on_groups, adding);

FERRY_DETAIL_INLINE void add_on_cores(size_t begin, size_t end, adding job) {
    for (size_t i = begin; i < end; i++) {
        take(job, i);
    }
}
FERRY_DETAIL_CPU_KERNEL(add_on_cores, adding);

static void add_step(ferry_detail_builder *builder, adding job, step step) {
    job.step = step;
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, add_on_groups, job,
                                  ferry_detail_divide_up(job.length, threads), 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, add_on_cores, job, job.length,
                                  job.length < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
}

static void add_part(ferry_detail_builder *builder, adding job, void *sums, ferry_arena arena) {
    bool has_narrow_keys = job.index_bytes == sizeof(uint32_t);
    ferry_detail_type key_type = has_narrow_keys ? ferry_detail_type_u32 : ferry_detail_type_u64;
    ferry_detail_type type =
        job.size == sizeof(float) ? ferry_detail_type_f32 : ferry_detail_type_f64;
    void *keys = (void *)job.keys;
    const ferry_sort_options by_index = {
        .bits = ferry_bits(0, 64 - (unsigned)__builtin_clzll(job.limit | 1))};
    add_step(builder, job, makes_keys);
    FERRY_NEST(builder, arena,
               (has_narrow_keys ? ferry_detail_sort_pairs_u32 : ferry_detail_sort_pairs_u64)(
                   builder->queue, keys, sums, keys, (const void *)(job.in + job.first * job.size),
                   job.length, job.size, by_index));
    FERRY_NEST(builder, arena,
               (type == ferry_detail_type_f32 ? ferry_detail_by_key_into_f32
                                              : ferry_detail_by_key_into_f64)(
                   ferry_detail_write_totals, builder->queue, keys, sums, type,
                   (size_t *)job.sum_count, keys, key_type, sums, type, job.length, FERRY_SUM,
                   (ferry_by_key_options){0}));
    job.in = (uintptr_t)sums;
    add_step(builder, job, adds_sums);
}

static void add_floats(ferry_detail_builder *builder, adding job) {
    enum { longest_whole = 1 << 16, parts = 3 };
    size_t longest = job.n <= longest_whole ? job.n : ferry_detail_divide_up(job.n, parts);
    job.keys = (uintptr_t)ferry_detail_builder_scratch(builder, longest, job.index_bytes);
    job.sum_count = (uintptr_t)ferry_detail_builder_scratch(builder, 1, sizeof(size_t));
    void *sums = ferry_detail_builder_scratch(builder, longest, job.size);
    const ferry_arena arena = ferry_make_arena(
        builder,
        ferry_detail_radix_scratch_bytes(builder, longest, job.index_bytes + job.size) + longest,
        1);
    for (; job.first < job.n; job.first += longest) {
        job.length = ferry_detail_min_size(longest, job.n - job.first);
        add_part(builder, job, sums, arena);
    }
}

ferry_status ferry_detail_scatter_add(ferry_queue *queue, void *out, const void *in,
                                      ferry_detail_type type, const void *indices,
                                      ferry_detail_type index_type, size_t out_count, size_t n,
                                      ferry_scatter_options options) {
    size_t size = ferry_type_size(type), index_bytes = ferry_type_size(index_type);
    const ferry_detail_array output = {"out", out, size, size};
    const ferry_detail_array inputs[] = {{"in", in, size, size},
                                         {"indices", indices, index_bytes, index_bytes},
                                         FERRY_DETAIL_ARRAY(options.count)};
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_scatter_add", queue);
    ferry_detail_builder_check_output(&builder, output, out_count);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        size_t count = i < 2 ? n : options.count != NULL;
        ferry_detail_builder_check(&builder, inputs[i], count);
        ferry_detail_builder_check_apart(&builder, output, out_count, inputs[i], count,
                                         ferry_detail_share_nothing);
    }
    ferry_checker.note_indexed(builder.accesses, out, true);
    if (builder.status != FERRY_OK || n == 0) {
        return ferry_detail_builder_submit(&builder);
    }
    const adding job = {.out = (uintptr_t)out,
                        .in = (uintptr_t)in,
                        .indices = (uintptr_t)indices,
                        .count = options.count,
                        .n = n,
                        .limit = ferry_index_limit(index_type, out_count),
                        .length = n,
                        .size = (uint32_t)size,
                        .index_bytes = (uint32_t)index_bytes,
                        .count_error = ferry_detail_builder_count_error(&builder, options.count),
                        .index_error = ferry_detail_builder_kernel_error(
                            &builder, FERRY_ERR_BOUNDS,
                            "indices holds one outside [0, out_count); use -1 to skip an element")};
    if (type >= ferry_detail_type_f32) {
        add_floats(&builder, job);
    } else {
        add_step(&builder, job, adds_integers);
    }
    return ferry_detail_builder_submit(&builder);
}
