/* Tile shapes of the radix sort. Each instance reads them; bench/sweeps/sort.c tries others. */
#ifndef FERRY_DETAIL_TUNING_RADIX_H
#define FERRY_DETAIL_TUNING_RADIX_H

/* For keys and values of these sizes: the items of a group, which are at least 256; the most keys
 * that each holds, a multiple of 4; and the groups that share a compute unit. Those for 4-byte
 * keys, alone or with 4-byte values, and for 8-byte keys alone were measured on an H200. The others
 * are smaller, to compile sooner. */
#define FERRY_DETAIL_RADIX_THREADS(key, value) 256
#define FERRY_DETAIL_RADIX_ROWS(key, value)                                                        \
    ((value) == 0 ? FERRY_DETAIL_RADIX_KEY_ROWS(key) : FERRY_DETAIL_RADIX_PAIR_ROWS(key, value))
#define FERRY_DETAIL_RADIX_KEY_ROWS(key) ((key) == 4 ? 48 : (key) == 1 ? 32 : 24)
#define FERRY_DETAIL_RADIX_PAIR_ROWS(key, value)                                                   \
    ((key) == 4 && (value) == 4 ? 64 : (key) >= 4 ? 24 : 16)
#define FERRY_DETAIL_RADIX_GROUPS(key, value) ((key) >= 4 && (value) != 0 ? 2 : 3)

/* How many earlier tiles a group asks at once for their counts. */
#define FERRY_DETAIL_RADIX_WINDOW 8

/* The keys of one launch, whose counts must fit 30 bits. */
#define FERRY_DETAIL_RADIX_STRETCH ((1U << 30) - 1)

/* The most keys for each item of a group that sorts alone, and the fewest in a tile. */
#define FERRY_DETAIL_RADIX_SHORT_ROWS 8

#define FERRY_DETAIL_RADIX_CENSUS_LOADS 16
#define FERRY_DETAIL_RADIX_CENSUS_GROUPS_PER_UNIT 4

/* On a CPU: the fewest keys for a thread, and how many of one digit it gathers before writing. */
#define FERRY_DETAIL_RADIX_PART_KEYS 16384
#define FERRY_DETAIL_RADIX_GATHERED_KEYS 32

#endif
