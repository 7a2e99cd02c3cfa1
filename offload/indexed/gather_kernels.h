/* The kernels of gather and scatter. An element moves as one or more words, which are as wide as
 * its size and both arrays' addresses allow. */
#ifndef FERRY_OFFLOAD_INDEXED_GATHER_KERNELS_H
#define FERRY_OFFLOAD_INDEXED_GATHER_KERNELS_H

#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/arch/tuning/gather.h>

typedef struct move_job {
    char *out;
    const char *in;
    const void *indices;
    const size_t *count;
    size_t n, limit;
    size_t element_words;
    uint32_t word_bytes, index_bytes;
    bool scatters;
    ferry_detail_kernel_error count_error, index_error;
} move_job;

enum {
    move_threads = FERRY_DETAIL_GATHER_THREADS,
    move_loads = FERRY_DETAIL_GATHER_LOADS,
    move_tile = move_threads * move_loads,
    move_ahead = FERRY_DETAIL_GATHER_AHEAD,
    widest_word = 16
};

/* Calls `function(..., word_bytes)` with a constant, so that each width gets its own loop. */
#define WITH_WORD_BYTES(job, function, ...)                                                        \
    switch ((job).word_bytes) {                                                                    \
    case 1:                                                                                        \
        function(__VA_ARGS__, 1);                                                                  \
        break;                                                                                     \
    case 2:                                                                                        \
        function(__VA_ARGS__, 2);                                                                  \
        break;                                                                                     \
    case 4:                                                                                        \
        function(__VA_ARGS__, 4);                                                                  \
        break;                                                                                     \
    case 8:                                                                                        \
        function(__VA_ARGS__, 8);                                                                  \
        break;                                                                                     \
    default:                                                                                       \
        function(__VA_ARGS__, widest_word);                                                        \
    }

/* Read as unsigned, a negative index is beyond the limit. */
FERRY_DETAIL_INLINE size_t index_at(move_job job, size_t i) {
    return job.index_bytes == sizeof(uint32_t)
               ? ((const FERRY_DETAIL_GLOBAL uint32_t *)job.indices)[i]
               : ((const FERRY_DETAIL_GLOBAL uint64_t *)job.indices)[i];
}

/* -1 is out of range on purpose. */
FERRY_DETAIL_INLINE bool is_stray(move_job job, size_t index) {
    return index >= job.limit &&
           index != (job.index_bytes == sizeof(uint32_t) ? UINT32_MAX : SIZE_MAX);
}

/* The word of the indexed array that goes with a word of the other, or SIZE_MAX. */
FERRY_DETAIL_INLINE size_t indexed_word(move_job job, size_t word, bool *has_strays) {
    size_t element = word / job.element_words, index = index_at(job, element);
    *has_strays |= is_stray(job, index);
    return index < job.limit ? word + (index - element) * job.element_words : SIZE_MAX;
}

FERRY_DETAIL_INLINE void move_share(move_job job, size_t first, const size_t *indexed,
                                    size_t word_bytes) {
    uint64_t words[move_loads][widest_word / sizeof(uint64_t)] = {0};
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < move_loads; k++) {
        size_t from = job.scatters ? first + k * move_threads : indexed[k];
        if (indexed[k] != SIZE_MAX) {
            ferry_detail_move_pack(words[k], job.in + from * word_bytes, word_bytes, false);
        }
    }
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < move_loads; k++) {
        size_t to = job.scatters ? indexed[k] : first + k * move_threads;
        if (indexed[k] != SIZE_MAX) {
            ferry_detail_move_pack(job.out + to * word_bytes, words[k], word_bytes, true);
        }
    }
}

FERRY_DETAIL_INLINE void move_on_groups(ferry_item it, move_job job) {
    size_t first = ferry_group_id(it, 0) * move_tile + ferry_local_rank(it);
    size_t end = ferry_detail_counted(job.n, job.count) * job.element_words;
    size_t indexed[move_loads];
    bool has_strays = false;
    /* The usual case neither divides nor branches between its loads. */
    if (job.element_words == 1 && first + (size_t)(move_loads - 1) * move_threads < end) {
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < move_loads; k++) {
            indexed[k] = index_at(job, first + k * move_threads);
        }
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < move_loads; k++) {
            has_strays |= is_stray(job, indexed[k]);
            indexed[k] = indexed[k] < job.limit ? indexed[k] : SIZE_MAX;
        }
    } else {
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < move_loads; k++) {
            size_t word = first + k * move_threads;
            indexed[k] = word < end ? indexed_word(job, word, &has_strays) : SIZE_MAX;
        }
    }
    WITH_WORD_BYTES(job, move_share, job, first, indexed)
    if (first == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    if (has_strays) {
        ferry_detail_raise(job.index_error);
    }
}
FERRY_DETAIL_GROUP_KERNEL(move_threads, move_on_groups, move_job);

/* The last two arguments are constants, so that the loop tests nothing but the index. */
FERRY_DETAIL_INLINE bool move_each(move_job job, size_t begin, size_t end, size_t elem_size,
                                   uint32_t index_bytes, bool scatters) {
    bool has_strays = false;
    job.index_bytes = index_bytes;
    bool is_cached = job.limit * elem_size <= FERRY_DETAIL_GATHER_CACHED_BYTES;
    size_t prefetch_end = is_cached || end < move_ahead ? 0 : end - move_ahead;
#pragma unroll 4
    for (size_t i = begin; i < end; i++) {
        size_t index = index_at(job, i);
        /* By itself a core runs only a little ahead of an access that misses. */
        if (i < prefetch_end) {
            size_t later = index_at(job, i + move_ahead) * elem_size;
            if (scatters) {
                __builtin_prefetch((char *)((uintptr_t)job.out + later), 1);
            } else {
                __builtin_prefetch((const char *)((uintptr_t)job.in + later), 0, 2);
            }
        }
        if (__builtin_expect(index < job.limit, true)) {
            __builtin_memcpy(job.out + (scatters ? index : i) * elem_size,
                             job.in + (scatters ? i : index) * elem_size, elem_size);
        } else {
            has_strays |= is_stray(job, index);
        }
    }
    return has_strays;
}

FERRY_DETAIL_INLINE bool move_by_index(move_job job, size_t begin, size_t end, size_t elem_size,
                                       uint32_t index_bytes) {
    return job.scatters ? move_each(job, begin, end, elem_size, index_bytes, true)
                        : move_each(job, begin, end, elem_size, index_bytes, false);
}

FERRY_DETAIL_INLINE void move_span(move_job job, size_t begin, size_t end, size_t elem_size) {
    if (job.index_bytes == sizeof(uint32_t)
            ? move_by_index(job, begin, end, elem_size, sizeof(uint32_t))
            : move_by_index(job, begin, end, elem_size, sizeof(uint64_t))) {
        ferry_detail_raise(job.index_error);
    }
}

FERRY_DETAIL_INLINE void move_on_cores(size_t begin, size_t end, move_job job) {
    ferry_detail_check_counted(job.n, job.count, job.count_error);
    end = ferry_detail_counted(end, job.count);
    if (job.element_words > 1) {
        move_span(job, begin, end, job.element_words * job.word_bytes);
    } else {
        WITH_WORD_BYTES(job, move_span, job, begin, end)
    }
}
FERRY_DETAIL_CPU_KERNEL(move_on_cores, move_job);

#endif
