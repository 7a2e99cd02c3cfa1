/* A blocking region or a data movement starts after the work in its device's default queue. */
#include "constructs/loops.h"

static ferry_queue *delayed_step(ferry_device *device, uint32_t *cells, uint32_t digit) {
    ferry_queue *queue = ferry_device_queue(device);
    enqueue_delay(queue);
    (void)enqueue_step(queue, cells, CELLS, digit);
    return queue;
}

/* Without offload targets, a region makes no call that Ferry could see. */
DEVICE_TEST(a_loop_needs_no_wait_after_a_call) {
    if (!TEST_HAVE_OFFLOAD) {
        skip();
    }
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    delayed_step(device, cells, 1);
    step_now(number_of(queue), cells, 2);
    delayed_step(device, cells, 3);
#pragma omp parallel num_threads(2)
#pragma omp masked filter(1)
    step_now(number_of(queue), cells, 4);
    expect_cells(queue, cells, CELLS, 1234);
}

OFFLOAD_TEST(nor_does_a_data_construct_or_a_copy) {
    uint32_t *host = host_zeros(CELLS * sizeof *host);
    int number = number_of(queue);
    int host_number = omp_get_initial_device();
    ferry_queue *own = ferry_device_queue(device);
    enqueue_delay(own);
    expect_ok(ferry_fill(own, host, &(uint32_t){1}, CELLS, sizeof *host));
#pragma omp target enter data map(to : host[0 : CELLS]) device(number)
    uint32_t *twin = omp_get_mapped_ptr(host, number);
    delayed_step(device, twin, 2);
#pragma omp target update from(host[0 : CELLS]) device(number)
    assert_int_equal(host[0], 12);

    delayed_step(device, twin, 3);
    assert_int_equal(omp_target_memcpy(host, twin, sizeof *host, 0, 0, host_number, number), 0);
    assert_int_equal(host[0], 123);

    const size_t one[] = {1}, origin[] = {0};
    delayed_step(device, twin, 4);
    assert_int_equal(omp_target_memcpy_rect(host, twin, sizeof *host, 1, one, origin, origin, one,
                                            one, host_number, number),
                     0);
    assert_int_equal(host[0], 1234);

    delayed_step(device, twin, 5);
#pragma omp target exit data map(from : host[0 : CELLS]) device(number)
    assert_int_equal(host[CELLS - 1], 12345);
}

OFFLOAD_TEST(other_queues_and_devices_are_not_waited_for) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    gate *gates[] = {close_gate(queue), close_gate(ferry_device_queue(ferry_device_find("host")))};
    step_now(number_of(queue), cells, 1);
    open_gate(gates[0]);
    open_gate(gates[1]);

    gate *held = close_gate(ferry_device_queue(device));
    step_in_order(queue, cells, 2);
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_cells(queue, cells, CELLS, 123);
    open_gate(held);
    expect_ok(ferry_device_wait(device));
    expect_ok(ferry_device_wait(ferry_device_find("host")));
}

OFFLOAD_TEST(a_failure_stays_for_the_next_wait) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    enqueue_failure(ferry_device_queue(device), FERRY_ERR_BOUNDS);
    step_now(number_of(queue), cells, 1);
    expect_error(ferry_queue_wait(ferry_device_queue(device)), FERRY_ERR_BOUNDS, "host function");
}

typedef struct stepping {
    int number;
    uint32_t *cells;
    uint32_t digit;
} stepping;

static void *step_on_thread(void *argument) {
    const stepping *own = argument;
    step_now(own->number, own->cells, own->digit);
    return NULL;
}

static ferry_status step_once(void *argument) {
    step_on_thread(argument);
    return FERRY_OK;
}

static ferry_status step_in_each_way(void *argument) {
    step_on_thread(argument);
#pragma omp parallel num_threads(2)
#pragma omp critical
    step_on_thread(argument);
    join_thread(start_thread(step_on_thread, argument));
    return FERRY_OK;
}

OFFLOAD_TEST(the_queues_own_host_functions_and_their_threads_do_not_wait_for_it) {
    ferry_queue *own = ferry_device_queue(device);
    stepping work = {number_of(queue), device_zeros(queue, CELLS * sizeof(uint32_t)), 2};
    delayed_step(device, work.cells, 1);
    expect_ok(ferry_enqueue(own, step_in_each_way, &work, sizeof work));
    expect_ok(enqueue_step(own, work.cells, CELLS, 3));
    expect_cells(own, work.cells, CELLS, 122223);
}

static ferry_status wait_for_queue(void *queue) {
    return ferry_queue_wait(queue);
}

OFFLOAD_TEST(another_queues_host_function_waits_unless_it_is_waited_for) {
    stepping work = {number_of(queue), device_zeros(queue, CELLS * sizeof(uint32_t)), 2};
    ferry_queue *own = delayed_step(device, work.cells, 1);
    expect_ok(ferry_enqueue(queue, step_once, &work, sizeof work));
    expect_ok(ferry_queue_wait(queue));
    expect_cells(queue, work.cells, CELLS, 12);

    for (int by_event = 0; by_event <= 1; by_event++) {
        gate *held = close_gate(queue);
        expect_ok(ferry_enqueue(queue, step_once, &work, sizeof work));
        expect_ok(by_event ? ferry_queue_wait_event(own, test_event(queue))
                           : ferry_enqueue(own, wait_for_queue, queue, 0));
        expect_ok(enqueue_step(own, work.cells, CELLS, 3));
        open_gate(held);
        expect_cells(own, work.cells, CELLS, by_event ? 122323 : 1223);
    }
}
