/* What a host function gets, and what it may do. */
#include "support/test.h"

#include <omp.h>

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

typedef struct parcel {
    uint32_t *destination;
    uint32_t contents[CELLS];
} parcel;

typedef struct surroundings {
    pthread_t thread;
    ferry_device *device;
    int omp_device;
} surroundings;

typedef struct cells_on_queue {
    ferry_queue *queue;
    uint32_t *cells;
} cells_on_queue;

static ferry_status deliver(void *argument) {
    const parcel *sent = argument;
    memcpy(sent->destination, sent->contents, BYTES);
    return FERRY_OK;
}

DEVICE_TEST(an_argument_is_copied_only_if_it_has_a_size) {
    parcel *sent = random_bytes(sizeof *sent);
    uint32_t *original = download(queue, sent->contents, BYTES);
    uint32_t *from_copy = host_zeros(BYTES);
    uint32_t *from_itself = host_zeros(BYTES);
    gate *held = close_gate(queue);
    sent->destination = from_copy;
    expect_ok(ferry_enqueue(queue, deliver, sent, sizeof *sent));
    expect_ok(ferry_enqueue(queue, deliver, sent, 0));
    sent->destination = from_itself;
    memcpy(sent->contents, random_bytes(BYTES), BYTES);
    open_gate(held);
    expect_contents(queue, from_copy, original, BYTES);
    expect_contents(queue, from_itself, sent->contents, BYTES);
}

static ferry_status require_alignment(void *argument) {
    return (uintptr_t)argument % _Alignof(max_align_t) == 0 ? FERRY_OK : FERRY_ERR_ARGUMENT;
}

DEVICE_TEST(a_copied_argument_is_aligned_for_any_type) {
    max_align_t values[2] = {0};
    expect_ok(ferry_enqueue(queue, require_alignment, values, sizeof values[0]));
    expect_ok(ferry_enqueue(queue, require_alignment, values, sizeof values));
    expect_ok(ferry_queue_wait(queue));
}

static ferry_status look_around(void *argument) {
    *(surroundings *)argument =
        (surroundings){pthread_self(), ferry_device_find(NULL), omp_get_default_device()};
    return FERRY_OK;
}

TEST(a_host_function_defaults_to_the_device_of_its_queue) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_device *own = ferry_device_get(i);
        surroundings seen;
        expect_ok(status_in_host_function(test_queue(own, 0), look_around, &seen));
        assert_false(pthread_equal(seen.thread, pthread_self()));
        assert_ptr_equal(seen.device, own);
        assert_int_equal(seen.omp_device, ferry_device_omp_number(own));
    }
}

static ferry_status step_in_target_region(void *argument) {
    uint32_t *cells = argument;
#pragma omp target teams distribute parallel for is_device_ptr(cells)
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], 2);
    }
    return FERRY_OK;
}

DEVICE_TEST(a_host_function_may_hold_a_target_region) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_enqueue(queue, step_in_target_region, cells, 0));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_cells(queue, cells, CELLS, 123);
}

static ferry_status enqueue_nine(void *argument) {
    const cells_on_queue *work = argument;
    return enqueue_step(work->queue, work->cells, CELLS, 9);
}

DEVICE_TEST(a_host_function_may_enqueue_at_the_end_of_its_own_queue) {
    cells_on_queue work = {queue, device_zeros(queue, BYTES)};
    gate *held = close_gate(queue);
    expect_ok(ferry_enqueue(queue, enqueue_nine, &work, sizeof work));
    expect_ok(enqueue_step(queue, work.cells, CELLS, 1));
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    expect_cells(queue, work.cells, CELLS, 19);
}

static ferry_status wait_for_queue(void *queue) {
    return ferry_queue_wait(queue);
}

DEVICE_TEST(a_host_function_may_use_and_wait_for_another_queue) {
    cells_on_queue work = {test_queue(device, 0), device_zeros(queue, BYTES)};
    expect_ok(ferry_enqueue(queue, enqueue_nine, &work, sizeof work));
    expect_ok(ferry_enqueue(queue, wait_for_queue, work.queue, 0));
    expect_ok(enqueue_step(queue, work.cells, CELLS, 1));
    expect_cells(queue, work.cells, CELLS, 91);
}

static ferry_status wait_for_device(void *device) {
    return ferry_device_wait(device);
}

static ferry_status destroy_queue(void *queue) {
    return ferry_queue_destroy(queue);
}

DEVICE_TEST(a_host_function_cannot_wait_for_itself) {
    assert_int_equal(status_in_host_function(queue, wait_for_queue, queue), FERRY_ERR_ARGUMENT);
    assert_int_equal(status_in_host_function(queue, wait_for_device, device), FERRY_ERR_ARGUMENT);
    assert_int_equal(status_in_host_function(queue, destroy_queue, queue), FERRY_ERR_ARGUMENT);
}

DEVICE_TEST(enqueue_refuses_bad_arguments) {
    atomic_int calls = 0;
    expect_error(ferry_enqueue(NULL, count_call, &calls, 0), FERRY_ERR_ARGUMENT, "ferry_enqueue",
                 "queue");
    expect_error(ferry_enqueue(queue, NULL, &calls, 0), FERRY_ERR_ARGUMENT, "ferry_enqueue", "fn");
    expect_error(ferry_enqueue(queue, count_call, NULL, 4), FERRY_ERR_ARGUMENT, "ferry_enqueue",
                 "arg");
    expect_ok(status_in_host_function(queue, count_call, &calls));
    assert_int_equal(calls, 1);
}
