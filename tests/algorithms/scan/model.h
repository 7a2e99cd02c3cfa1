/* Any built-in scan described at run time, and its check against a serial reference. */
#ifndef TEST_SCAN_MODEL_H
#define TEST_SCAN_MODEL_H

#include "support/test.h"

#include <ferry/by_key.h>
#include <ferry/detail/arch/tuning/scan.h>
#include <ferry/scan.h>
#include <ferry/segments.h>

#define TYPE(suffix) ferry_detail_type_##suffix
#define INCLUSIVE ferry_detail_write_inclusive
#define EXCLUSIVE ferry_detail_write_exclusive
#define TOTALS ferry_detail_write_totals

/* Elements in tiles of 4-byte values: two by segments, one by key, and a plain one. */
enum {
    TILE = 2 * FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS * FERRY_DETAIL_SCAN_BY_SEGMENT_SHARE_BYTES / 4,
    KEY_TILE = FERRY_DETAIL_SCAN_BY_KEY_THREADS * FERRY_DETAIL_SCAN_BY_KEY_SHARE_BYTES / 4,
    PLAIN_TILE = FERRY_DETAIL_SCAN_THREADS * FERRY_DETAIL_SCAN_SHARE_BYTES / 4
};

typedef struct scan_case {
    ferry_detail_scan_form form;
    ferry_detail_type in, out, keys; /* keys, if any, change at the offsets */
    ferry_op op;
    size_t n;
    const size_t *offsets; /* on the host; NULL for a plain scan */
    size_t segments;
    bool has_initial, in_place;
    size_t shift; /* of each array from an aligned address, in elements */
    size_t spare; /* if not 0, the count is on the device, and the capacity is this much more */
} scan_case;

/* Runs it on random values, and compares every byte of the outputs and the cells round them. */
void check_scan(ferry_queue *queue, scan_case c);

/* Cuts all of `c` into runs of `shortest` to `longest` elements. */
scan_case in_runs(scan_case c, size_t shortest, size_t longest);

#endif
