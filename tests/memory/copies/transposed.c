/* ferry_copy_transposed(). */
#include "boxes.h"

typedef struct transposition {
    size_t rows, cols, elem_size;
} transposition;

/* Both matrices have padding, and start `offset` bytes into their arrays. */
static void expect_transposes(ferry_queue *queue, mirrored dst, mirrored src, transposition shape,
                              size_t offset) {
    size_t dst_ld = shape.cols + random_margin();
    size_t src_ld = shape.rows + random_margin();
    size_t size = shape.elem_size;
    expect_ok(ferry_copy_transposed(queue, dst.actual + offset, dst_ld, src.actual + offset, src_ld,
                                    shape.rows, shape.cols, size));
    for (size_t col = 0; col < shape.cols; col++) {
        for (size_t row = 0; row < shape.rows; row++) {
            memcpy(dst.expected + offset + (col + row * dst_ld) * size,
                   src.expected + offset + (row + col * src_ld) * size, size);
        }
    }
    expect_mirrored(queue, dst);
}

DEVICE_TEST(a_small_matrix_is_transposed) {
    const int values[] = {1, 2, 3, -1, 4, 5, 6};
    int *out = device_zeros(queue, 9 * sizeof *out);
    expect_ok(ferry_copy_transposed(queue, out, 3, values, 4, 3, 2, sizeof *out));
    expect_elements(queue, out, int, 1, 4, 0, 2, 5, 0, 3, 6, 0);
}

DEVICE_TEST(elements_of_any_size_are_transposed) {
    static const size_t sides[][2] = {{1, 1}, {1, 40}, {40, 1}, {3, 200}, {64, 32}, {70, 129}};
    mirrored dst = mirrored_array(queue, MEMORY_DEVICE, 240000);
    mirrored src = mirrored_array(queue, MEMORY_DEVICE, 240000);
    for (size_t size = 1; size <= 24; size++) {
        for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
            transposition shape = {sides[i / 2][0], sides[i / 2][1], size};
            test_case("%zu x %zu of %zu bytes, case %zu", shape.rows, shape.cols, size, i);
            expect_transposes(queue, dst, src, shape, i % 2 ? 3 : 16);
        }
    }
}

DEVICE_TEST(transposes_go_between_all_kinds_of_memory) {
    static const transposition shapes[] = {{33, 17, 8},  {301, 260, 4}, {70001, 2, 4},
                                           {2, 9000, 3}, {9, 5, 3000},  {3, 4, 5000}};
    enum { BYTES = 1200000 };
    for (memory_kind from = 0; from < MEMORY_KINDS; from++) {
        mirrored src = mirrored_array(queue, from, BYTES);
        for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
            mirrored dst = mirrored_array(queue, to, BYTES);
            for (size_t i = 0; i < COUNT_OF(shapes); i++) {
                test_case("shape %zu to %s from %s", i, memory_kind_name(to),
                          memory_kind_name(from));
                expect_transposes(queue, dst, src, shapes[i], 16);
            }
        }
    }
}

DEVICE_TEST(transposes_go_between_devices) {
    mirrored own = mirrored_array(queue, MEMORY_DEVICE, 8000);
    for (size_t i = 0; i < ferry_device_count(); i++) {
        mirrored other = mirrored_array(test_queue(ferry_device_get(i), 0), MEMORY_DEVICE, 8000);
        expect_transposes(queue, own, other, (transposition){20, 37, 4}, 0);
        expect_transposes(queue, other, own, (transposition){37, 20, 8}, 0);
    }
}

DEVICE_TEST(one_block_of_a_matrix_is_transposed_into_another) {
    int *matrix =
        upload(queue, (int[]){0, 0, 1, 2, 0, 0, 3, 4, 0, 0, 0, 0, 0, 0}, 14 * sizeof(int));
    expect_ok(ferry_copy_transposed(queue, matrix + 4, 4, matrix + 2, 4, 2, 2, sizeof *matrix));
    expect_error(ferry_copy_transposed(queue, matrix, 4, matrix, 4, 2, 2, sizeof *matrix),
                 FERRY_ERR_OVERLAP, "ferry_copy_transposed", "dst", "src");
    expect_elements(queue, matrix, int, 0, 0, 1, 2, 1, 3, 3, 4, 2, 4, 0, 0, 0, 0);
}

DEVICE_TEST(a_transpose_refuses_bad_arguments) {
    const char *call = "ferry_copy_transposed";
    mirrored dst = mirrored_array(queue, MEMORY_DEVICE, 6);
    const char *src = upload(queue, "abcdef", 6);
    expect_error(ferry_copy_transposed(NULL, dst.actual, 3, src, 2, 2, 3, 1), FERRY_ERR_ARGUMENT,
                 call, "queue");
    expect_error(ferry_copy_transposed(queue, dst.actual, 2, src, 2, 2, 3, 1), FERRY_ERR_ARGUMENT,
                 call, "dst_ld is 2");
    expect_error(ferry_copy_transposed(queue, dst.actual, 3, src, 1, 2, 3, 1), FERRY_ERR_ARGUMENT,
                 call, "src_ld is 1");
    expect_error(ferry_copy_transposed(queue, dst.actual, SIZE_MAX, src, 2, 2, 3, 1),
                 FERRY_ERR_ARGUMENT, call, "dst_ld");
    expect_error(ferry_copy_transposed(queue, dst.actual, 4, src, 2, 2, 3, 1), FERRY_ERR_BOUNDS,
                 call, "dst");
    expect_error(ferry_copy_transposed(queue, dst.actual, 3, src, 3, 2, 3, 1), FERRY_ERR_BOUNDS,
                 call, "src");
    expect_mirrored(queue, dst);
}
