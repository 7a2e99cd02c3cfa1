#include "launch/geometry.h"

#include "base/status.h"
#include "device/device.h"

#include <ferry/detail/item.h>

/* Keeps a piece's own arithmetic in 32 bits. */
static const size_t max_extent = (size_t)1 << 31;

static size_t volume(const size_t sizes[3]) {
    return sizes[0] * sizes[1] * sizes[2];
}

/* Chooses the sizes that are 0: powers of two that waste few threads, wide along dimension 0 for
 * whole cache lines, and a little deep so that neighbours share them. */
static void choose_sizes(size_t sizes[3], const size_t global[3], size_t most) {
    static const size_t first_limits[] = {128, 2, 2};
    bool is_free[3];
    for (size_t dim = 0; dim < 3; dim++) {
        is_free[dim] = sizes[dim] == 0;
        sizes[dim] += is_free[dim];
    }
    for (int round = 0; round < 2; round++) {
        for (size_t dim = 0; dim < 3; dim++) {
            size_t limit =
                round == 0 ? ferry_detail_min_size(first_limits[dim], global[dim]) : global[dim];
            while (is_free[dim] && sizes[dim] < limit && 2 * volume(sizes) <= most) {
                sizes[dim] *= 2;
            }
        }
    }
}

static ferry_status check_form(const char *call, const ferry_range *range) {
    if (range->dims < 1 || range->dims > 3) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "range.dims is %u; use 1 to 3, and give ferry_range_groups() valid ranges, "
            "no empty group and no sizes that overflow",
            range->dims);
    }
    for (size_t i = 0; i < sizeof range->reserved / sizeof *range->reserved; i++) {
        if (range->reserved[i] != 0) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call, "range.reserved[%zu] is %zu; set it to 0",
                              i, range->reserved[i]);
        }
    }
    return FERRY_OK;
}

static ferry_status count_items(ferry_shape *shape, const char *call) {
    const size_t *global = shape->global;
    if (global[0] == 0 || global[1] == 0 || global[2] == 0) {
        return FERRY_OK;
    }
    shape->items = 1;
    for (size_t dim = 0; dim < 3; dim++) {
        if (__builtin_mul_overflow(shape->items, global[dim], &shape->items) ||
            shape->items > PTRDIFF_MAX) {
            return ferry_fail(
                FERRY_ERR_ARGUMENT, call,
                "range.global is %zu x %zu x %zu, which overflows; check for a negative size",
                global[0], global[1], global[2]);
        }
        if (global[dim] - 1 > SIZE_MAX - shape->offset[dim]) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "range.offset[%zu] is %zu, so the ids overflow; use a smaller one",
                              dim, shape->offset[dim]);
        }
    }
    return FERRY_OK;
}

ferry_status ferry_read_range(ferry_shape *shape, const char *call, const ferry_device *device,
                              const ferry_range *range, size_t preferred) {
    *shape = (ferry_shape){.global = {1, 1, 1}, .local = {1, 1, 1}};
    ferry_status status = check_form(call, range);
    if (status != FERRY_OK) {
        return status;
    }
    size_t given = 1;
    for (size_t dim = 0; dim < range->dims; dim++) {
        shape->global[dim] = range->global[dim];
        shape->local[dim] = range->local[dim];
        shape->offset[dim] = range->offset[dim];
        given *= range->local[dim] != 0
                     ? ferry_detail_min_size(range->local[dim], device->max_group_size + 1)
                     : 1;
    }
    if (given > device->max_group_size) {
        return ferry_fail(FERRY_ERR_LIMIT, call,
                          "range.local is %zu x %zu x %zu; use a group of at most %zu items on %s",
                          shape->local[0], shape->local[1], shape->local[2], device->max_group_size,
                          device->name);
    }
    choose_sizes(shape->local, shape->global,
                 ferry_detail_min_size(preferred, device->max_group_size));
    shape->group_size = volume(shape->local);
    return count_items(shape, call);
}

/* Independent items need not run in blocks of the group's shape, but a fitting one is the user's
 * tuning. */
static void choose_tile(size_t tile[3], const ferry_shape *shape, const ferry_device *device,
                        bool cooperative) {
    bool fits =
        shape->group_size >= device->warp_width && shape->group_size <= ferry_safe_group_size;
    for (size_t dim = 0; dim < 3; dim++) {
        tile[dim] = cooperative || fits ? shape->local[dim] : 0;
    }
    choose_sizes(tile, shape->global,
                 ferry_detail_min_size(ferry_safe_group_size, device->max_group_size));
}

static size_t tiles_along(const ferry_geometry *geometry, size_t dim) {
    size_t items = geometry->piece_groups[dim] * geometry->shape.local[dim];
    return ferry_detail_divide_up(ferry_detail_min_size(items, geometry->shape.global[dim]),
                                  geometry->tile[dim]);
}

/* Most ranges are one line that fits in one piece, and need none of the divisions below. */
static bool plan_one_line(ferry_geometry *geometry, const ferry_device *device) {
    const ferry_shape *shape = &geometry->shape;
    size_t groups = ferry_detail_divide_up(shape->global[0], shape->local[0]);
    bool fits = shape->items == shape->global[0] && groups <= device->max_group_count[0] &&
                groups * shape->local[0] <=
                    ferry_detail_min_size(max_extent, device->max_blocks * geometry->tile[0]);
    geometry->piece_groups[0] = fits ? groups : 1;
    return fits;
}

