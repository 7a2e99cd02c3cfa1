/* Gathers several columns on a GPU, with one read of the indices.
 *
 * Scattered indices would cost each column a whole sector of memory for each element. So then the
 * columns are first packed into rows, each of which is a sector or two. */
#ifndef FERRY_OFFLOAD_COLUMNS_KERNELS_H
#define FERRY_OFFLOAD_COLUMNS_KERNELS_H

#include "common/address.h"

#include <ferry/detail/algo/common/kernel_error.h>

/* A launch has fixed slots for elements of 8, 4, 2 and 1 bytes, so that sizes are constants. */
enum { end_of_8 = 6, end_of_4 = 12, end_of_2 = 13, slots = 14 };
enum { threads = 256 };

FERRY_DETAIL_INLINE size_t size_of_slot(size_t slot) {
    return (size_t)1 << ((slot < end_of_8) + (slot < end_of_4) + (slot < end_of_2));
}

typedef struct batch {
    uintptr_t out[slots], in[slots]; /* 0 in an empty slot */
    uint8_t offsets[slots];          /* in a row */
    uintptr_t rows;                  /* 0 if it is never packed */
    uintptr_t is_scattered;          /* a word that decides whether it is; 0 if it always is */
    uintptr_t indices;
    const size_t *count;
    size_t n, in_count, limit;
    uint32_t row_bytes, index_bytes, groups;
    ferry_detail_kernel_error count_error, index_error;
} batch;

/* Read as unsigned, a negative index is beyond the limit. */
FERRY_DETAIL_INLINE size_t index_at(batch job, size_t i) {
    return job.index_bytes == sizeof(uint32_t) ? AT(uint32_t, job.indices, i)
                                               : AT(uint64_t, job.indices, i);
}

/* Each item looks at two neighbours. Those that are near share what the cache holds. */
FERRY_DETAIL_INLINE void probe_on_groups(ferry_item it, batch job) {
    const size_t near = 1 << 16;
    size_t n = ferry_detail_counted(job.n, job.count), at = n / threads * ferry_local_rank(it);
    bool is_far = at + 1 < n && index_at(job, at + 1) - index_at(job, at) + near > 2 * near;
    uint32_t far = ferry_barrier_count(it, is_far);
    if (ferry_local_rank(it) == 0) {
        AT(uint32_t, job.is_scattered, 0) = (size_t)far * n > job.in_count * (threads / 3);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, probe_on_groups, batch);

FERRY_DETAIL_INLINE bool is_packed(batch job) {
    return job.rows != 0 && (job.is_scattered == 0 || AT(uint32_t, job.is_scattered, 0) != 0);
}

/* All loads are in flight before the first store. */
FERRY_DETAIL_INLINE void move_row(batch job, size_t from, size_t to, bool from_rows, bool to_rows) {
    uint64_t elements[slots] = {0};
    FERRY_DETAIL_UNROLL
    for (size_t slot = 0; slot < slots; slot++) {
        size_t size = size_of_slot(slot);
        uintptr_t address = from_rows ? job.rows + from * job.row_bytes + job.offsets[slot]
                                      : job.in[slot] + from * size;
        if (job.in[slot] != 0) {
            ferry_detail_move_pack(&elements[slot], (const void *)address, size, false);
        }
    }
    FERRY_DETAIL_UNROLL
    for (size_t slot = 0; slot < slots; slot++) {
        size_t size = size_of_slot(slot);
        uintptr_t address =
            to_rows ? job.rows + to * job.row_bytes + job.offsets[slot] : job.out[slot] + to * size;
        if (job.in[slot] != 0) {
            ferry_detail_move_pack((void *)address, &elements[slot], size, true);
        }
    }
}

/* It has few groups, since it may have nothing to do. */
FERRY_DETAIL_INLINE void pack_on_groups(ferry_item it, batch job) {
    size_t end = is_packed(job) ? job.in_count : 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t row = ferry_global_id(it, 0); row < end; row += (size_t)job.groups * threads) {
        move_row(job, row, row, false, true);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, pack_on_groups, batch);

FERRY_DETAIL_INLINE void gather_on_groups(ferry_item it, batch job) {
    size_t to = ferry_global_id(it, 0), from = index_at(job, ferry_detail_min_size(to, job.n - 1));
    size_t none = job.index_bytes == sizeof(uint32_t) ? UINT32_MAX : SIZE_MAX;
    bool from_rows = is_packed(job);
    if (to == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    if (to >= ferry_detail_counted(job.n, job.count) || from == none) {
        return;
    }
    if (from >= job.limit) {
        ferry_detail_raise(job.index_error);
    } else if (from_rows) {
        move_row(job, from, to, true, false);
    } else {
        move_row(job, from, to, false, false);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, gather_on_groups, batch);

#endif
