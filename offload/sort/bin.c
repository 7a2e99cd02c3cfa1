/* Binning sorts the items by as few bits as the bins need, and searches for each bin's start. */
#include "common/scalar.h"
#include "sort/host.h"

#include <ferry/bin.h>
#include <ferry/detail/algo/common/support.h>

typedef struct binning {
    const void *bin_of;
    size_t *offsets;
    const size_t *count;
    uintptr_t keys;
    size_t bin_size, key_size, n, bins;
    uint64_t limit; /* the bins whose bits are below this exist, and it stands for all others */
} binning;

FERRY_DETAIL_INLINE uint64_t bits_at(const void *array, size_t size, size_t i) {
    if (size == sizeof(uint32_t)) {
        return ((const uint32_t *)array)[i];
    }
    if (size == sizeof(uint64_t)) {
        typedef uint64_t __attribute__((may_alias)) long_or_long_long;
        return ((const long_or_long_long *)array)[i];
    }
    return size == sizeof(uint16_t) ? ((const uint16_t *)array)[i] : ((const uint8_t *)array)[i];
}

/* Each item makes several keys, to have more loads in flight. */
enum { threads = 256, share = 4 };

FERRY_DETAIL_INLINE uint64_t key_for(binning job, size_t i) {
    return ferry_detail_min_size(bits_at(job.bin_of, job.bin_size, i), job.limit);
}

FERRY_DETAIL_INLINE void put_key(binning job, size_t i, uint64_t key) {
    if (job.key_size == sizeof(uint32_t)) {
        ((FERRY_DETAIL_GLOBAL uint32_t *)job.keys)[i] = (uint32_t)key;
    } else {
        ((FERRY_DETAIL_GLOBAL uint64_t *)job.keys)[i] = key;
    }
}

FERRY_DETAIL_INLINE void keys_on_groups(ferry_item it, binning job) {
    size_t n = ferry_detail_counted(job.n, job.count);
    size_t first = ferry_group_id(it, 0) * threads * share + ferry_local_rank(it);
    uint64_t keys[share];
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < share; k++) {
        keys[k] = key_for(job, ferry_detail_min_size(first + k * threads, job.n - 1));
    }
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < share; k++) {
        if (first + k * threads < n) {
            put_key(job, first + k * threads, keys[k]);
        }
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, keys_on_groups, binning);

FERRY_DETAIL_INLINE void keys_on_cores(size_t begin, size_t end, binning job) {
    end = ferry_detail_counted(end, job.count);
    for (size_t i = begin; i < end; i++) {
        put_key(job, i, key_for(job, i));
    }
}
FERRY_DETAIL_CPU_KERNEL(keys_on_cores, binning);

FERRY_DETAIL_INLINE void find_offset(binning job, size_t bin) {
    uint64_t key = ferry_detail_min_size(bin, job.limit);
    size_t low = 0;
    size_t high = ferry_detail_counted(job.n, job.count);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool is_before = bits_at((const void *)job.keys, job.key_size, middle) < key;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    job.offsets[bin] = low;
}

