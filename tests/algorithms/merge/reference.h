/* Arrays of pairs of any type, and a serial stable sort of them. */
#ifndef TEST_MERGE_REFERENCE_H
#define TEST_MERGE_REFERENCE_H

#include "support/test.h"

/* On the host. `value_size` is 0 for keys alone. */
typedef struct table {
    char *keys, *values;
    size_t n, key_size, value_size;
} table;

typedef bool (*key_order)(const void *a, const void *b);

table random_table(size_t n, size_t key_size, size_t value_size);
table copy_of(table from);

/* Sorts rows [begin, end) in place. */
void sort_rows(table rows, size_t begin, size_t end, key_order less);

/* A copy in which each segment is sorted. The offsets must not decrease. */
table with_sorted_segments(table from, const size_t *offsets, size_t segments, key_order less);

/* A copy on the device, between guard cells. It is one element off any wider alignment. */
table guarded(ferry_queue *queue, table from);

/* A table from guarded() must hold `expected`, and its guard cells must be untouched. */
void expect_table(ferry_queue *queue, table actual, table expected);

/* Its guard cells must be untouched, and each of its keys must be one of `input`'s. */
void expect_only_keys_of(ferry_queue *queue, table actual, table input);

/* Segments of up to `longest` elements from `begin` on, the last of which ends at `end`. */
size_t *random_offsets(size_t *segments, size_t begin, size_t end, size_t longest);

#endif
