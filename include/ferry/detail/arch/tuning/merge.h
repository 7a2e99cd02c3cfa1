/* Tile shapes of merges, merge sorts and segmented sorts. bench/sweeps/merge.c measures them. */
#ifndef FERRY_DETAIL_ARCH_TUNING_MERGE_H
#define FERRY_DETAIL_ARCH_TUNING_MERGE_H

/* A power of two, and at least 64. A merge sort of 4-byte keys alone `is_large`: its tiles save a
 * pass for less than that costs. */
#define FERRY_DETAIL_MERGE_THREADS(key_size, is_large)                                             \
    ((is_large) ? 512 : (key_size) <= 128 ? 256 : 64)

/* The elements of one item, at most 31. An odd number keeps items in different banks. */
#define FERRY_DETAIL_MERGE_SHARE(size, has_values, is_large)                                       \
    ((size) <= 4    ? ((has_values) || (is_large) ? 17 : 19)                                       \
     : (size) <= 8  ? 11                                                                           \
     : (size) <= 16 ? 7                                                                            \
     : (size) <= 32 ? 3                                                                            \
                    : 1)

/* How far ahead of its own piece a group warms the cache. */
#define FERRY_DETAIL_MERGE_AHEAD_KIB FERRY_DETAIL_TUNED(FERRY_DETAIL_ARCHITECTURE, 4096, 0)

/* A segmented sort leaves this fraction of a tile free, so that short segments are never cut. */
#define FERRY_DETAIL_MERGE_SLACK_DIVISOR 16

/* Most of its passes usually have nothing to do, least of all the late ones. So they get few
 * groups, which loop. */
#define FERRY_DETAIL_MERGE_SPARSE_GROUPS_PER_UNIT(pass) ((pass) < 2 ? 32U : 8U)

/* From so many keys for each compute unit or thread on, it is ready for a huge segment. */
#define FERRY_DETAIL_MERGE_HUGE_KEYS_PER_UNIT ((size_t)16384)

/* On a CPU: the elements of a tile, and of the runs that are sorted by insertion. */
#define FERRY_DETAIL_MERGE_CPU_TILE 16384
#define FERRY_DETAIL_MERGE_CPU_RUN 8

#endif
