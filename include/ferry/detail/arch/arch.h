/* Picks the file that holds all that depends on the architecture of this compiler pass.
 *
 * Each defines FERRY_DETAIL_ARCHITECTURE (90 for sm_90, 0x942 for gfx942, 0 for a CPU),
 * FERRY_DETAIL_ON_GPU, FERRY_DETAIL_SHARED, FERRY_DETAIL_GLOBAL (the address space of arrays), and
 * these, prefixed ferry_detail_:
 *   warp_width, barrier, barrier_count, warp_barrier, ballot, match, shuffle, dynamic_shared,
 *   fence, load_16, store_16, add_ordered, load_acquire_32 and _64, store_release_32 and _64,
 *   is_shared.
 * A GPU's also defines block, thread,  position (in the whole
 * launch), high_product, leave and load_cached. One that can reduce a warp's 32-bit integers in a
 * single step defines FERRY_DETAIL_REDUCES_WORDS as 1, and warp_sum and warp_min.
 *
 * For the algorithms, each defines:
 *   post_word, peek_word  atomic; on a GPU they order no other access
 *   peek_pair             two words aligned to 16 bytes, which are not atomic together
 *   back_off, spin        a long and a short pause between two looks at a word
 *   stage_16              starts to copy 16 aligned bytes into shared memory
 *   load_once             reads 4 or 8 bytes, which the caches are to give up first
 *   stage_once            starts to copy such bytes into shared memory, given a once_policy()
 *   await_staged          waits for the copies that this item has started
 *   warm                  a hint from one item to bring memory to the cache that groups share
 */
#ifndef FERRY_DETAIL_ARCH_ARCH_H
#define FERRY_DETAIL_ARCH_ARCH_H

#if !defined(__clang__) || !defined(_OPENMP)
#error "Ferry's kernels need Clang 19 or later with -fopenmp. Link your target with ferry::ferry."
#endif

#include <ferry/detail/item.h>

typedef enum ferry_detail_shuffle_mode {
    ferry_detail_shuffle_index,
    ferry_detail_shuffle_up,
    ferry_detail_shuffle_down,
    ferry_detail_shuffle_xor
} ferry_detail_shuffle_mode;

FERRY_DETAIL_INLINE uint32_t ferry_detail_lanes_of(struct ferry_item it, uint32_t width) {
    return ferry_detail_min_u32(width, it.detail.group_size - (it.detail.rank & ~(width - 1)));
}

/* The lane that a shuffle reads: the item's own, if it names one that the warp does not have. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_source_lane(struct ferry_item it, uint32_t width,
                                                      ferry_detail_shuffle_mode mode,
                                                      uint32_t operand) {
    uint32_t lane = it.detail.rank & (width - 1);
    uint32_t source = operand;
    if (mode == ferry_detail_shuffle_up) {
        source = lane - operand;
    } else if (mode == ferry_detail_shuffle_down) {
        source = lane + operand;
    } else if (mode == ferry_detail_shuffle_xor) {
        source = lane ^ operand;
    }
    return operand < width && source < ferry_detail_lanes_of(it, width) ? source : lane;
}

#if defined(__NVPTX__)
#include <ferry/detail/arch/nvptx/intrinsics.h>
#elif defined(__AMDGCN__)
#include <ferry/detail/arch/amdgcn/intrinsics.h>
#else
#include <ferry/detail/arch/cpu/intrinsics.h>
#endif
#ifndef __NVPTX__
#include <ferry/detail/arch/plain_loads.h>
#endif

#endif
