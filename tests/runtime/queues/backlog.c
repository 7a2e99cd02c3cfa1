/* The bound on a queue's unfinished work. */
#include "support/test.h"

typedef struct full_queue {
    ferry_queue *queue;
    gate *held;
    atomic_int calls;
    atomic_bool accepted;
} full_queue;

/* Returns only if enqueueing does not block below the bound. The gate is one operation. */
static full_queue *fill_backlog(ferry_queue *queue) {
    full_queue *full = host_zeros(sizeof *full);
    full->queue = queue;
    full->held = close_gate(queue);
    for (int i = 1; i < FERRY_QUEUE_BACKLOG; i++) {
        expect_ok(ferry_enqueue(queue, count_call, &full->calls, 0));
    }
    return full;
}

static ferry_status enqueue_one_more(void *argument) {
    full_queue *full = argument;
    return ferry_enqueue(full->queue, count_call, &full->calls, 0);
}

static void *enqueue_from_thread(void *argument) {
    full_queue *full = argument;
    full->accepted = enqueue_one_more(full) == FERRY_OK;
    return NULL;
}

DEVICE_TEST(a_full_queue_blocks_a_thread_until_there_is_room) {
    full_queue *full = fill_backlog(queue);
    pthread_t thread = start_thread(enqueue_from_thread, full);
    let_others_run();
    bool accepted_early = full->accepted;
    open_gate(full->held);
    join_thread(thread);
    expect_ok(ferry_queue_wait(queue));
    assert_false(accepted_early);
    assert_true(full->accepted);
    assert_int_equal(full->calls, FERRY_QUEUE_BACKLOG);
}

DEVICE_TEST(a_full_queue_refuses_a_host_function) {
    full_queue *full = fill_backlog(queue);
    assert_int_equal(status_in_host_function(test_queue(device, 0), enqueue_one_more, full),
                     FERRY_ERR_LIMIT);
    open_gate(full->held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(full->calls, FERRY_QUEUE_BACKLOG - 1);
}
