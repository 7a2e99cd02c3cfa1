/* Tile shapes of the radix sort. Each instance reads them; bench/sweeps/sort.c tries others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SORT_H
#define FERRY_DETAIL_ARCH_TUNING_SORT_H

/* For keys and values of these sizes: the items of a group, which are at least 256; the most keys
 * that each holds, a multiple of 4; and the groups that share a compute unit.
 *
 * Memory is slow to take a 32-byte sector that two tiles write a part of, and a tile has such a
 * sector for each digit and array. So tiles are large, but never so large that registers spill.
 * Those for keys of 4 and 8 bytes, alone or with 4-byte values, were measured on an H100. Those for
 * narrower keys are smaller, to compile sooner. */
#define FERRY_DETAIL_RADIX_THREADS(key, value) ((key) >= 4 && (value) != 0 ? 512 : 256)
#define FERRY_DETAIL_RADIX_ROWS(key, value)                                                        \
    ((value) == 0 ? FERRY_DETAIL_RADIX_KEY_ROWS(key) : FERRY_DETAIL_RADIX_PAIR_ROWS(key, value))
#define FERRY_DETAIL_RADIX_KEY_ROWS(key) ((key) == 4 ? 64 : (key) == 8 ? 44 : (key) == 1 ? 32 : 24)
#define FERRY_DETAIL_RADIX_PAIR_ROWS(key, value)                                                   \
    ((key) == 4 && (value) == 4 ? 56 : (key) >= 4 ? 32 : 16)
#define FERRY_DETAIL_RADIX_GROUPS(key, value) ((key) < 4 ? 3 : (value) == 0 ? 2 : 1)

/* The most keys for each of 256 items, where those shapes do not fit shared memory. */
#define FERRY_DETAIL_RADIX_SMALL_ROWS 12

/* How far ahead of its own keys a group warms the cache. Much further, and they are gone again. */
#define FERRY_DETAIL_RADIX_LEAD_BYTES(architecture, value)                                         \
    FERRY_DETAIL_TUNED(architecture, (value) == 0 ? 4 << 20 : 1 << 20, 0)

/* With 0, every row is ranked the slow way, which does not depend on the order of atomic adds. */
#define FERRY_DETAIL_RADIX_TRIES_LANE_ORDER 1

/* How many earlier tiles a group asks at once for their counts. */
#define FERRY_DETAIL_RADIX_LOOK_BACK 8

/* The keys of one launch, whose counts must fit 30 bits. */
#define FERRY_DETAIL_RADIX_STRETCH ((1U << 30) - 1)

/* The most keys for each of the 256 items of a group that sorts alone; tiles start at that size. */
#define FERRY_DETAIL_RADIX_SHORT_ROWS 8

#define FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_LOADS 16
#define FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_GROUPS_PER_UNIT 4

/* The finish of runs: the most keys of a window, which hold a run of 2^28 random keys after two
 * passes; its items, and the groups that share a compute unit; its buckets, and the most keys in
 * one, which is a power of 2; and the most windows of a group. */
#define FERRY_DETAIL_RADIX_WINDOW_KEYS(key) ((key) == 4 ? 4608 : 5120)
#define FERRY_DETAIL_RADIX_WINDOW_THREADS 512
#define FERRY_DETAIL_RADIX_WINDOW_GROUPS 2
#define FERRY_DETAIL_RADIX_BUCKET_BITS 13
#define FERRY_DETAIL_RADIX_BUCKET_KEYS 64
#define FERRY_DETAIL_RADIX_SPAN_WINDOWS 6

/* The ranges that it leaves: the most keys for each of 256 items, and the groups on a unit. */
#define FERRY_DETAIL_RADIX_RANGE_ROWS 20
#define FERRY_DETAIL_RADIX_RANGE_GROUPS(key, value) ((key) + (value) == 4 ? 3 : 2)

/* On a CPU: the fewest keys for a thread, and how many of one digit it gathers before writing. */
#define FERRY_DETAIL_RADIX_PART_KEYS 16384
#define FERRY_DETAIL_RADIX_GATHERED_KEYS 32

/* On a CPU: the keys whose digits are found at once, and the tables that they are counted in. */
#define FERRY_DETAIL_RADIX_BLOCK_KEYS 256
#define FERRY_DETAIL_RADIX_COUNTER_COPIES 4

/* On a CPU: the fewest keys that are split into buckets, the bytes of a bucket that fit a core's
 * cache twice, and the most keys that are sorted by insertion. */
#define FERRY_DETAIL_RADIX_LEVELS_FROM_KEYS 131072
#define FERRY_DETAIL_RADIX_CACHED_BYTES (640 << 10)
#define FERRY_DETAIL_RADIX_INSERTED_KEYS 40

#endif
