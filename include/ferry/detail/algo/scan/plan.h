/* What all scans share, whatever their types.
 *
 * One engine serves plain scans, scans by key, and scans and reductions by segments. It sees its
 * input as runs, each of which starts at a head. A plain scan has one run. */
#ifndef FERRY_DETAIL_ALGO_SCAN_PLAN_H
#define FERRY_DETAIL_ALGO_SCAN_PLAN_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/cpu_tile_order.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/algo/common/tile_status.h>
#include <ferry/detail/algo/scan/arguments.h>
#include <ferry/detail/arch/tuning/scan.h>

/* Types of the instance that is being defined. */
#define FERRY_DETAIL_CARRY FERRY_DETAIL_MY(carry)
#define FERRY_DETAIL_SPACE FERRY_DETAIL_MY(space)
#define FERRY_DETAIL_HEADS FERRY_DETAIL_MY(heads)

/* A CPU runs the GPU path only under test, so there it is compiled in haste. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_SCAN_GROUP_BODY FERRY_DETAIL_INLINE
#else
#define FERRY_DETAIL_SCAN_GROUP_BODY static __attribute__((noinline, minsize))
#endif

/* Element `index` of the array at `address`. */
#define FERRY_DETAIL_AT(type, address, index) (((FERRY_DETAIL_GLOBAL type *)(address))[index])

/* Defines the instance's function `suffix`, and its `_ex` form, whose body must follow. The lists
 * of parameters and arguments are in parentheses, and leave out the queue and the options. */
#define FERRY_DETAIL_SCAN_FUNCTION(suffix, parameters, arguments)                                  \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(suffix##_ex)(                           \
        ferry_queue * queue, FERRY_DETAIL_SCAN_LIST parameters,                                    \
        FERRY_DETAIL_NAMED(_options) options);                                                     \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(suffix)(                                \
        ferry_queue * queue, FERRY_DETAIL_SCAN_LIST parameters) {                                  \
        FERRY_DETAIL_NAMED(_options) defaults = {0};                                               \
        return FERRY_DETAIL_NAMED(suffix##_ex)(queue, FERRY_DETAIL_SCAN_LIST arguments, defaults); \
    }                                                                                              \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(suffix##_ex)(                           \
        ferry_queue * queue, FERRY_DETAIL_SCAN_LIST parameters,                                    \
        FERRY_DETAIL_NAMED(_options) options)
#define FERRY_DETAIL_SCAN_LIST(...) __VA_ARGS__
#define FERRY_DETAIL_SCAN_NAME(suffix) FERRY_DETAIL_STRING(FERRY_DETAIL_NAMED(suffix))

/* `count` of all `n` elements, from `first` on. */
typedef struct ferry_detail_scan_tile {
    size_t first, n;
    uint32_t count;
} ferry_detail_scan_tile;

/* The items that share a loop: a warp, a group, or one thread of a CPU. */
typedef struct ferry_detail_scan_team {
    uint32_t rank, size;
} ferry_detail_scan_team;

/* Beyond the input a tile is empty. */
FERRY_DETAIL_INLINE ferry_detail_scan_tile ferry_detail_scan_tile_at(size_t index, size_t size,
                                                                     size_t n) {
    size_t first = ferry_detail_min_size(index * size, n);
    ferry_detail_scan_tile tile = {first, n, (uint32_t)ferry_detail_min_size(size, n - first)};
    return tile;
}

FERRY_DETAIL_INLINE bool ferry_detail_is_last_tile(ferry_detail_scan_tile tile) {
    return tile.first + tile.count == tile.n;
}

/* Sets bits from `at` on, within one word, in a tile's map of heads. */
FERRY_DETAIL_INLINE void ferry_detail_mark_heads(uint32_t *heads, uint32_t at, uint32_t bits) {
#if FERRY_DETAIL_ON_GPU
    if (bits != 0) {
        ferry_atomic_or(&heads[at / 32], bits << at % 32);
    }
#else
    heads[at / 32] |= bits << at % 32;
#endif
}

/* `count` bits of that map, which are 1 to 64. It has two spare words at its end. */
FERRY_DETAIL_INLINE uint64_t ferry_detail_share_heads(const uint32_t *heads, uint32_t at,
                                                      uint32_t count) {
    const uint32_t *words = heads + at / 32;
    uint32_t low = (uint32_t)(((uint64_t)words[1] << 32 | words[0]) >> at % 32);
    uint32_t high = count > 32 ? (uint32_t)(((uint64_t)words[2] << 32 | words[1]) >> at % 32) : 0;
    return ((uint64_t)high << 32 | low) & UINT64_MAX >> (64 - count);
}

#endif
