/* The method that each kind of copy takes, and what staging does when the driver refuses. */
#include "memory/copies/boxes.h"
#include "watch.h"

#include <omp.h>

/* Of 4 MiB, which is several chunks. */
enum { PITCH = 80, RUN = 64, ROWS = 65536, ARRAY_BYTES = PITCH * ROWS };

static ferry_box_transfer narrow_block(mirrored dst, mirrored src, size_t rows) {
    return (ferry_box_transfer){ferry_pitched_2d(dst.actual, PITCH),
                                ferry_pitched_2d(src.actual, PITCH), ferry_extent_2d(RUN, rows), 1};
}

static void expect_block_arrives(ferry_queue *queue, mirrored dst, mirrored src, size_t rows) {
    ferry_box_transfer copy = narrow_block(dst, src, rows);
    expect_ok(copy_one(queue, copy));
    copy_in_mirrors(copy, dst, src);
    expect_mirrored(queue, dst);
}

STREAM_TEST(the_shape_chooses_between_the_copy_engine_and_a_kernel) {
    char *on_gpu = device_zeros(queue, 65536);
    char *pinned = (char *)pinned_zeros(queue, 65536);
    const ferry_extent cube = ferry_extent_3d(8, 8, 8);
    expect_ok(ferry_fill_box(queue, ferry_pitched_3d(on_gpu, 9, 99), "", cube, 1)); /* loads them */
    watch_driver();
    expect_ok(ferry_copy_box(queue, ferry_pitched_packed(on_gpu, cube),
                             ferry_pitched_packed(pinned, cube), cube, 4));
    expect_own_calls("cuMemcpy", 1);
    expect_ok(ferry_copy_matrix(queue, on_gpu, 9000, pinned, 9001, 8192, 4, 1, 0));
    expect_own_calls("cuLaunchKernel", 0);

    watch_driver();
    expect_ok(ferry_copy_matrix(queue, on_gpu, 20, on_gpu + 40, 20, 10, 99, 4, 0));
    expect_ok(ferry_copy_box(queue, ferry_pitched_3d(on_gpu, 9, 99),
                             ferry_pitched_packed(pinned, cube), cube, 4));
    expect_ok(ferry_fill_box(queue, ferry_pitched_3d(on_gpu, 9, 99), "abc", cube, 4));
    expect_own_calls("cuLaunchKernel", 3);
    expect_calls("cuMemcpy", 0);
    expect_calls("Synchronize", 0);
}

STREAM_TEST(thirty_two_boxes_are_one_launch) {
    mirrored dst = mirrored_array(queue, MEMORY_PINNED, (size_t)33 * ROOM_FOR_A_BOX);
    mirrored src = mirrored_array(queue, MEMORY_DEVICE, ROOM_FOR_A_BOX);
    ferry_box_transfer copies[33];
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        copies[i] = random_copy(dst.actual + i * ROOM_FOR_A_BOX, src.actual);
        copy_in_mirrors(copies[i], dst, src);
    }
    for (size_t count = 32; count <= 33; count++) {
        watch_driver();
        expect_ok(ferry_copy_boxes(queue, copies, count));
        expect_own_calls("cuLaunchKernel", count - 31);
    }
    expect_mirrored(queue, dst);
}

ENGINE_TEST(pageable_boxes_are_staged_with_any_number_of_threads) {
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, ARRAY_BYTES);
    int usual = omp_get_max_threads();
    for (int threads = 1; threads <= 5; threads += 4) {
        mirrored on_gpu = mirrored_array(queue, MEMORY_DEVICE, ARRAY_BYTES);
        omp_set_num_threads(threads);
        expect_block_arrives(queue, host, on_gpu, ROWS - 1);
        expect_block_arrives(queue, on_gpu, mirrored_array(queue, MEMORY_PAGEABLE, ARRAY_BYTES),
                             ROWS);
        omp_set_num_threads(usual);
    }
}

ENGINE_TEST(boxes_go_between_two_gpus) {
    ferry_queue *second = test_queue(expect_made(ferry_device_find("gpu:1")), 0);
    mirrored near = mirrored_array(queue, MEMORY_DEVICE, ARRAY_BYTES);
    mirrored far = mirrored_array(second, MEMORY_DEVICE, ARRAY_BYTES);
    expect_block_arrives(queue, far, near, ROWS / 2);
    expect_block_arrives(queue, near, far, ROWS);
}

/* It goes round the ring of slots, and there are more copies at once than rings. */
STREAM_TEST(queues_take_turns_with_the_staging) {
    enum { QUEUES = 6, LONG = 40 << 20 };
    const char *values = random_bytes(LONG);
    char *on_gpu = upload(queue, values, LONG);
    ferry_queue *queues[QUEUES];
    char *back[QUEUES];
    for (size_t i = 0; i < QUEUES; i++) {
        queues[i] = test_queue(device, 0);
        back[i] = host_zeros(LONG >> i);
        expect_ok(ferry_copy(queues[i], back[i], on_gpu + i, (LONG >> i) - i));
    }
    for (size_t i = 0; i < QUEUES; i++) {
        expect_ok(ferry_queue_wait(queues[i]));
        assert_int_equal(memcmp(back[i], values + i, (LONG >> i) - i), 0);
    }
}

STREAM_TEST(staging_does_not_grow_with_the_queues) {
    enum { QUEUES = 200 };
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, (size_t)PITCH * 3);
    mirrored on_gpu = mirrored_array(queue, MEMORY_DEVICE, (size_t)PITCH * 3);
    watch_driver();
    for (int i = 0; i < QUEUES; i++) {
        expect_block_arrives(test_queue(device, 0), on_gpu, host, 3);
    }
    assert_in_range(DRIVER(standin_calls)("cuMemHostAlloc").all, 0, 1);
}

STREAM_TEST(a_refused_chunk_fails_the_copy_and_the_next_works) {
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, ARRAY_BYTES);
    mirrored on_gpu = mirrored_array(queue, MEMORY_DEVICE, ARRAY_BYTES);
    refuse_calls("cuLaunchKernel");
    expect_ok(copy_one(queue, narrow_block(host, on_gpu, ROWS)));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_copy_box", "refused");
    expect_mirrored(queue, host);
    refuse_calls("cuEventCreate");
    expect_ok(copy_one(queue, narrow_block(host, on_gpu, ROWS)));
    expect_ok(ferry_queue_wait(queue));
    copy_in_mirrors(narrow_block(host, on_gpu, ROWS), host, on_gpu);
    expect_mirrored(queue, host);
}

CHILD_PROGRAM(copy_without_staging) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("gpu")));
    DRIVER(standin_refuse)("cuMemHostAlloc");
    watch_driver();
    mirrored on_gpu = mirrored_array(queue, MEMORY_DEVICE, ARRAY_BYTES);
    mirrored host = mirrored_array(queue, MEMORY_PAGEABLE, ARRAY_BYTES);
    expect_block_arrives(queue, on_gpu, host, 20);
    expect_block_arrives(queue, host, on_gpu, 30);
    expect_ok(ferry_copy_transposed(queue, on_gpu.actual, 2, "abcdef", 3, 3, 2, 1));
    expect_contents(queue, on_gpu.actual, "adbecf", 6);
    assert_int_not_equal(DRIVER(standin_calls)("cuMemHostAlloc").all, 0);
    expect_calls("cuLaunchKernel", 0);
}

TEST(copies_work_when_no_staging_can_be_had) {
    expect_child_passes(copy_without_staging, NULL);
}
