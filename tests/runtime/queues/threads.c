/* Queues used from several threads, and queues that are blocked. */
#include "support/test.h"

enum { THREADS = 4, STEPS = 9, CELLS = 300, BYTES = CELLS * sizeof(uint32_t), BLOCKED = 32 };

typedef struct worker {
    ferry_queue *queue;
    uint32_t *cells;
    uint32_t result[CELLS];
    ferry_status status;
} worker;

static ferry_status step_slowly(void *argument) {
    worker *own = argument;
    let_others_run();
    own->result[0] = stepped(own->result[0], 1);
    return FERRY_OK;
}

static void *enqueue_slow_write(void *argument) {
    worker *own = argument;
    own->status = ferry_enqueue(own->queue, step_slowly, own, 0);
    if (own->status == FERRY_OK) {
        own->status = ferry_copy(own->queue, own->cells, own->result, sizeof *own->cells);
    }
    return NULL;
}

static void *enqueue_update(void *argument) {
    worker *own = argument;
    own->status = enqueue_step(own->queue, own->cells, 1, 2);
    return NULL;
}

DEVICE_TEST(order_holds_across_threads_that_have_exited) {
    worker *own = host_zeros(sizeof *own);
    *own = (worker){.queue = queue, .cells = device_zeros(queue, BYTES)};
    join_thread(start_thread(enqueue_slow_write, own));
    expect_ok(own->status);
    join_thread(start_thread(enqueue_update, own));
    expect_ok(own->status);
    expect_cells(queue, own->cells, 1, 12);
}

/* Leaves 123456789 in each result, using memory of its own. */
static void *run_steps(void *argument) {
    worker *own = argument;
    uint32_t *cells = ferry_clone(own->queue, own->result, CELLS, sizeof *cells);
    ferry_status status = status_of_pointer(cells);
    for (uint32_t digit = 1; digit <= STEPS && status == FERRY_OK; digit++) {
        status = enqueue_step(own->queue, cells, CELLS, digit);
    }
    if (status == FERRY_OK) {
        status = ferry_copy(own->queue, own->result, cells, BYTES);
    }
    if (status == FERRY_OK) {
        status = ferry_free(own->queue, cells);
    }
    own->status = status == FERRY_OK ? ferry_queue_wait(own->queue) : status;
    return NULL;
}

/* Even workers share `queue`, and odd ones each have their own. */
static worker *make_workers(ferry_queue *queue, size_t count) {
    worker *workers = host_zeros(count * sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i].queue = i % 2 == 0 ? queue : test_queue(ferry_queue_device(queue), 0);
    }
    return workers;
}

static void expect_steps_ran(const worker *workers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(workers[i].status, FERRY_OK);
        for (size_t cell = 0; cell < CELLS; cell++) {
            assert_int_equal(workers[i].result[cell], 123456789);
        }
    }
}

DEVICE_TEST(threads_may_share_queues) {
    pthread_t threads[2 * THREADS];
    worker *workers = make_workers(queue, COUNT_OF(threads));
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        threads[i] = start_thread(run_steps, &workers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        join_thread(threads[i]);
    }
    expect_steps_ran(workers, COUNT_OF(threads));
}

DEVICE_TEST(queues_work_inside_a_parallel_region) {
    worker *workers = make_workers(queue, THREADS);
#pragma omp parallel for num_threads(THREADS)
    for (size_t i = 0; i < THREADS; i++) {
        run_steps(&workers[i]);
    }
    expect_steps_ran(workers, THREADS);
}

DEVICE_TEST(queues_work_inside_openmp_tasks) {
    worker *workers = make_workers(queue, THREADS);
#pragma omp parallel num_threads(2)
#pragma omp single
    for (size_t i = 0; i < THREADS; i++) {
#pragma omp task
        run_steps(&workers[i]);
    }
    expect_steps_ran(workers, THREADS);
}

DEVICE_TEST(order_holds_across_the_threads_of_a_team) {
    uint32_t *cells = device_zeros(queue, BYTES);
    int failures = 0;
#pragma omp parallel for ordered schedule(static, 1) num_threads(THREADS) reduction(+ : failures)
    for (uint32_t digit = 1; digit <= STEPS; digit++) {
#pragma omp ordered
        failures += enqueue_step(queue, cells, CELLS, digit) != FERRY_OK;
    }
    assert_int_equal(failures, 0);
    expect_cells(queue, cells, CELLS, 123456789);
}

static void expect_queue_runs(ferry_queue *queue) {
    worker *own = make_workers(queue, 1);
    atomic_int *calls = enqueue_counter(queue);
    run_steps(own);
    expect_steps_ran(own, 1);
    assert_int_equal(*calls, 1);
}

DEVICE_TEST(queues_blocked_in_host_functions_do_not_stall_another) {
    for (int i = 0; i < BLOCKED; i++) {
        await_gate(close_gate(test_queue(device, 0)));
    }
    expect_queue_runs(queue);
}

DEVICE_TEST(queues_blocked_on_an_event_do_not_stall_another) {
    ferry_queue *source = test_queue(device, 0);
    gate *held = close_gate(source);
    ferry_event *event = test_event(source);
    atomic_int *calls = host_zeros(sizeof *calls);
    for (int i = 0; i < BLOCKED; i++) {
        ferry_queue *waiting = test_queue(device, 0);
        expect_ok(ferry_queue_wait_event(waiting, event));
        expect_ok(ferry_enqueue(waiting, count_call, calls, 0));
    }
    expect_queue_runs(queue);
    assert_int_equal(*calls, 0);
    open_gate(held);
    expect_ok(ferry_device_wait(device));
    assert_int_equal(*calls, BLOCKED);
}
