/* Buffers that are destroyed while their queue is busy. */
#include "support/test.h"

#include <omp.h>

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

static ferry_buffer *buffer_of(ferry_queue *queue, uint32_t *host) {
    return expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
}

static void step_with_tofrom(int number, uint32_t *cells, uint32_t digit) {
#pragma omp target map(tofrom : cells[0 : CELLS]) device(number)
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], digit);
    }
}

OFFLOAD_TEST(a_map_clause_copies_once_the_last_buffer_is_destroyed) {
    int number = ferry_device_omp_number(device);
    uint32_t *host = host_zeros(BYTES);
    uint32_t *seen = host_zeros(BYTES);
    ferry_buffer *first = buffer_of(queue, host);
    ferry_buffer *second = buffer_of(queue, host);
    uint32_t *twin = ferry_buffer_device(first);
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, twin, &(uint32_t){7}, CELLS, sizeof *twin));
    expect_ok(ferry_copy(queue, seen, twin, BYTES));
    expect_ok(ferry_buffer_destroy(queue, first));
    assert_true(omp_target_is_present(host, number));
    expect_ok(ferry_buffer_destroy(queue, second));

    host[0] = 4;
    step_with_tofrom(number, host, 2);
    assert_int_equal(host[0], 42);
    open_gate(held);
    expect_cells(queue, seen, CELLS, 7);
}

OFFLOAD_TEST(a_new_buffer_at_the_same_address_has_a_twin_of_its_own) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *host = host_zeros((size_t)2 * BYTES);
    for (size_t offset = 0; offset <= CELLS / 2; offset += CELLS / 2) {
        ferry_buffer *old = buffer_of(queue, host);
        gate *held = close_gate(queue);
        expect_ok(ferry_fill(queue, ferry_buffer_device(old), &(uint32_t){9}, CELLS, sizeof *host));
        expect_ok(ferry_buffer_destroy(queue, old));
        ferry_buffer *fresh = buffer_of(other, host + offset);
        expect_ok(ferry_buffer_to_device(other, fresh));
        expect_ok(ferry_queue_wait(other));
        open_gate(held);
        expect_ok(ferry_queue_wait(queue));
        expect_cells(other, ferry_buffer_device(fresh), CELLS, 0);
        expect_ok(ferry_buffer_destroy(other, fresh));
    }
}

static ferry_status step_with_one(void *cells) {
    step_with_tofrom(omp_get_default_device(), cells, 1);
    return FERRY_OK;
}

OFFLOAD_TEST(each_host_function_gets_the_buffer_that_lived_when_it_was_enqueued) {
    uint32_t *host = host_zeros(BYTES);
    gate *held = close_gate(queue);
    for (uint32_t digit = 2; digit <= 4; digit++) {
        ferry_buffer *buffer = buffer_of(queue, host);
        expect_ok(ferry_buffer_to_device(queue, buffer));
        expect_ok(enqueue_step(queue, ferry_buffer_device(buffer), CELLS, digit));
        expect_ok(ferry_enqueue(queue, step_with_one, host, 0));
        expect_ok(ferry_buffer_to_host(queue, buffer));
        expect_ok(ferry_buffer_destroy(queue, buffer));
    }
    expect_ok(ferry_enqueue(queue, step_with_one, host, 0));
    open_gate(held);
    expect_cells(queue, host, CELLS, 2131411);
}

static ferry_status use_every_construct(void *argument) {
    uint32_t *cells = argument;
#pragma omp target update from(cells[1 : 2])
    cells[1] = stepped(cells[1], 2);
#pragma omp target update to(cells[1 : 1])
#pragma omp target data map(tofrom : cells[0 : CELLS]) use_device_ptr(cells)
#pragma omp target is_device_ptr(cells)
    cells[1] = stepped(cells[1], 3);
#pragma omp target
    cells[1] = stepped(cells[1], 4);
#pragma omp target map(always, from : cells[1 : 1])
    cells[1] = stepped(cells[1], 5);
    cells[1] = stepped(cells[1], 6);
#pragma omp target enter data map(always, to : cells[1 : 1])
#pragma omp target map(present, alloc : cells[1 : 1])
    cells[1] = stepped(cells[1], 7);
#pragma omp target exit data map(always, from : cells[1 : 1])
    return FERRY_OK;
}

OFFLOAD_TEST(an_earlier_host_function_may_use_any_construct) {
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *buffer = buffer_of(queue, host);
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, ferry_buffer_device(buffer), &(uint32_t){1}, CELLS, sizeof *host));
    expect_ok(ferry_enqueue(queue, use_every_construct, host, 0));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    open_gate(held);
    expect_elements(queue, host, uint32_t, 0, 1234567, 1, 0);
}

typedef struct field {
    uint32_t *cells;
} field;

static ferry_status step_through_a_member(void *argument) {
    field *own = argument;
#pragma omp target map(to : own->cells) map(tofrom : own -> cells[0 : CELLS])
    own->cells[0] = stepped(own->cells[0], 2);
    return FERRY_OK;
}

OFFLOAD_TEST(a_construct_that_needs_the_mapping_itself_fails_once_that_has_ended) {
    field own = {host_zeros(BYTES)};
    ferry_buffer *buffer = buffer_of(queue, own.cells);
    expect_ok(
        ferry_fill(queue, ferry_buffer_device(buffer), &(uint32_t){1}, CELLS, sizeof(uint32_t)));
    expect_ok(ferry_enqueue(queue, step_through_a_member, &own, 0));
    expect_cells(queue, ferry_buffer_device(buffer), 1, 12);
    gate *held = close_gate(queue);
    expect_ok(ferry_enqueue(queue, step_through_a_member, &own, 0));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    open_gate(held);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "ferry_buffer_destroy", "wait");
}
