/* Very many queues, and very many operations. */
#include "resident.h"

enum { QUEUES = 1000, CELLS = 8, LAPS = 3 };

/* All are parked behind one gate before any runs. */
DEVICE_TEST(a_thousand_queues_pass_one_array_along) {
    ferry_queue **queues = (ferry_queue **)host_zeros(QUEUES * sizeof *queues);
    for (size_t i = 0; i < QUEUES; i++) {
        queues[i] = test_queue(device, 0);
    }
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    atomic_int *calls = host_zeros(sizeof *calls);
    uint32_t expected = 0;
    gate *held = close_gate(queue);
    ferry_queue *previous = queue;
    for (uint32_t turn = 0; turn < LAPS * QUEUES; turn++) {
        ferry_queue *next = queues[turn % QUEUES];
        ferry_event *done = expect_made(ferry_event_record(previous));
        expect_ok(ferry_queue_wait_event(next, done));
        ferry_event_destroy(done);
        uint32_t *moved = expect_made(ferry_clone(next, cells, CELLS, sizeof *cells));
        expect_ok(ferry_free(next, turn > 0 ? cells : NULL));
        cells = moved;
        expect_ok(enqueue_step(next, cells, CELLS, turn));
        expect_ok(ferry_enqueue(next, count_call, calls, 0));
        expected = stepped(expected, turn);
        previous = next;
    }
    open_gate(held);
    expect_ok(ferry_device_wait(device));
    assert_int_equal(*calls, LAPS * QUEUES);
    expect_cells(previous, cells, CELLS, expected);
    expect_ok(ferry_free(previous, cells));
}

typedef struct torrent {
    ferry_queue *queue;
    uint32_t *cells;
    size_t turns;
    atomic_size_t turns_enqueued;
} torrent;

/* Each turn is an allocation, two copies and a free. */
static void *enqueue_turns(void *argument) {
    torrent *own = argument;
    bool ok = true;
    for (; ok && own->turns_enqueued < own->turns; own->turns_enqueued++) {
        size_t from = own->turns_enqueued % 2;
        uint32_t *between = ferry_alloc(own->queue, 1, sizeof *between);
        ok = ferry_copy(own->queue, between, &own->cells[from], sizeof *between) == FERRY_OK &&
             ferry_copy(own->queue, &own->cells[1 - from], between, sizeof *between) == FERRY_OK &&
             ferry_free(own->queue, between) == FERRY_OK;
    }
    return ok ? own : NULL;
}

TEST_ON(ON_GPU | ON_HOST, a_million_operations_run_ahead_in_bounded_memory) {
    enum { BYTES_EACH = 640 };
    torrent *own = host_zeros(sizeof *own);
    *own = (torrent){queue, upload(queue, (uint32_t[]){7, 0}, 2 * sizeof(uint32_t)), 250000, 0};
    size_t limit = resident_bytes() + (size_t)FERRY_QUEUE_BACKLOG * BYTES_EACH;
    gate *held = close_gate(queue);
    pthread_t thread = start_thread(enqueue_turns, own);
    size_t seen = 0;
    do {
        seen = own->turns_enqueued;
        sleep_milliseconds(50);
    } while (seen == 0 || seen != own->turns_enqueued);
    size_t while_held = resident_bytes();
    open_gate(held);
    assert_non_null(join_thread(thread));
    assert_in_range(seen, 1, FERRY_QUEUE_BACKLOG / 2);
    assert_in_range(while_held, 0, limit);
    expect_resident_below(limit);
    expect_cells(queue, own->cells, 2, 7);
}
