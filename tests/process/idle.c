/* Who uses the CPU while there is nothing to do. These tests read CPU time, so a slow or busy
 * machine makes them take longer but does not fail them. */
#include "support/test.h"

enum { CELLS = 100000 };

/* For much longer than the automatic mode would. */
static bool thread_keeps_spinning(pthread_t thread) {
    clockid_t clock = 0;
    assert_int_equal(pthread_getcpuclockid(thread, &clock), 0);
    for (int look = 0; look < 3000 && seconds_on(clock) < 0.05; look++) {
        sleep_milliseconds(10);
    }
    return seconds_on(clock) >= 0.05;
}

static void do_some_work(ferry_queue *queue) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    enqueue_counter(queue);
    expect_cells(queue, cells, CELLS, 1);
}

static void *wait_for_queue(void *queue) {
    return ferry_queue_wait(queue) == FERRY_OK ? queue : NULL;
}

/* Whether a thread that waits for a blocked queue behaves as `spins` says. */
static bool waiting_thread_behaves(ferry_queue *queue, bool spins) {
    gate *held = close_gate(queue);
    pthread_t thread = start_thread(wait_for_queue, queue);
    bool behaves = spins ? thread_keeps_spinning(thread) : process_falls_idle();
    open_gate(held);
    assert_non_null(join_thread(thread));
    return behaves;
}

DEVICE_TEST(only_a_spinning_wait_uses_the_cpu) {
    static const ferry_wait_mode modes[] = {FERRY_WAIT_AUTO, FERRY_WAIT_SPIN, FERRY_WAIT_SLEEP};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        test_case("mode %d", modes[i]);
        use_wait_mode(modes[i]);
        do_some_work(queue);
        assert_true(process_falls_idle());
        assert_true(waiting_thread_behaves(queue, modes[i] == FERRY_WAIT_SPIN));
    }
}

DEVICE_TEST(blocked_queues_use_no_cpu) {
    ferry_queue *waiting = test_queue(device, 0);
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    do_some_work(queue);
    gate *held = close_gate(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_queue_wait_event(waiting, test_event(queue)));
    expect_ok(enqueue_step(waiting, cells, CELLS, 2));
    assert_true(process_falls_idle());
    open_gate(held);
    expect_cells(waiting, cells, CELLS, 12);
}

CHILD_PROGRAM(wait_as_the_environment_says) {
    const char *mode = getenv("FERRY_WAIT");
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    assert_true(waiting_thread_behaves(queue, mode && strcmp(mode, "spin") == 0));
}

TEST(ferry_wait_chooses_the_first_mode) {
    expect_child_passes(wait_as_the_environment_says, HIDE_GPUS, "FERRY_WAIT=spin");
    expect_child_passes(wait_as_the_environment_says, HIDE_GPUS, "FERRY_WAIT=sleep");
    expect_child_passes(wait_as_the_environment_says, HIDE_GPUS, "FERRY_WAIT=auto");
}
