/* Arrays with a twin on the host, which tests keep up to date with the plainest of loops. */
#ifndef TEST_MEMORY_COPIES_BOXES_H
#define TEST_MEMORY_COPIES_BOXES_H

#include "support/test.h"

typedef struct mirrored {
    ferry_queue *owner;
    char *actual, *expected;
    size_t bytes;
} mirrored;

/* Of random bytes, in memory of the owner's device if `kind` says so. */
static inline mirrored mirrored_array(ferry_queue *owner, memory_kind kind, size_t bytes) {
    char *expected = random_bytes(bytes);
    return (mirrored){owner, place(owner, kind, expected, bytes), expected, bytes};
}

#define expect_mirrored(queue, array)                                                              \
    expect_contents(queue, (array).actual, (array).expected, (array).bytes)

/* The same place, in the array's twin. */
static inline ferry_pitched in_mirror(ferry_pitched at, mirrored array) {
    at.data = array.expected + ((char *)at.data - array.actual);
    return at;
}

static inline char *row_of(ferry_pitched array, size_t y, size_t z, size_t elem_size) {
    return (char *)array.data + (array.origin[0] + (array.origin[1] + y) * array.row_pitch +
                                 (array.origin[2] + z) * array.plane_pitch) *
                                    elem_size;
}

static inline void copy_in_mirrors(ferry_box_transfer copy, mirrored dst, mirrored src) {
    for (size_t z = 0; z < copy.extent.size[2]; z++) {
        for (size_t y = 0; y < copy.extent.size[1]; y++) {
            memmove(row_of(in_mirror(copy.dst, dst), y, z, copy.elem_size),
                    row_of(in_mirror(copy.src, src), y, z, copy.elem_size),
                    copy.extent.size[0] * copy.elem_size);
        }
    }
}

static inline ferry_status copy_one(ferry_queue *queue, ferry_box_transfer copy) {
    return ferry_copy_box(queue, copy.dst, copy.src, copy.extent, copy.elem_size);
}

static inline size_t random_below(size_t limit) {
    return random_bits() % limit;
}

/* Often 0, so that dimensions merge. */
static inline size_t random_margin(void) {
    return random_below(2) * random_below(3);
}

/* Every other size is a power of two, which allows wide accesses. */
static inline size_t random_elem_size(void) {
    return random_below(2) ? (size_t)1 << random_below(5) : 1 + random_below(24);
}

enum { ROOM_FOR_A_BOX = 16 << 10 };

static inline ferry_extent random_extent(void) {
    size_t nx = 1 + random_below(8);
    size_t ny = 1 + random_below(3);
    return ferry_extent_3d(nx, ny, 1 + random_below(3));
}

/* A place for a random extent within ROOM_FOR_A_BOX bytes, at an odd address half the time. */
static inline ferry_pitched random_place(char *room, ferry_extent extent) {
    ferry_pitched array = {.data = room + 32 + random_below(2) * random_below(32)};
    for (size_t dim = 0; dim < 3; dim++) {
        array.origin[dim] = random_margin();
    }
    array.row_pitch = array.origin[0] + extent.size[0] + random_margin();
    array.plane_pitch = array.row_pitch * (array.origin[1] + extent.size[1] + random_margin());
    return array;
}

static inline ferry_box_transfer random_copy(char *dst_room, char *src_room) {
    ferry_box_transfer copy = {.extent = random_extent()};
    copy.elem_size = random_elem_size();
    copy.dst = random_place(dst_room, copy.extent);
    copy.src = random_place(src_room, copy.extent);
    return copy;
}

#endif
