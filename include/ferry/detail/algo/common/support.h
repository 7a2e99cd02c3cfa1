/* What the bodies of all templates share. */
#ifndef FERRY_DETAIL_ALGO_COMMON_SUPPORT_H
#define FERRY_DETAIL_ALGO_COMMON_SUPPORT_H

#include <ferry/detail/algo/common/box.h>
#include <ferry/detail/arch/cpu/tuning.h>
#include <ferry/detail/arch/tuning/choice.h>
#include <ferry/detail/arch/tuning/streaming.h>
#include <ferry/detail/floats.h>
#include <ferry/scalar.h>
#include <ferry/warp.h>

/* A private and a public name of the instance that is being defined. */
#define FERRY_DETAIL_MY(part) FERRY_DETAIL_OF(FERRY_NAME, part)
#define FERRY_DETAIL_NAMED(suffix) FERRY_DETAIL_JOIN(FERRY_NAME, suffix)

/* Its types. */
#define FERRY_DETAIL_VALUE FERRY_DETAIL_MY(value)
#define FERRY_DETAIL_INPUT FERRY_DETAIL_MY(input)
#define FERRY_DETAIL_SOURCE FERRY_DETAIL_MY(source)
#define FERRY_DETAIL_JOB FERRY_DETAIL_MY(job)

#define FERRY_DETAIL_ZERO(variable) __builtin_memset(&(variable), 0, sizeof(variable))

/* Unlike a plain pragma, it does not warn where the optimiser declines. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_UNROLL _Pragma("unroll")
#define FERRY_DETAIL_KEEP_ROLLED _Pragma("nounroll")
#else
#define FERRY_DETAIL_UNROLL
#define FERRY_DETAIL_KEEP_ROLLED
#endif

/* How many elements of `size` bytes one load of 16 bytes brings, or 1 if they do not tile it. */
#define FERRY_DETAIL_PER_PACK(size) (16 % (size) == 0 ? 16 / (size) : 1)

/* Large elements get fewer loads in flight, or they would not fit in registers. */
#define FERRY_DETAIL_LOADS_FOR(size, loads) ((size) <= 16 ? (loads) : (size) <= 64 ? 2 : 1)

FERRY_DETAIL_INLINE bool ferry_detail_is_aligned(const void *pointer, size_t alignment) {
    return (uintptr_t)pointer % alignment == 0;
}

/* The alignment that a pack of `bytes` bytes needs to move in the fewest instructions. */
FERRY_DETAIL_INLINE size_t ferry_detail_pack_alignment(size_t bytes) {
    return ferry_detail_min_size(bytes & -bytes, 16);
}

#define FERRY_DETAIL_MOVE_PIECE(type)                                                              \
    do {                                                                                           \
        typedef type __attribute__((may_alias)) piece_type;                                        \
        piece_type piece;                                                                          \
        if (to_memory) {                                                                           \
            __builtin_memcpy(&piece, (const char *)from + at, sizeof piece);                       \
            *(FERRY_DETAIL_GLOBAL piece_type *)(void *)((char *)to + at) = piece;                  \
        } else {                                                                                   \
            piece =                                                                                \
                *(const FERRY_DETAIL_GLOBAL piece_type *)(const void *)((const char *)from + at);  \
            __builtin_memcpy((char *)to + at, &piece, sizeof piece);                               \
        }                                                                                          \
    } while (0)

/* Moves a pack between registers and memory that has ferry_detail_pack_alignment(). */
FERRY_DETAIL_INLINE void ferry_detail_move_pack(void *to, const void *from, size_t bytes,
                                                bool to_memory) {

    size_t step = ferry_detail_pack_alignment(bytes);
    FERRY_DETAIL_UNROLL
    for (size_t at = 0; at < bytes; at += step) {
        if (step == 16 && to_memory) {
            ferry_detail_store_16((char *)to + at, (const char *)from + at);
        } else if (step == 16) {
            ferry_detail_load_16((char *)to + at, (const char *)from + at);
        } else if (step == 8) {
            FERRY_DETAIL_MOVE_PIECE(uint64_t);
        } else if (step == 4) {
            FERRY_DETAIL_MOVE_PIECE(uint32_t);
        } else if (step == 2) {
            FERRY_DETAIL_MOVE_PIECE(uint16_t);
        } else {
            FERRY_DETAIL_MOVE_PIECE(uint8_t);
        }
    }
}

/* Asks a CPU for what follows a block that it is about to read. */
FERRY_DETAIL_INLINE void ferry_detail_prefetch(const void *block, size_t bytes) {
    enum { cache_line = 64, into_second_level = 2 };
    for (size_t at = 0; !FERRY_DETAIL_ON_GPU && at < bytes; at += cache_line) {
        __builtin_prefetch((const void *)((uintptr_t)block + FERRY_DETAIL_PREFETCH_BYTES + at), 0,
                           into_second_level);
    }
}

/* Tells the optimiser the size of a group, which turns most tests in warp operations to
 * constants. */
FERRY_DETAIL_INLINE ferry_item ferry_detail_with_group_size(ferry_item it, uint32_t size) {
    it.detail.group_size = size;
    __builtin_assume(it.detail.rank < size);
    return it;
}

/* Counts `done` of `all` parts as finished. The caller that completes them sees what the others
 * wrote, and leaves the ticket ready for the next launch. */
FERRY_DETAIL_INLINE bool ferry_detail_finished_last(uintptr_t ticket, uint32_t done, uint32_t all) {
    if (ferry_detail_add_ordered((uint32_t *)ticket, done) + done != all) {
        return false;
    }
    *(uint32_t *)ticket = 0;
    return true;
}

/* The number of elements of a call that may have been given a count on the device. */
FERRY_DETAIL_INLINE size_t ferry_detail_counted(size_t n, const size_t *count) {
    return count != NULL ? ferry_detail_min_size(n, *count) : n;
}

FERRY_DETAIL_GENERATED void ferry_detail_builder_check_count(ferry_detail_builder *builder,
                                                             const size_t *count) {
    ferry_detail_array array = {"options.count", count, sizeof *count, __alignof__(*count)};
    ferry_detail_builder_check(builder, array, count != NULL);
}

#endif
