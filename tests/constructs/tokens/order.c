/* A construct that depends on a queue's token is one of its operations. */
#include "constructs/loops.h"

DEVICE_TEST(a_queue_keeps_one_token_of_its_own) {
    enum { QUEUES = 200 };
    char *tokens[QUEUES];
    for (size_t i = 0; i < QUEUES; i++) {
        ferry_queue *own = test_queue(device, 0);
        tokens[i] = expect_made(ferry_queue_token(own));
        assert_ptr_equal(ferry_queue_token(own), tokens[i]);
        for (size_t k = 0; k < i; k++) {
            assert_ptr_not_equal(tokens[i], tokens[k]);
        }
    }
    expect_null(ferry_queue_token(NULL), FERRY_ERR_ARGUMENT, "ferry_queue_token", "queue");
}

DEVICE_TEST(loops_take_their_place_among_ferrys_calls_and_do_not_block) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    gate *held = close_gate(queue);
    step_in_order(queue, cells, 1);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    step_in_order(queue, cells, 3);
    step_in_order(queue, cells, 4);
    expect_ok(enqueue_step(queue, cells, CELLS, 5));
    let_others_run();
    expect_still_zero(device, cells, CELLS);
    open_gate(held);
    expect_cells(queue, cells, CELLS, 12345);
}

DEVICE_TEST(a_blocking_queue_waits_for_its_loops) {
    ferry_queue *blocking = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint32_t *cells = device_zeros(blocking, CELLS * sizeof *cells);
    step_in_order(blocking, cells, 7);
    assert_int_equal(first_cell(blocking, cells), 7);
}

DEVICE_TEST(events_order_loops_across_queues) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    enqueue_delay(queue);
    step_in_order(queue, cells, 1);
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    step_in_order(other, cells, 2);
    expect_cells(other, cells, CELLS, 12);
}

typedef struct sample {
    const uint32_t *from;
    uint32_t value;
} sample;

static ferry_status take_sample(void *argument) {
    sample *own = argument;
    own->value = *own->from;
    return FERRY_OK;
}

DEVICE_TEST(data_constructs_move_data_in_queue_order) {
    uint32_t *host = host_zeros(CELLS * sizeof *host);
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    sample updated = {host, 0};
    gate *held = close_gate(queue);
#pragma omp target enter data map(to : host[0 : CELLS]) device(number) nowait depend(inout : *order)
    for (uint32_t digit = 2; digit <= 3; digit++) {
#pragma omp target teams distribute parallel for map(present, alloc : host[0 : CELLS])             \
    device(number) nowait                                                                          \
    depend(inout : *order)
        for (int i = 0; i < CELLS; i++) {
            host[i] = stepped(host[i], digit);
        }
        if (digit == 2) {
#pragma omp target update from(host[0 : CELLS]) device(number) nowait depend(inout : *order)
            expect_ok(ferry_enqueue(queue, take_sample, &updated, 0));
        }
    }
#pragma omp target exit data map(from : host[0 : CELLS]) device(number)                            \
    nowait depend(inout : *order)
    for (size_t i = 0; i < CELLS; i++) {
        host[i] = 1;
    }
    open_gate(held);
    expect_cells(queue, host, CELLS, 123);
    assert_int_equal(updated.value, 12);
}

DEVICE_TEST(a_reduction_arrives_in_queue_order) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    uint32_t sum = 5;
    sample seen = {&sum, 0};
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
#pragma omp target teams distribute parallel for reduction(+ : sum) device(number)                 \
    is_device_ptr(cells) nowait                                                                    \
    depend(inout : *order)
    for (int i = 0; i < CELLS; i++) {
        sum += cells[i];
    }
    expect_ok(ferry_enqueue(queue, take_sample, &seen, 0));
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(seen.value, 5 + (3 * CELLS));
}

