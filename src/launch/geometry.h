/* Turns a user's range into the pieces that single launches cover. */
#ifndef FERRY_LAUNCH_GEOMETRY_H
#define FERRY_LAUNCH_GEOMETRY_H

#include <ferry/detail/launch.h>

/* No kernel has so many registers that a group of this size does not fit. */
enum { ferry_safe_group_size = 256 };

/* A valid range, with three dimensions and no choice left. */
typedef struct ferry_shape {
    size_t global[3], local[3], offset[3];
    size_t items, group_size;
} ferry_shape;

/* Checks `range` against the device's limits. A group that Ferry chooses has at most `preferred`
 * items. */
ferry_status ferry_read_range(ferry_shape *shape, const char *call, const ferry_device *device,
                              const ferry_range *range, size_t preferred);

typedef struct ferry_geometry {
    ferry_shape shape;
    size_t tile[3];         /* the size of a hardware block */
    size_t piece_groups[3]; /* the most that a piece has */
} ferry_geometry;

/* `shape` must have items. Returns false if even one group needs more blocks than the device
 * allows. */
bool ferry_plan_pieces(ferry_geometry *geometry, const ferry_shape *shape,
                       const ferry_device *device, bool cooperative);

ferry_detail_grid ferry_first_piece(const ferry_geometry *geometry);
/* Returns false after the last. */
bool ferry_next_piece(ferry_detail_grid *piece, const ferry_geometry *geometry);

/* For any n below 2^63, n / divisor is (the high 64 bits of n x magic, plus n) >> shift. */
typedef struct ferry_divider {
    uint64_t magic;
    uint32_t shift;
} ferry_divider;

/* `bits` is 64, or 32 for the same with the high 32 bits of a 32-bit product. */
ferry_divider ferry_divider_for(uint64_t divisor, unsigned bits);

#endif
