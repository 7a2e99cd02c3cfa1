/* Work runs in order, apart from its caller, on the values given at the call. */
#include "support/test.h"

enum { CELLS = 5000, BYTES = CELLS * sizeof(uint32_t) };

static ferry_status step_on_host(void *argument) {
    uint32_t *cells = argument;
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], 3);
    }
    return FERRY_OK;
}

/* Leaves 1234 in each of `cells`, through every kind of work. */
static void enqueue_mixed_work(ferry_queue *queue, uint32_t *cells, uint32_t *host) {
    expect_ok(ferry_fill(queue, cells, &(uint32_t){1}, CELLS, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_copy(queue, host, cells, BYTES));
    expect_ok(ferry_enqueue(queue, step_on_host, host, 0));
    expect_ok(ferry_copy(queue, cells, host, BYTES));
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
}

static void expect_mixed_work_runs(ferry_queue *queue) {
    uint32_t *cells = device_zeros(queue, BYTES);
    enqueue_mixed_work(queue, cells, host_zeros(BYTES));
    expect_cells(queue, cells, CELLS, 1234);
}

DEVICE_TEST(enqueueing_neither_waits_nor_runs_ahead) {
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t *host = host_zeros(BYTES);
    gate *held = close_gate(queue);
    enqueue_mixed_work(queue, cells, host);
    expect_still_zero(device, cells, CELLS);
    assert_int_equal(host[0], 0);
    open_gate(held);
    expect_cells(queue, cells, CELLS, 1234);
}

DEVICE_TEST(work_starts_without_a_wait) {
    uint32_t *host = host_zeros(BYTES);
    enqueue_mixed_work(queue, device_array(queue, BYTES), host);
    await_gate(close_gate(queue));
    assert_int_equal(host[CELLS - 1], 123);
}

DEVICE_TEST(a_long_chain_of_kernels_keeps_its_order) {
    enum { STEPS = 2000, FEW = 64 };
    uint32_t *cells = device_zeros(queue, BYTES);
    uint32_t *history = device_zeros(queue, STEPS * sizeof *history);
    uint32_t *expected = host_zeros(STEPS * sizeof *expected);
    for (uint32_t i = 0; i < STEPS; i++) {
        expected[i] = stepped(i > 0 ? expected[i - 1] : 0, i);
        expect_ok(enqueue_step(queue, cells, FEW, i));
        expect_ok(ferry_copy(queue, &history[i], &cells[i % FEW], sizeof *cells));
    }
    expect_contents(queue, history, expected, STEPS * sizeof *expected);
}

__attribute__((noinline)) static void enqueue_from_locals(ferry_queue *queue, uint32_t *to,
                                                          uint32_t *from) {
    uint32_t value = 7;
    expect_ok(ferry_fill(queue, from, &value, CELLS, sizeof value));
    expect_ok(ferry_copy_matrix(queue, to, 50, from, 50, 50, CELLS / 50, sizeof value, 0));
    expect_ok(enqueue_step(queue, to, CELLS, value + 1));
}

__attribute__((noinline)) static void overwrite_stack(void) {
    volatile unsigned char junk[32 << 10];
    for (size_t i = 0; i < sizeof junk; i++) {
        junk[i] = 0xA5;
    }
}

DEVICE_TEST(descriptors_and_arguments_are_taken_at_the_call) {
    uint32_t *to = device_zeros(queue, BYTES);
    uint32_t *from = device_zeros(queue, BYTES);
    gate *held = close_gate(queue);
    enqueue_from_locals(queue, to, from);
    overwrite_stack();
    open_gate(held);
    expect_cells(queue, to, CELLS, 78);
}

DEVICE_TEST(a_blocking_queue_finishes_each_call_before_it_returns) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint32_t *cells = place(queue, MEMORY_PINNED, host_zeros(BYTES), BYTES);
    uint32_t *host = host_zeros(BYTES);
    expect_ok(ferry_fill(blocking, cells, &(uint32_t){1}, CELLS, sizeof *cells));
    assert_int_equal(cells[CELLS - 1], 1);
    expect_ok(enqueue_step(blocking, cells, CELLS, 2));
    assert_int_equal(cells[CELLS - 1], 12);
    expect_ok(ferry_copy(blocking, host, cells, BYTES));
    assert_int_equal(host[CELLS - 1], 12);
    expect_ok(ferry_enqueue(blocking, step_on_host, host, 0));
    assert_int_equal(host[CELLS - 1], 123);
    assert_true(ferry_event_done(test_event(blocking)));
}

DEVICE_TEST(the_default_queue_belongs_to_its_device) {
    ferry_queue *own = expect_made(ferry_device_queue(device));
    assert_ptr_equal(ferry_device_queue(device), own);
    assert_ptr_equal(ferry_queue_device(own), device);
    expect_error(ferry_queue_destroy(own), FERRY_ERR_ARGUMENT, "ferry_queue_destroy", "default");
    expect_mixed_work_runs(own);
}

DEVICE_TEST(every_wait_mode_waits) {
    static const ferry_wait_mode modes[] = {FERRY_WAIT_SPIN, FERRY_WAIT_SLEEP, FERRY_WAIT_AUTO};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        test_case("mode %d", modes[i]);
        use_wait_mode(modes[i]);
        expect_mixed_work_runs(queue);
    }
}

static ferry_status count_slowly(void *counter) {
    let_others_run();
    return count_call(counter);
}

DEVICE_TEST(destroying_a_queue_waits_for_its_work) {
    atomic_int calls = 0;
    ferry_queue *brief = expect_made(ferry_queue_create(device, 0));
    expect_ok(ferry_enqueue(brief, count_slowly, &calls, 0));
    expect_ok(ferry_enqueue(brief, count_call, &calls, 0));
    expect_ok(ferry_queue_destroy(brief));
    assert_int_equal(calls, 2);
}

DEVICE_TEST(a_device_wait_covers_all_its_queues) {
    ferry_queue *queues[] = {queue, test_queue(device, 0), ferry_device_queue(device)};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        atomic_int calls = 0;
        expect_ok(ferry_enqueue(queues[i], count_slowly, &calls, 0));
        expect_ok(ferry_device_wait(device));
        assert_int_equal(calls, 1);
    }
}

OFFLOAD_TEST(a_device_wait_ignores_other_devices) {
    close_gate(test_queue(ferry_device_find("host"), 0));
    atomic_int *calls = enqueue_counter(queue);
    expect_ok(ferry_device_wait(device));
    assert_int_equal(*calls, 1);
}

DEVICE_TEST(queue_calls_refuse_bad_arguments) {
    expect_null(ferry_queue_create(NULL, 0), FERRY_ERR_ARGUMENT, "ferry_queue_create", "device");
    expect_null(ferry_queue_create(device, 64), FERRY_ERR_ARGUMENT, "ferry_queue_create", "flags");
    expect_null(ferry_device_queue(NULL), FERRY_ERR_ARGUMENT, "ferry_device_queue", "NULL");
    expect_error(ferry_queue_wait(NULL), FERRY_ERR_ARGUMENT, "ferry_queue_wait", "NULL");
    expect_error(ferry_device_wait(NULL), FERRY_ERR_ARGUMENT, "ferry_device_wait", "NULL");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    const ferry_wait_mode unknown = (ferry_wait_mode)77;
    expect_error(ferry_set_wait_mode(unknown), FERRY_ERR_ARGUMENT, "ferry_set_wait_mode", "77");
    assert_null(ferry_queue_device(NULL));
    expect_ok(ferry_queue_destroy(NULL));
    expect_mixed_work_runs(queue);
}