OFFLOAD_TEST(a_loop_runs_on_the_default_device_of_the_thread_that_met_it) {
    ferry_queue *on_host = test_queue(ferry_device_find("host"), 0);
    char *order = ferry_queue_token(on_host);
    int earlier = omp_get_default_device();
    int is_host[2] = {-1, -1};
    for (int i = 0; i < 2; i++) {
        omp_set_default_device(i == 0 ? number_of(queue) : number_of(on_host));
#pragma omp target map(from : is_host[i : 1]) nowait depend(inout : *order)
        is_host[i] = omp_is_initial_device();
    }
    omp_set_default_device(earlier);
    expect_ok(ferry_queue_wait(on_host));
    assert_int_equal(is_host[0], 0);
    assert_int_equal(is_host[1], 1);
}

DEVICE_TEST(a_loop_keeps_a_buffer_that_is_destroyed_after_it) {
    uint32_t *host = host_zeros(CELLS * sizeof *host);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    gate *held = close_gate(queue);
    expect_ok(ferry_buffer_to_device(queue, buffer));
    expect_ok(enqueue_step(queue, ferry_buffer_device(buffer), CELLS, 1));
#pragma omp target teams distribute parallel for device(number) nowait depend(inout : *order)
    for (int i = 0; i < CELLS; i++) {
        host[i] = stepped(host[i], 2);
    }
#pragma omp target update from(host[0 : CELLS]) device(number) nowait depend(inout : *order)
    expect_ok(ferry_buffer_destroy(queue, buffer));
    open_gate(held);
    expect_cells(queue, host, CELLS, 12);
}

DEVICE_TEST(tasks_run_in_queue_order_with_their_private_copies) {
    char *order = ferry_queue_token(queue);
    uint32_t value = 0;
    uint32_t digits[40] = {0};
    gate *held = close_gate(queue);
    for (uint32_t digit = 1; digit <= 2; digit++) {
        digits[39] = digit;
#pragma omp task shared(value) firstprivate(digits) depend(inout : *order)
        value = stepped(value, digits[39]);
    }
#pragma omp task untied shared(value) depend(in : *order)
    {
        value = stepped(value, 3);
#pragma omp taskyield
        value = stepped(value, 4);
    }
#pragma omp target if (0) map(tofrom : value) nowait depend(out : *order)
    value = stepped(value, 5);
    let_others_run();
    assert_int_equal(value, 0);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(value, 12345);
}

DEVICE_TEST(a_construct_that_blocks_waits_for_the_queue) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    uint32_t seen = 0;
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
#pragma omp target device(number) is_device_ptr(cells) map(from : seen) depend(inout : *order)
    seen = cells[0];
    assert_int_equal(seen, 1);

    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
#pragma omp taskwait depend(in : *order)
    assert_int_equal(first_cell(queue, cells), 12);
}

DEVICE_TEST(a_construct_with_two_tokens_is_in_both_queues) {
    ferry_queue *other = test_queue(device, 0);
    char *first = ferry_queue_token(queue);
    char *second = ferry_queue_token(other);
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    int number = number_of(queue);
    enqueue_delay(other);
    expect_ok(enqueue_step(other, cells, CELLS, 1));
#pragma omp task depend(inout : *first, *second)
    {
        let_others_run();
        step_now(number, cells, 2);
    }
    expect_ok(enqueue_step(other, cells, CELLS, 3));
    expect_cells(other, cells, CELLS, 123);
}

DEVICE_TEST(a_failed_queue_skips_its_constructs_and_says_so) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    enqueue_failure(queue, FERRY_ERR_BOUNDS);
    step_in_order(queue, cells, 1);
#pragma omp taskwait
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "host function");
    step_in_order(queue, cells, 2);
    expect_cells(queue, cells, CELLS, 2);
}

DEVICE_TEST(a_task_with_a_detach_clause_is_refused) {
    char *order = ferry_queue_token(queue);
    omp_event_handle_t event = 0; // NOLINT(*.EnumCastOutOfRange): the clause sets it
#pragma omp task detach(event) depend(inout : *order)
    let_others_run();
    omp_fulfill_event(event);
#pragma omp taskwait
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "construct", "detach");
}

