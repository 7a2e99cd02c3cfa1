/* Tile shapes of the radix sort. Each instance reads them; bench/sweeps/sort.c tries others. */
#ifndef FERRY_DETAIL_TUNING_RADIX_H
#define FERRY_DETAIL_TUNING_RADIX_H

/* For keys and values of these sizes: the items of a group, which are at least 256; the most keys
 * that each holds, a multiple of 4; and the groups that share a compute unit. */
#define FERRY_DETAIL_RADIX_THREADS(key, value) 256
#define FERRY_DETAIL_RADIX_ROWS(key, value)                                                        \
    ((key) + (value) <= 2    ? 32                                                                  \
     : (key) <= 2            ? 16                                                                  \
     : (key) + (value) == 4  ? 48                                                                  \
     : (key) + (value) == 8  ? 24                                                                  \
     : (key) + (value) == 12 ? 16                                                                  \
                             : 12)
#define FERRY_DETAIL_RADIX_GROUPS(key, value) 3

/* How many earlier tiles a group asks at once for their counts. */
#define FERRY_DETAIL_RADIX_WINDOW 8
#define FERRY_DETAIL_RADIX_GUESS 0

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
