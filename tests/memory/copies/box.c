/* ferry_copy_box() and ferry_alloc_pitched(). Whole arrays are compared, padding and all. */
#include "boxes.h"

#include <omp.h>

DEVICE_TEST(a_box_picks_a_face_out_of_a_cube) {
    int values[64];
    for (int i = 0; i < 64; i++) {
        values[i] = i;
    }
    ferry_pitched cube =
        ferry_pitched_packed(upload(queue, values, sizeof values), ferry_extent_3d(4, 4, 4));
    int *face = device_zeros(queue, 12 * sizeof *face);
    expect_ok(ferry_copy_box(queue, ferry_pitched_3d(face, 1, 4), ferry_pitched_at(cube, 3, 0, 0),
                             ferry_extent_3d(1, 3, 3), sizeof *face));
    expect_elements(queue, face, int, 3, 7, 11, 0, 19, 23, 27, 0, 35, 39, 43, 0);
}

static void expect_random_copies_work(ferry_queue *queue, mirrored dst, mirrored src, int rounds) {
    for (int round = 0; round < rounds; round++) {
        ferry_box_transfer copy = random_copy(dst.actual, src.actual);
        expect_ok(copy_one(queue, copy));
        copy_in_mirrors(copy, dst, src);
        expect_mirrored(queue, dst);
    }
    expect_mirrored(queue, src);
}

DEVICE_TEST(random_boxes_go_between_all_kinds_of_memory) {
    for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
        for (memory_kind from = 0; from < MEMORY_KINDS; from++) {
            test_case("to %s from %s", memory_kind_name(to), memory_kind_name(from));
            expect_random_copies_work(queue, mirrored_array(queue, to, ROOM_FOR_A_BOX),
                                      mirrored_array(queue, from, ROOM_FOR_A_BOX), 150);
        }
    }
}

DEVICE_TEST(any_queue_copies_boxes_between_any_two_devices) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *owner = test_queue(ferry_device_get(i), 0);
        mirrored one = mirrored_array(owner, MEMORY_DEVICE, ROOM_FOR_A_BOX);
        mirrored pinned = mirrored_array(owner, MEMORY_PINNED, ROOM_FOR_A_BOX);
        expect_random_copies_work(queue, one, pinned, 5);
        expect_random_copies_work(queue, pinned, one, 5);
        for (size_t j = 0; j < ferry_device_count(); j++) {
            test_case("to device %zu from %zu", i, j);
            mirrored other =
                mirrored_array(test_queue(ferry_device_get(j), 0), MEMORY_DEVICE, ROOM_FOR_A_BOX);
            expect_random_copies_work(queue, one, other, 5);
        }
    }
}

/* OpenMP lists the slowest dimension first. */
static void describe_for_openmp(size_t origin[3], size_t shape[3], ferry_pitched array) {
    for (size_t dim = 0; dim < 3; dim++) {
        origin[dim] = array.origin[2 - dim];
    }
    shape[0] = 8;
    shape[1] = array.plane_pitch / array.row_pitch;
    shape[2] = array.row_pitch;
}

OFFLOAD_TEST(omp_target_memcpy_rect_agrees) {
    mirrored dst = mirrored_array(queue, MEMORY_PAGEABLE, ROOM_FOR_A_BOX);
    char *src = upload(queue, random_bytes(ROOM_FOR_A_BOX), ROOM_FOR_A_BOX);
    for (int round = 0; round < 100; round++) {
        ferry_box_transfer copy = random_copy(dst.actual, src);
        const size_t volume[] = {copy.extent.size[2], copy.extent.size[1], copy.extent.size[0]};
        size_t origins[2][3];
        size_t shapes[2][3];
        describe_for_openmp(origins[0], shapes[0], copy.dst);
        describe_for_openmp(origins[1], shapes[1], copy.src);
        assert_int_equal(omp_target_memcpy_rect(in_mirror(copy.dst, dst).data, copy.src.data,
                                                copy.elem_size, 3, volume, origins[0], origins[1],
                                                shapes[0], shapes[1], omp_get_initial_device(),
                                                ferry_device_omp_number(device)),
                         0);
        expect_ok(copy_one(queue, copy));
        expect_mirrored(queue, dst);
    }
}

/* Each is large enough for several chunks and threads: by its runs, its rows or its planes. */
DEVICE_TEST(large_boxes_go_between_all_kinds_of_memory) {
    static const struct {
        ferry_extent extent;
        size_t elem_size;
    } shapes[] = {{{{1200003, 2, 1}}, 1}, {{{700, 900, 1}}, 4}, {{{1, 50001, 1}}, 8},
                  {{{30, 70, 110}}, 12},  {{{2, 5000, 3}}, 2},  {{{64, 64, 40}}, 16}};
    enum { BYTES = 3400000 };
    mirrored arrays[2][MEMORY_KINDS];
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        arrays[0][kind] = mirrored_array(queue, kind, BYTES);
        arrays[1][kind] = mirrored_array(queue, kind, BYTES);
    }
    for (size_t i = 0; i < COUNT_OF(shapes) * MEMORY_KINDS * MEMORY_KINDS; i++) {
        test_case("case %zu", i);
        mirrored dst = arrays[0][i % MEMORY_KINDS];
        mirrored src = arrays[1][i / MEMORY_KINDS % MEMORY_KINDS];
        ferry_box_transfer copy = {.extent = shapes[i / MEMORY_KINDS / MEMORY_KINDS].extent,
                                   .elem_size = shapes[i / MEMORY_KINDS / MEMORY_KINDS].elem_size};
        copy.dst = random_place(dst.actual, copy.extent);
        copy.src = random_place(src.actual, copy.extent);
        copy.dst.origin[2] = copy.src.origin[2] = 0;
        if (copy.extent.size[1] == 2) {
            copy.dst.origin[1] = copy.src.origin[1] = 0;
        }
        expect_ok(copy_one(queue, copy));
        copy_in_mirrors(copy, dst, src);
        expect_mirrored(queue, dst);
    }
}

