/* Boxes that are empty, malformed, out of bounds or overlapping. */
#include "boxes.h"

DEVICE_TEST(empty_boxes_succeed_whatever_else_they_say) {
    const ferry_pitched nowhere = {0};
    for (size_t dim = 0; dim < 4; dim++) {
        ferry_box_transfer copy = {nowhere, nowhere, ferry_extent_3d(5, 5, 5), 4};
        *(dim < 3 ? &copy.extent.size[dim] : &copy.elem_size) = 0;
        expect_ok(copy_one(queue, copy));
        expect_ok(ferry_copy_boxes(queue, (ferry_box_transfer[]){copy, copy}, 2));
        expect_ok(ferry_fill_box(queue, nowhere, NULL, copy.extent, copy.elem_size));
    }
    expect_ok(ferry_copy_boxes(queue, NULL, 0));
    expect_ok(ferry_copy_transposed(queue, NULL, 0, NULL, 0, 0, 5, 4));
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(a_bad_box_is_refused_on_either_side_and_nothing_is_written) {
    static const struct {
        size_t row_pitch, plane_pitch, origin[3];
        ferry_status status;
        const char *word;
    } bad[] = {{2, 16, {0}, FERRY_ERR_ARGUMENT, "row_pitch is 2"},
               {0, 16, {0}, FERRY_ERR_ARGUMENT, "row_pitch is 0"},
               {4, 16, {2, 0, 0}, FERRY_ERR_ARGUMENT, "row_pitch is 4"},
               {4, 10, {0}, FERRY_ERR_ARGUMENT, "plane_pitch is 10"},
               {4, 0, {0}, FERRY_ERR_ARGUMENT, "plane_pitch is 0"},
               {4, 16, {0, 2, 0}, FERRY_ERR_ARGUMENT, "plane_pitch is 16"},
               {4, 16, {SIZE_MAX, 0, 0}, FERRY_ERR_ARGUMENT, "overflows"},
               {4, 16, {0, SIZE_MAX, 0}, FERRY_ERR_ARGUMENT, "overflows"},
               {4, 16, {0, 0, (size_t)1 << 60}, FERRY_ERR_ARGUMENT, "overflows"},
               {4, (size_t)1 << 63, {0}, FERRY_ERR_ARGUMENT, "overflows"},
               {4, 16, {0, 0, 2}, FERRY_ERR_BOUNDS, "allocation"},
               {4, 16, {0, 0, 1 << 20}, FERRY_ERR_BOUNDS, "allocation"},
               {4, 27, {0}, FERRY_ERR_BOUNDS, "allocation"}};
    const ferry_extent extent = ferry_extent_3d(3, 3, 3);
    mirrored cube = mirrored_array(queue, MEMORY_DEVICE, 64 * sizeof(int));
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, 64 * sizeof(int));
    const ferry_pitched good = ferry_pitched_packed(host.actual, extent);
    const ferry_box_transfer first = {ferry_pitched_2d(host.actual + 200, 0),
                                      ferry_pitched_2d(cube.actual, 0), ferry_extent_1d(8), 1};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        test_case("case %zu", i);
        ferry_pitched array = ferry_pitched_3d(cube.actual, bad[i].row_pitch, bad[i].plane_pitch);
        memcpy(array.origin, bad[i].origin, sizeof array.origin);
        expect_error(ferry_copy_box(queue, array, good, extent, 4), bad[i].status, "ferry_copy_box",
                     "dst", bad[i].word);
        expect_error(ferry_fill_box(queue, array, "abc", extent, 4), bad[i].status,
                     "ferry_fill_box", "dst", bad[i].word);
        const ferry_box_transfer both[] = {first, {good, array, extent, 4}};
        expect_error(ferry_copy_boxes(queue, both, 2), bad[i].status, "ferry_copy_boxes",
                     "copies[1].src", bad[i].word);
    }
    expect_mirrored(queue, cube);
    expect_mirrored(queue, host);
}

