/* Partial updates of a buffer. */
#include "boxes.h"

enum { COUNT = 12 };

/* Its host array counts up from 1, and its twin holds zeros. */
static ferry_buffer *numbered_buffer(ferry_queue *queue, int *host) {
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, COUNT, sizeof *host));
    expect_ok(ferry_fill(queue, ferry_buffer_device(buffer), &(int){0}, COUNT, sizeof *host));
    expect_ok(ferry_queue_wait(queue));
    host = ferry_buffer_host(buffer);
    for (int i = 0; i < COUNT; i++) {
        host[i] = i + 1;
    }
    return buffer;
}

OFFLOAD_TEST(parts_and_boxes_of_a_buffer_move_alone) {
    int *const hosts[] = {NULL, host_zeros(COUNT * sizeof(int))};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        test_case("%s", hosts[i] ? "pageable" : "pinned");
        ferry_buffer *buffer = numbered_buffer(queue, hosts[i]);
        int *host = ferry_buffer_host(buffer);
        int *twin = ferry_buffer_device(buffer);
        expect_ok(ferry_buffer_part_to_device(queue, buffer, 1, 2));
        expect_ok(ferry_buffer_box_to_device(queue, buffer,
                                             ferry_pitched_at(ferry_pitched_2d(host, 4), 2, 1, 0),
                                             ferry_extent_2d(2, 2)));
        expect_elements(queue, twin, int, 0, 2, 3, 0, 0, 0, 7, 8, 0, 0, 11, 12);

        expect_ok(ferry_buffer_part_to_host(queue, buffer, 8, 1));
        expect_ok(ferry_buffer_box_to_host(queue, buffer, ferry_pitched_2d(twin + 1, 4),
                                           ferry_extent_2d(1, 3)));
        expect_elements(queue, host, int, 1, 2, 3, 4, 5, 0, 7, 8, 0, 0, 11, 12);
        expect_ok(ferry_buffer_destroy(queue, buffer));
    }
}

/* The host array goes on, so only the buffer's own size can stop the copy. */
DEVICE_TEST(a_part_may_not_leave_its_buffer) {
    int *host = host_zeros(sizeof(int[2 * COUNT]));
    ferry_buffer *buffer = numbered_buffer(queue, host);
    const ferry_extent column = ferry_extent_2d(1, 4);
    expect_ok(ferry_buffer_part_to_device(queue, buffer, COUNT, 0));
    expect_ok(ferry_buffer_box_to_device(queue, buffer, ferry_pitched_2d(host + 2, 3), column));
    expect_error(ferry_buffer_part_to_host(queue, buffer, 5, COUNT - 4), FERRY_ERR_BOUNDS,
                 "ferry_buffer_part_to_host", "first 5");
    expect_error(ferry_buffer_part_to_device(queue, buffer, SIZE_MAX, 2), FERRY_ERR_BOUNDS,
                 "first");
    expect_error(ferry_buffer_box_to_host(queue, buffer, ferry_pitched_2d(host, 4), column),
                 FERRY_ERR_BOUNDS, "ferry_buffer_box_to_host", "array");
    expect_error(ferry_buffer_box_to_host(queue, buffer, ferry_pitched_2d(host, 0), column),
                 FERRY_ERR_ARGUMENT, "array.row_pitch");
    expect_error(ferry_buffer_box_to_host(queue, buffer, ferry_pitched_2d(NULL, 1), column),
                 FERRY_ERR_ARGUMENT, "array.data");
    expect_error(ferry_buffer_part_to_host(queue, NULL, 0, 1), FERRY_ERR_ARGUMENT, "buffer");
    expect_error(ferry_buffer_box_to_device(NULL, buffer, ferry_pitched_2d(host, 1), column),
                 FERRY_ERR_ARGUMENT, "queue");
    expect_elements(queue, host, int, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0);
    expect_ok(ferry_buffer_destroy(queue, buffer));
}