FERRY_DETAIL_INLINE void offsets_on_groups(ferry_item it, binning job) {
    if (ferry_global_id(it, 0) <= job.bins) {
        find_offset(job, ferry_global_id(it, 0));
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, offsets_on_groups, binning);

FERRY_DETAIL_INLINE void offsets_on_cores(size_t begin, size_t end, binning job) {
    for (size_t bin = begin; bin < end; bin++) {
        find_offset(job, bin);
    }
}
FERRY_DETAIL_CPU_KERNEL(offsets_on_cores, binning);

static void add_steps(ferry_detail_builder *builder, binning job, size_t *members) {
    bool is_narrow = job.limit <= UINT32_MAX;
    job.key_size = is_narrow ? sizeof(uint32_t) : sizeof(uint64_t);
    void *keys = ferry_detail_builder_scratch(builder, job.n, job.key_size);
    job.keys = (uintptr_t)keys;
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, keys_on_groups, job,
                                  ferry_detail_divide_up(job.n, (size_t)threads * share), 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, keys_on_cores, job, job.n,
                                  job.n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
    ferry_detail_radix_job sort = {
        .keys_in = keys,
        .keys_out = keys,
        .values_out = members,
        .n = job.n,
        .count = job.count,
        .end_bit = job.limit == 0 ? 0 : 64 - (uint32_t)__builtin_clzll(job.limit)};
    ferry_radix_add_indexed(builder, sort,
                            is_narrow ? ferry_radix_pairs_32() : ferry_radix_pairs_64());
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, offsets_on_groups, job, job.bins / threads + 1, 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, offsets_on_cores, job, job.bins + 1, job.bins < threads);
    }
}

/* The bits of a negative bin are those of a large one. */
static uint64_t limit_for(ferry_detail_type type, size_t bins) {
    size_t bits = 8 * ferry_type_size(type) - (type <= ferry_detail_type_i64);
    return bits < 64 ? ferry_detail_min_size(bins, (size_t)1 << bits) : bins;
}

ferry_status ferry_detail_bin(ferry_queue *queue, size_t *offsets, size_t *members,
                              const void *bin_of, ferry_detail_type type, size_t n, size_t bins,
                              ferry_bin_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_bin", queue);
    if (type >= ferry_detail_type_f32) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "bin_of points to floating-point numbers; use an integer type");
    }
    if (bins >= SIZE_MAX / sizeof *offsets) {
        ferry_detail_builder_fail(
            &builder, FERRY_ERR_ARGUMENT,
            "bins is %zu, so the size of offsets overflows; check for a negative size", bins);
    }
    size_t size = ferry_type_size(type);
    const ferry_detail_array in = {"bin_of", bin_of, size, size};
    const ferry_detail_array out[] = {FERRY_DETAIL_ARRAY(offsets), FERRY_DETAIL_ARRAY(members)};
    ferry_detail_builder_check(&builder, in, n);
    ferry_detail_builder_check_count(&builder, options.count);
    ferry_radix_check_output(&builder, out[0], bins + 1, in, n, options.count,
                             ferry_detail_share_nothing);
    ferry_radix_check_output(&builder, out[1], n, in, n, options.count, ferry_detail_share_nothing);
    ferry_detail_builder_check_apart(&builder, out[0], bins + 1, out[1], n,
                                     ferry_detail_share_nothing);
    if (n == 0) {
        ferry_detail_builder_zero(&builder, offsets, (bins + 1) * sizeof *offsets);
    } else if (builder.status == FERRY_OK) {
        binning job = {.bin_of = bin_of,
                       .offsets = offsets,
                       .count = options.count,
                       .bin_size = size,
                       .n = n,
                       .bins = bins,
                       .limit = limit_for(type, bins)};
        add_steps(&builder, job, members);
    }
    return ferry_detail_builder_submit(&builder);
}

ferry_bin_options ferry_detail_bin_defaults(void) {
    return (ferry_bin_options){0};
}

#define DEFINE_BIN(suffix, type)                                                                   \
    ferry_status ferry_bin_##suffix##_ex(ferry_queue *queue, size_t *offsets, size_t *members,     \
                                         const type *bin_of, size_t n, size_t bins,                \
                                         ferry_bin_options options) {                              \
        return ferry_bin_ex(queue, offsets, members, bin_of, n, bins, options);                    \
    }                                                                                              \
    ferry_status ferry_bin_##suffix(ferry_queue *queue, size_t *offsets, size_t *members,          \
                                    const type *bin_of, size_t n, size_t bins) {                   \
        return ferry_bin(queue, offsets, members, bin_of, n, bins);                                \
    }

FERRY_DETAIL_EACH_BIN_TYPE(DEFINE_BIN)