DEVICE_TEST(box_calls_refuse_null) {
    const ferry_extent one = ferry_extent_1d(1);
    const ferry_pitched array = ferry_pitched_packed(device_zeros(queue, 8), one);
    const ferry_pitched null = ferry_pitched_at(ferry_pitched_2d(NULL, 9), 1, 1, 0);
    expect_error(ferry_copy_box(NULL, array, array, one, 1), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_copy_box(queue, null, array, one, 1), FERRY_ERR_ARGUMENT, "dst", "NULL");
    expect_error(ferry_copy_box(queue, array, null, one, 1), FERRY_ERR_ARGUMENT, "src", "NULL");
    expect_error(ferry_copy_boxes(NULL, NULL, 0), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_copy_boxes(queue, NULL, 1), FERRY_ERR_ARGUMENT, "copies");
    expect_error(ferry_copy_boxes(queue, &(ferry_box_transfer){0}, SIZE_MAX), FERRY_ERR_ARGUMENT,
                 "count");
    expect_error(ferry_fill_box(NULL, array, "", one, 1), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_fill_box(queue, array, NULL, one, 1), FERRY_ERR_ARGUMENT, "value");
}

OFFLOAD_TEST(a_list_of_copies_in_device_memory_is_refused) {
    expect_error(ferry_copy_boxes(queue, device_zeros(queue, sizeof(ferry_box_transfer)), 1),
                 FERRY_ERR_ARGUMENT, "copies", "host");
}

enum { WRITTEN = 16 };

/* Adds `mark` to each byte of a box, in `marks`, which stands for the array at `base`. */
static void mark_box(unsigned char *marks, const char *base, ferry_pitched array,
                     const ferry_box_transfer *copy, unsigned char mark) {
    for (size_t row = 0; row < copy->extent.size[1] * copy->extent.size[2]; row++) {
        const char *begin =
            row_of(array, row % copy->extent.size[1], row / copy->extent.size[1], copy->elem_size);
        for (size_t at = 0; at < copy->extent.size[0] * copy->elem_size; at++) {
            marks[(size_t)(begin - base) + at] += mark;
        }
    }
}

static bool is_onto_itself(const ferry_box_transfer *copy) {
    size_t y = copy->extent.size[1] - 1;
    size_t z = copy->extent.size[2] - 1;
    size_t size = copy->elem_size;
    return row_of(copy->dst, 0, 0, size) == row_of(copy->src, 0, 0, size) &&
           row_of(copy->dst, y, 0, size) == row_of(copy->src, y, 0, size) &&
           row_of(copy->dst, 0, z, size) == row_of(copy->src, 0, z, size);
}

static ferry_pitched sparse_place(char *array, const ferry_pitched *like) {
    size_t row_pitch = like ? like->row_pitch : 3 + random_below(9);
    size_t plane_pitch = like ? like->plane_pitch : 3 * row_pitch + random_below(20);
    return ferry_pitched_3d(array + random_below(150), row_pitch, plane_pitch);
}

DEVICE_TEST(boxes_of_one_array_are_refused_only_if_a_written_byte_is_shared) {
    enum { BYTES = 512, ROUNDS = 1500 };
    mirrored array = mirrored_array(queue, MEMORY_DEVICE, BYTES);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        test_case("round %d", round);
        unsigned char marks[BYTES] = {0};
        ferry_box_transfer copies[3];
        size_t count = 1 + random_below(3);
        const ferry_pitched common = sparse_place(array.actual, NULL);
        for (ferry_box_transfer *copy = copies; copy < copies + count; copy++) {
            for (size_t dim = 0; dim < 3; dim++) {
                copy->extent.size[dim] = 1 + random_below(3);
            }
            copy->elem_size = 1 + random_below(2);
            copy->dst = sparse_place(array.actual, round % 2 ? &common : NULL);
            copy->src = sparse_place(array.actual, round % 2 ? &common : NULL);
            if (!is_onto_itself(copy)) {
                mark_box(marks, array.actual, copy->dst, copy, WRITTEN);
                mark_box(marks, array.actual, copy->src, copy, 1);
            }
        }
        bool clash = false;
        for (size_t at = 0; at < BYTES; at++) {
            clash |= marks[at] > WRITTEN;
        }
        ferry_status status = ferry_copy_boxes(queue, copies, count);
        if (clash) {
            expect_error(status, FERRY_ERR_OVERLAP, "ferry_copy_boxes", "dst");
            refused++;
            continue;
        }
        expect_ok(status);
        for (size_t i = 0; i < count; i++) {
            copy_in_mirrors(copies[i], array, array);
        }
        expect_mirrored(queue, array);
    }
    assert_in_range(refused, ROUNDS / 5, ROUNDS - ROUNDS / 5);
}
