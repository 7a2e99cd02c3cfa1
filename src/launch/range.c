#include <ferry/range.h>

ferry_range ferry_range_1d(size_t nx) {
    return (ferry_range){.dims = 1, .global = {nx, 1, 1}};
}

ferry_range ferry_range_2d(size_t nx, size_t ny) {
    return (ferry_range){.dims = 2, .global = {nx, ny, 1}};
}

ferry_range ferry_range_3d(size_t nx, size_t ny, size_t nz) {
    return (ferry_range){.dims = 3, .global = {nx, ny, nz}};
}

static bool has_valid_dims(const ferry_range *range) {
    return range->dims >= 1 && range->dims <= 3;
}

static size_t size_along(const ferry_range *range, unsigned dim) {
    return dim < range->dims ? range->global[dim] : 1;
}

ferry_range ferry_range_groups(ferry_range groups, ferry_range group_size) {
    ferry_range range = {.dims = groups.dims > group_size.dims ? groups.dims : group_size.dims};
    bool valid = has_valid_dims(&groups) && has_valid_dims(&group_size);
    for (unsigned dim = 0; valid && dim < 3; dim++) {
        range.local[dim] = size_along(&group_size, dim);
        valid =
            range.local[dim] != 0 &&
            !__builtin_mul_overflow(size_along(&groups, dim), range.local[dim], &range.global[dim]);
    }
    return valid ? range : (ferry_range){.dims = 0};
}