DEVICE_TEST(a_task_with_an_in_reduction_clause_fails_its_queue) {
    char *order = ferry_queue_token(queue);
    int sum = 0;
#pragma omp taskgroup task_reduction(+ : sum)
#pragma omp task in_reduction(+ : sum) depend(inout : *order)
    sum++;
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "in_reduction");
}

DEVICE_TEST(a_task_inherits_its_makers_settings_and_leaves_none_behind) {
    char *order = ferry_queue_token(queue);
    int seen[2] = {0};
    omp_sched_t schedule = omp_sched_auto;
    int chunk = 0;
    omp_get_schedule(&schedule, &chunk);
#pragma omp target if (0) thread_limit(1) map(seen) nowait depend(inout : *order)
    seen[0] = 1;
    omp_set_schedule(omp_sched_dynamic, 7);
#pragma omp task shared(seen) firstprivate(schedule) depend(inout : *order)
    {
        omp_get_schedule(&schedule, &seen[0]);
#pragma omp parallel num_threads(2)
#pragma omp single
        seen[1] = omp_get_num_threads();
    }
    omp_set_schedule(schedule, chunk);
    expect_elements(queue, seen, int, 7, 2);
}

typedef struct counting {
    ferry_queue *queue;
    uint32_t *cells;
} counting;

enum { THREADS = 4, ROUNDS = 50 };

static void *count_up(void *argument) {
    ferry_queue *queue = ((counting *)argument)->queue;
    uint32_t *cells = ((counting *)argument)->cells;
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp target teams distribute parallel for nowait depend(inout : *order) device(number)      \
    is_device_ptr(cells)
        for (int i = 0; i < CELLS; i++) {
            cells[i]++;
        }
    }
    return NULL;
}

static void *count_up_in_a_task(void *argument) {
    char *order = ferry_queue_token(((counting *)argument)->queue);
#pragma omp task depend(inout : *order)
    count_up(argument);
    return NULL;
}

/* LLVM's helper threads do not survive the end of a thread, so this is a process of its own. */
CHILD_PROGRAM(counts_on_many_threads) {
    ferry_queue *queue = expect_made(ferry_queue_create(ferry_device_find(NULL), 0));
    counting shared = {queue, device_zeros(queue, CELLS * sizeof(uint32_t))};
    for (int wave = 0; wave < 2; wave++) {
        pthread_t threads[THREADS];
        gate *held = close_gate(queue);
        for (size_t i = 0; i < THREADS; i++) {
            threads[i] = start_thread(count_up, &shared);
        }
        for (size_t i = 0; i < THREADS; i++) {
            join_thread(threads[i]);
        }
        open_gate(held);
    }
#pragma omp parallel num_threads(THREADS)
    count_up(&shared);
    enqueue_delay(queue);
    join_thread(start_thread(count_up_in_a_task, &shared));
    expect_ok(ferry_queue_wait(queue));
    expect_cells(queue, shared.cells, CELLS, (3 * THREADS + 1) * ROUNDS);
    clean_up();
}

DEVICE_TEST(any_thread_may_give_a_queue_loops) {
    expect_child_passes_on(device, counts_on_many_threads, NULL);
}

CHILD_PROGRAM(gets_its_first_token_in_the_clause_and_exits) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    enqueue_delay(queue);
    atomic_int *counter = enqueue_counter(queue);
    static int seen;
    const int *count = (const int *)counter;
#pragma omp target if (0) map(seen) is_device_ptr(count) nowait depend(                            \
        inout : *ferry_queue_token(queue))
    seen = *count;
    enqueue_delay(queue);
#pragma omp task depend(inout : *ferry_queue_token(queue))
    print_message("the loop saw %d\n", seen);
}

TEST(constructs_that_are_left_at_exit_run) {
    expect_words(output_of_child(NULL, gets_its_first_token_in_the_clause_and_exits, HIDE_GPUS),
                 "the loop saw 1\n");
}
