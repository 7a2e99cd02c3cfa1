/* The launches on which every operation of a group is compared with a serial reference.
 *
 * Arrays have a slot for each item: a group's slots follow each other, in the order of the ranks.
 */
#ifndef TEST_GROUPS_SHAPES_H
#define TEST_GROUPS_SHAPES_H

#include "support/audit.h"
#include "support/test.h"

/* Slots [first, first + count). */
typedef struct span {
    size_t first, count;
} span;

typedef struct shape {
    ferry_range range;
    size_t width; /* of a warp */
    size_t slots;
    const span *group_of, *warp_of; /* for each slot */
    size_t groups;
    const size_t *firsts; /* on the device: the first slot of each group */
} shape;

static inline size_t group_index(ferry_item it) {
    return ferry_group_id(it, 0) +
           ferry_group_count(it, 0) *
               (ferry_group_id(it, 1) + ferry_group_count(it, 1) * ferry_group_id(it, 2));
}

static inline size_t slot_of(ferry_item it, const size_t *firsts) {
    return firsts[group_index(it)] + ferry_local_rank(it);
}

static inline size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t items_of_group(ferry_range range, size_t group) {
    size_t items = 1;
    for (unsigned dim = 0; dim < range.dims; dim++) {
        size_t groups = (range.global[dim] + range.local[dim] - 1) / range.local[dim];
        items *= lesser(range.local[dim], range.global[dim] - group % groups * range.local[dim]);
        group /= groups;
    }
    return items;
}

static inline shape shape_of(ferry_queue *queue, ferry_range range, size_t width) {
    shape made = {.range = range, .width = width, .slots = item_count(audited(range))};
    span *group_of = host_zeros(made.slots * sizeof(span));
    span *warp_of = host_zeros(made.slots * sizeof(span));
    size_t *firsts = host_zeros(made.slots * sizeof *firsts);
    for (size_t first = 0; first < made.slots; made.groups++) {
        size_t count = items_of_group(range, made.groups);
        for (size_t rank = 0; rank < count; rank++) {
            size_t before = rank / width * width;
            group_of[first + rank] = (span){first, count};
            warp_of[first + rank] = (span){first + before, lesser(width, count - before)};
        }
        firsts[made.groups] = first;
        first += count;
    }
    made.group_of = group_of;
    made.warp_of = warp_of;
    made.firsts = upload(queue, firsts, made.groups * sizeof *firsts);
    return made;
}

static inline ferry_range groups_of(size_t size, size_t groups) {
    return ferry_range_groups(ferry_range_1d(groups), ferry_range_1d(size));
}

static inline void restore_warp_width(void *device) {
    expect_ok(ferry_device_set_warp_width(device, 32));
}

/* Calls `check` for each shape, at each warp width that the device has. */
static inline void for_each_shape(ferry_device *device, ferry_queue *queue,
                                  void (*check)(ferry_queue *queue, shape at)) {
    /* The last two have an edge in every dimension, and the very last is split in every one. */
    static const ferry_range ranges[] = {
        {.dims = 1, .global = {3}, .local = {1}},
        {.dims = 1, .global = {2 * 31 + 2}, .local = {31}},
        {.dims = 1, .global = {64}, .local = {32}},
        {.dims = 1, .global = {2 * 33 + 32}, .local = {33}},
        {.dims = 1, .global = {2 * 256 + 65}, .local = {256}},
        {.dims = 1, .global = {1024 + 999}, .local = {1024}},
        {.dims = 1, .global = {544 + 257}, .local = {544}},
        {.dims = 2, .global = {16, 8 + 5}, .local = {16, 8}},
        {.dims = 3, .global = {4, 4, 6 + 4}, .local = {4, 4, 6}},
        {.dims = 3, .global = {13, 8, 5}, .local = {8, 5, 3}, .offset = {7, 0, (size_t)1 << 40}},
        {.dims = 3, .global = {12, 10, 5}, .local = {5, 4, 2}}};
    ferry_device_properties properties = properties_of(device);
    bool fixed = properties.kind == FERRY_DEVICE_GPU;
    if (!fixed) {
        after_test(restore_warp_width, device);
    }
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (i + 1 == COUNT_OF(ranges)) {
            lower_group_limit(device, 2);
        }
        for (size_t width = 32; width <= 64; width *= 2) {
            if (!fixed || width == properties.warp_width) {
                shape at = shape_of(queue, ranges[i], width);
                test_case("range %zu, with groups of %zu and warps of %zu", i, at.group_of[0].count,
                          width);
                expect_ok(ferry_device_set_warp_width(device, width));
                check(queue, at);
            }
        }
    }
}

#endif
