/* Offsets and sizes beyond 32 bits, in the kernels of box copies. */
#include "gpu/support/gpu.h"

#define FOUR_GIB ((size_t)1 << 32)

STREAM_TEST(pitches_and_origins_reach_beyond_4_gib) {
    const size_t far = FOUR_GIB + 5;
    const ferry_extent extent = ferry_extent_3d(3, 2, 2);
    char *array = device_array(queue, far + 4096);
    const ferry_pitched spread = ferry_pitched_3d(array, 10, far);
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        const char *values = random_bytes(12);
        char *small = place(queue, kind, values, 12);
        expect_ok(ferry_copy_box(queue, spread, ferry_pitched_packed(small, extent), extent, 1));
        expect_contents(queue, array + far + 10, values + 9, 3);

        expect_ok(ferry_fill_box(queue, ferry_pitched_at(spread, 1, 0, 0), "x",
                                 ferry_extent_3d(1, 2, 2), 1));
        const ferry_box_transfer back[] = {
            {ferry_pitched_2d(small, 2), ferry_pitched_2d(array, far), ferry_extent_2d(2, 2), 1},
            {ferry_pitched_2d(small + 4, 2), ferry_pitched_at(spread, 0, 0, 1),
             ferry_extent_2d(2, 2), 1}};
        expect_ok(ferry_copy_boxes(queue, back, 2));
        expect_elements(queue, small, char, values[0], 'x', values[6], 'x', values[6], 'x',
                        values[9], 'x');
    }
}

/* Every byte of a column of the source is the column's number, modulo a prime. */
STREAM_TEST(boxes_and_transposes_have_more_than_2_to_the_32_elements) {
    enum { SIDE = 65601, PERIOD = 251 };
    const size_t bytes = (size_t)SIDE * SIDE;
    unsigned char *one = device_array(queue, bytes);
    unsigned char *other = device_array(queue, bytes);
    unsigned char *numbers = host_zeros(SIDE);
    for (size_t i = 0; i < SIDE; i++) {
        numbers[i] = (unsigned char)(i % PERIOD);
    }
    for (size_t i = 0; i < PERIOD; i++) {
        expect_ok(ferry_fill_box(queue, ferry_pitched_2d(one + i * SIDE, (size_t)PERIOD * SIDE),
                                 &numbers[i], ferry_extent_2d(SIDE, (SIDE - 1 - i) / PERIOD + 1),
                                 1));
    }
    expect_ok(ferry_copy_transposed(queue, other, SIDE, one, SIDE, SIDE, SIDE, 1));
    expect_ok(ferry_copy_matrix(queue, one, SIDE, other + 1, SIDE, SIDE - 1, SIDE, 1, 0));
    for (size_t col = 0; col < SIDE; col += 1640) {
        test_case("column %zu", col);
        expect_contents(queue, other + col * SIDE, numbers, SIDE);
        expect_contents(queue, one + col * SIDE, numbers + 1, SIDE - 1);
        expect_contents(queue, one + col * SIDE + SIDE - 1, &numbers[col], 1);
    }
}