/* The middle of each row allows wide accesses, and the copy is too large for the cache. */
DEVICE_TEST(a_huge_box_with_ragged_edges_keeps_to_them) {
    const ferry_extent shape = ferry_extent_2d(4096, 4200);
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, (size_t)4096 * 4200);
    mirrored one = mirrored_array(queue, MEMORY_DEVICE, host.bytes);
    mirrored other = mirrored_array(queue, MEMORY_DEVICE, host.bytes);
    ferry_box_transfer copy = {
        ferry_pitched_at(ferry_pitched_packed(other.actual, shape), 19, 1, 0),
        ferry_pitched_at(ferry_pitched_packed(one.actual, shape), 3, 0, 0),
        ferry_extent_2d(4067, 4198), 1};
    expect_ok(copy_one(queue, copy));
    copy_in_mirrors(copy, other, one);
    expect_mirrored(queue, other);
    copy.dst.data = host.actual;
    expect_ok(copy_one(queue, copy));
    copy_in_mirrors(copy, host, one);
    expect_mirrored(queue, host);
}

DEVICE_TEST(a_box_works_under_a_low_group_limit) {
    mirrored dst = mirrored_array(queue, MEMORY_DEVICE, 50000);
    mirrored src = mirrored_array(queue, MEMORY_DEVICE, 50000);
    const ferry_box_transfer copy = {ferry_pitched_2d(dst.actual, 101),
                                     ferry_pitched_2d(src.actual, 99), ferry_extent_2d(97, 400), 1};
    lower_group_limit(device, 2);
    expect_ok(copy_one(queue, copy));
    copy_in_mirrors(copy, dst, src);
    expect_mirrored(queue, dst);
}

DEVICE_TEST(a_box_takes_its_description_at_the_call_and_its_data_in_queue_order) {
    enum { BYTES = 1 << 20 };
    char *src = host_zeros(BYTES);
    char *dst = host_zeros(BYTES);
    char *middle = device_zeros(queue, BYTES);
    const char *late = random_bytes(BYTES);
    gate *held = close_gate(queue);
    for (size_t half = 0; half < 2; half++) {
        ferry_box_transfer copy = {ferry_pitched_2d(middle + 512 * half, 1024),
                                   ferry_pitched_2d(src + 512 * half, 1024),
                                   ferry_extent_2d(512, 1024), 1};
        expect_ok(ferry_copy_boxes(queue, &copy, 1));
        copy.src = copy.dst;
        copy.dst.data = dst + 512 * half;
        expect_ok(copy_one(queue, copy));
    }
    let_others_run();
    assert_memory_equal(dst, host_zeros(BYTES), BYTES);
    memcpy(src, late, BYTES);
    open_gate(held);
    expect_contents(queue, dst, late, BYTES);
}

DEVICE_TEST(pitched_arrays_have_aligned_rows_and_take_boxes) {
    static const struct {
        size_t nx, elem_size, row_pitch;
    } cases[] = {{100, 4, 128}, {32, 4, 32}, {3, 8, 4}, {1, 1, 1}, {50, 12, 64}, {2, 3, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_case("%zu of %zu bytes", cases[i].nx, cases[i].elem_size);
        ferry_extent shape = ferry_extent_3d(cases[i].nx, 3, 5);
        size_t elem_size = cases[i].elem_size;
        ferry_pitched array = ferry_alloc_pitched(queue, shape, elem_size);
        expect_made(array.data);
        assert_int_equal(array.row_pitch, cases[i].row_pitch);
        assert_int_equal(array.plane_pitch, 3 * array.row_pitch);
        size_t bytes = cases[i].nx * 15 * elem_size;
        char *values = random_bytes(bytes);
        char *back = host_zeros(bytes);
        expect_ok(
            ferry_copy_box(queue, array, ferry_pitched_packed(values, shape), shape, elem_size));
        expect_ok(
            ferry_copy_box(queue, ferry_pitched_packed(back, shape), array, shape, elem_size));
        expect_error(
            ferry_fill_box(queue, ferry_pitched_at(array, 0, 0, 1), values, shape, elem_size),
            FERRY_ERR_BOUNDS, "dst");
        expect_contents(queue, back, values, bytes);
        expect_ok(ferry_free(queue, array.data));
    }
}

DEVICE_TEST(pitched_allocation_takes_zero_and_refuses_too_much) {
    const char *call = "ferry_alloc_pitched";
    expect_ok(
        ferry_free(queue, expect_made(ferry_alloc_pitched(queue, ferry_extent_2d(0, 5), 4).data)));
    expect_ok(
        ferry_free(queue, expect_made(ferry_alloc_pitched(queue, ferry_extent_2d(5, 5), 0).data)));
    expect_null(ferry_alloc_pitched(NULL, ferry_extent_1d(1), 4).data, FERRY_ERR_ARGUMENT, call,
                "queue");
    expect_null(ferry_alloc_pitched(queue, ferry_extent_1d(SIZE_MAX), 1).data, FERRY_ERR_ARGUMENT,
                call, "shape");
    expect_null(ferry_alloc_pitched(queue, ferry_extent_3d(1 << 22, 1 << 22, 1 << 22), 1).data,
                FERRY_ERR_ARGUMENT, call, "shape");
    expect_null(ferry_alloc_pitched(queue, ferry_extent_2d(1 << 25, 1 << 25), 1).data,
                FERRY_ERR_NO_MEMORY, call);
}