bool ferry_plan_pieces(ferry_geometry *geometry, const ferry_shape *shape,
                       const ferry_device *device, bool cooperative) {
    *geometry = (ferry_geometry){.shape = *shape, .piece_groups = {1, 1, 1}};
    choose_tile(geometry->tile, shape, device, cooperative);
    if (plan_one_line(geometry, device)) {
        return true;
    }
    /* A piece starts as one group, and grows along each dimension in turn while blocks are left. */
    size_t blocks = tiles_along(geometry, 0) * tiles_along(geometry, 1) * tiles_along(geometry, 2);
    if (blocks > device->max_blocks) {
        return false;
    }
    for (size_t dim = 0; dim < 3; dim++) {
        size_t others = blocks / tiles_along(geometry, dim);
        size_t most_items =
            ferry_detail_min_size(max_extent, device->max_blocks / others * geometry->tile[dim]);
        size_t all = ferry_detail_divide_up(shape->global[dim], shape->local[dim]);
        size_t groups =
            ferry_detail_min_size(ferry_detail_min_size(all, device->max_group_count[dim]),
                                  most_items / shape->local[dim]);
        geometry->piece_groups[dim] = groups > 0 ? groups : 1;
        blocks = others * tiles_along(geometry, dim);
        /* Groups must start in order, so a piece that has part of a row has no more than that. */
        if (cooperative && groups < all) {
            break;
        }
    }
    return true;
}

ferry_divider ferry_divider_for(uint64_t divisor, unsigned bits) {
    __builtin_assume(divisor > 0);
    uint32_t shift = divisor > 1 ? 64 - (uint32_t)__builtin_clzll(divisor - 1) : 0;
    uint64_t excess = (UINT64_C(1) << shift) - divisor;
    uint64_t magic = bits == 32
                         ? (excess << 32) / divisor
                         : (uint64_t)((__extension__(unsigned __int128) excess << 64) / divisor);
    return (ferry_divider){magic + 1, shift};
}

static ferry_detail_axis axis_from(const ferry_geometry *geometry, size_t dim, size_t first_group) {
    const ferry_shape *shape = &geometry->shape;
    size_t local = shape->local[dim];
    size_t tile = geometry->tile[dim];
    /* Most ranges have two such axes, which need none of the divisions below. */
    if (shape->global[dim] == 1 && local == 1 && tile == 1) {
        return (ferry_detail_axis){.global_size = 1,
                                   .group_count = 1,
                                   .first_id = shape->offset[dim],
                                   .extent = 1,
                                   .local = 1,
                                   .tile = 1,
                                   .tiles = 1,
                                   .tiles_magic = 1,
                                   .tile_reciprocal = 1U << ferry_detail_reciprocal_shift};
    }
    size_t before = first_group * local;
    size_t extent =
        ferry_detail_min_size(geometry->piece_groups[dim] * local, shape->global[dim] - before);
    size_t tiles = ferry_detail_divide_up(extent, tile);
    ferry_divider divider = ferry_divider_for(tiles, 32);
    return (ferry_detail_axis){.global_size = shape->global[dim],
                               .group_count = ferry_detail_divide_up(shape->global[dim], local),
                               .first_id = shape->offset[dim] + before,
                               .first_group = first_group,
                               .extent = (uint32_t)extent,
                               .local = (uint32_t)local,
                               .tile = (uint32_t)tile,
                               .tiles = (uint32_t)tiles,
                               .tiles_magic = (uint32_t)divider.magic,
                               .tiles_shift = divider.shift,
                               .tile_reciprocal = (uint32_t)ferry_detail_divide_up(
                                   1U << ferry_detail_reciprocal_shift, tile),
                               .ragged = extent % tile != 0};
}

static ferry_detail_grid piece_from(const ferry_geometry *geometry, const size_t first_group[3]) {
    ferry_detail_grid piece = {axis_from(geometry, 0, first_group[0]),
                               axis_from(geometry, 1, first_group[1]),
                               axis_from(geometry, 2, first_group[2])};
    piece.y.ragged |= piece.x.ragged;
    piece.z.ragged |= piece.y.ragged;
    return piece;
}

ferry_detail_grid ferry_first_piece(const ferry_geometry *geometry) {
    return piece_from(geometry, (const size_t[]){0, 0, 0});
}

bool ferry_next_piece(ferry_detail_grid *piece, const ferry_geometry *geometry) {
    size_t first_group[] = {piece->x.first_group, piece->y.first_group, piece->z.first_group};
    const size_t group_count[] = {piece->x.group_count, piece->y.group_count, piece->z.group_count};
    for (size_t dim = 0; dim < 3; dim++) {
        first_group[dim] += geometry->piece_groups[dim];
        if (first_group[dim] < group_count[dim]) {
            *piece = piece_from(geometry, first_group);
            return true;
        }
        first_group[dim] = 0;
    }
    return false;
}
