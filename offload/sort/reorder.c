/* The last step of ferry/algo/radix_sort.h: moves elements of any size by sorted indices. */
#include "common/scratch_copy.h"
#include "sort/host.h"

/* On a GPU an item moves pieces of up to 16 bytes, so that a warp's accesses lie together. */
enum { threads = 256, share = 4, tile_pieces = threads * share };

typedef struct reordering {
    uintptr_t out, in, indices;
    const size_t *count;
    size_t n, size, index_size;
    uint32_t piece_size, pieces; /* of an element */
    uint32_t tile;               /* the elements of a group */
} reordering;

FERRY_DETAIL_INLINE uintptr_t source_of(reordering job, size_t i) {
    size_t index = job.index_size == sizeof(uint32_t)
                       ? ((const FERRY_DETAIL_GLOBAL uint32_t *)job.indices)[i]
                       : ((const FERRY_DETAIL_GLOBAL size_t *)job.indices)[i];
    return job.in + index * job.size;
}

/* Moves the `count` pieces of the elements from `begin` on. `size` is a constant. */
FERRY_DETAIL_INLINE void move_pieces(ferry_item it, reordering job, size_t begin, uint32_t count,
                                     size_t size) {
    uint32_t pieces[share][4]; /* inside the loop, LLVM 19 would not keep it on the stack */
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t first = ferry_local_rank(it); first < count; first += tile_pieces) {
        uintptr_t sources[share];
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < share; k++) {
            uint32_t at = ferry_detail_min_u32(first + k * threads, count - 1);
            sources[k] = source_of(job, begin + at / job.pieces) + at % job.pieces * size;
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < share; k++) {
            ferry_detail_move_pack(pieces[k], (const void *)sources[k], size, false);
        }
        FERRY_DETAIL_UNROLL
        for (uint32_t k = 0; k < share; k++) {
            uint32_t at = first + k * threads;
            if (at < count) {
                ferry_detail_move_pack((void *)(job.out + begin * job.size + at * size), pieces[k],
                                       size, true);
            }
        }
    }
}

FERRY_DETAIL_INLINE void reorder_on_groups(ferry_item it, reordering job) {
    size_t begin = ferry_group_id(it, 0) * job.tile;
    size_t end = ferry_detail_min_size(begin + job.tile, ferry_detail_counted(job.n, job.count));
    uint32_t count = begin < end ? (uint32_t)(end - begin) * job.pieces : 0;
    if (job.piece_size == 16) {
        move_pieces(it, job, begin, count, 16);
    } else if (job.piece_size == 8) {
        move_pieces(it, job, begin, count, 8);
    } else if (job.piece_size == 4) {
        move_pieces(it, job, begin, count, 4);
    } else if (job.piece_size == 2) {
        move_pieces(it, job, begin, count, 2);
    } else {
        move_pieces(it, job, begin, count, 1);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, reorder_on_groups, reordering);

FERRY_DETAIL_INLINE void reorder_on_cores(size_t begin, size_t end, reordering job) {
    end = ferry_detail_counted(end, job.count);
    for (size_t i = begin; i < end; i++) {
        __builtin_memcpy((void *)(job.out + i * job.size), (const void *)source_of(job, i),
                         job.size);
    }
}
FERRY_DETAIL_CPU_KERNEL(reorder_on_cores, reordering);

void ferry_detail_add_reordering(ferry_detail_builder *builder, ferry_detail_radix_job sort,
                                 const ferry_detail_order_call *call) {
    reordering job = {.out = (uintptr_t)call->out.pointer,
                      .in = (uintptr_t)call->in.pointer,
                      .indices = (uintptr_t)sort.values_out,
                      .count = sort.count,
                      .n = sort.n,
                      .size = call->in.elem_size,
                      .index_size = ferry_detail_order_index_size(sort.n)};
    if (job.out == job.in) {
        job.in = (uintptr_t)ferry_scratch_copy(builder, call->in.pointer, job.n, job.size);
    }
    if (!builder->on_groups) {
        FERRY_DETAIL_ADD_CPU_STEP(builder, reorder_on_cores, job, job.n,
                                  job.n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
        return;
    }
    job.piece_size = (uint32_t)ferry_detail_pack_alignment(job.out | job.in | job.size);
    job.pieces = (uint32_t)(job.size / job.piece_size);
    job.tile = job.pieces < tile_pieces ? tile_pieces / job.pieces : 1;
    FERRY_DETAIL_ADD_GPU_STEP(builder, reorder_on_groups, job,
                              ferry_detail_divide_up(job.n, job.tile), 0);
}
