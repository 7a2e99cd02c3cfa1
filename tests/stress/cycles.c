/* Waits in host functions that could never end. */
#include "support/test.h"

typedef struct knot {
    ferry_queue *own, *other;
    ferry_status (*wait)(struct knot *);
    uint32_t *pinned;
} knot;

static ferry_status wait_for_queue(knot *tied) {
    return ferry_queue_wait(tied->other);
}

static ferry_status wait_for_device(knot *tied) {
    return ferry_device_wait(ferry_queue_device(tied->other));
}

static ferry_status wait_for_event(knot *tied) {
    ferry_event *event = ferry_event_record(tied->other);
    ferry_status status = ferry_event_wait(event);
    ferry_event_destroy(event);
    return status;
}

static ferry_status destroy_queue(knot *tied) {
    return ferry_queue_destroy(tied->other);
}

static ferry_status unpin(knot *tied) {
    return ferry_unpin(tied->other, tied->pinned);
}

static ferry_status hold_back(ferry_queue *queue, ferry_queue *behind) {
    ferry_event *event = ferry_event_record(behind);
    ferry_status status = ferry_queue_wait_event(queue, event);
    ferry_event_destroy(event);
    return status;
}

static ferry_status tie_and_wait(void *argument) {
    knot *tied = argument;
    ferry_status status = hold_back(tied->other, tied->own);
    return status == FERRY_OK ? tied->wait(tied) : status;
}

static ferry_device *another_device(void) {
    return expect_made(ferry_device_find(TEST_HAVE_CPU_DEVICES ? "cpu:1" : "host"));
}

DEVICE_TEST(a_wait_for_a_queue_that_is_held_behind_the_function_fails_and_changes_nothing) {
    require_pinning();
    static _Alignas(4096) uint32_t page[1024];
    ferry_status (*const waits[])(knot *) = {wait_for_queue, wait_for_device, wait_for_event,
                                             destroy_queue, unpin};
    knot tied = {queue, test_queue(another_device(), 0), .pinned = page};
    expect_ok(ferry_pin(page, COUNT_OF(page), sizeof *page));
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        test_case("wait %zu", i);
        tied.wait = waits[i];
        expect_ok(ferry_enqueue(queue, tie_and_wait, &tied, 0));
        expect_error(ferry_event_wait(test_event(queue)), FERRY_ERR_ARGUMENT, "host function");
        assert_int_equal(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT);
        (void)ferry_queue_wait(tied.other);
        expect_ok(ferry_queue_wait(tied.other));
    }
    expect_ok(ferry_unpin(queue, page));
}

enum { RING = 3 };

typedef struct ring {
    ferry_queue *queues[RING];
    atomic_size_t started, refused;
} ring;

typedef struct member {
    ring *ring;
    size_t index;
} member;

static ferry_status wait_for_next(void *argument) {
    const member *self = argument;
    for (self->ring->started++; self->ring->started < RING;) {
        sleep_milliseconds(1);
    }
    ferry_status status = ferry_queue_wait(self->ring->queues[(self->index + 1) % RING]);
    self->ring->refused += status == FERRY_ERR_ARGUMENT;
    return FERRY_OK;
}

DEVICE_TEST(in_a_ring_of_waits_just_one_fails) {
    ring *own = host_zeros(sizeof *own);
    for (size_t i = 0; i < RING; i++) {
        own->queues[i] = test_queue(device, 0);
    }
    for (size_t i = 0; i < RING; i++) {
        expect_ok(ferry_enqueue(own->queues[i], wait_for_next, &(member){own, i}, sizeof(member)));
    }
    expect_ok(ferry_device_wait(device));
    assert_int_equal(own->refused, 1);
}

static ferry_status wait_for_other(void *tied) {
    return wait_for_queue(tied);
}

DEVICE_TEST(a_long_wait_that_is_no_ring_goes_on) {
    knot tied = {.own = queue, .other = test_queue(device, 0)};
    ferry_queue *slow = test_queue(device, 0);
    gate *held = close_gate(slow);
    expect_ok(hold_back(tied.other, slow));
    expect_ok(ferry_enqueue(queue, wait_for_other, &tied, 0));
    sleep_milliseconds(100);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
}

static ferry_status clone_behind(void *argument) {
    knot *tied = argument;
    static const uint32_t cell;
    /* On a blocking queue, this is a wait already. */
    (void)hold_back(tied->other, tied->own);
    return status_of_pointer(ferry_clone(tied->other, &cell, 1, sizeof cell));
}

DEVICE_TEST(a_call_on_a_blocking_queue_is_such_a_wait) {
    knot tied = {.own = queue, .other = test_queue(device, FERRY_QUEUE_BLOCKING)};
    assert_int_equal(status_in_host_function(queue, clone_behind, &tied), FERRY_ERR_ARGUMENT);
    expect_ok(ferry_queue_wait(tied.other));
}
