/* Checks, inside a kernel, what an item's queries say against the range that was launched. */
#ifndef TEST_SUPPORT_AUDIT_H
#define TEST_SUPPORT_AUDIT_H

#include <ferry/kernel.h>

/* One dimension of a range, with the group size settled. */
typedef struct audited_axis {
    size_t global, local, offset;
} audited_axis;

typedef struct audited_range {
    audited_axis x, y, z;
} audited_range;

static inline audited_axis audited_axis_of(ferry_range range, unsigned dim) {
    return dim < range.dims ? (audited_axis){range.global[dim], range.local[dim], range.offset[dim]}
                            : (audited_axis){1, 1, 0};
}

/* `range` must give its group sizes. */
static inline audited_range audited(ferry_range range) {
    return (audited_range){audited_axis_of(range, 0), audited_axis_of(range, 1),
                           audited_axis_of(range, 2)};
}

static inline size_t item_count(audited_range range) {
    return range.x.global * range.y.global * range.z.global;
}

static inline bool axis_is_right(ferry_item it, unsigned dim, audited_axis axis) {
    size_t position = ferry_global_id(it, dim) - axis.offset;
    size_t group = position / axis.local;
    size_t from_group_on = axis.global - group * axis.local;
    return position < axis.global && ferry_group_id(it, dim) == group &&
           ferry_local_id(it, dim) == position % axis.local &&
           ferry_global_size(it, dim) == axis.global &&
           ferry_local_size(it, dim) == (from_group_on < axis.local ? from_group_on : axis.local) &&
           ferry_group_count(it, dim) == (axis.global + axis.local - 1) / axis.local;
}

/* The item's place in the range, counted along dimension 0 first. If any query is wrong, it is
 * item_count(), which no item has. */
static inline size_t audit_item(ferry_item it, audited_range range) {
    if (!axis_is_right(it, 0, range.x) || !axis_is_right(it, 1, range.y) ||
        !axis_is_right(it, 2, range.z)) {
        return item_count(range);
    }
    size_t x = ferry_global_id(it, 0) - range.x.offset;
    size_t y = ferry_global_id(it, 1) - range.y.offset;
    size_t z = ferry_global_id(it, 2) - range.z.offset;
    return x + range.x.global * (y + range.y.global * z);
}

#endif
