/* The other dependences of a construct that has a token. */
#include "constructs/loops.h"

static void in_teams_of_each_size(void (*body)(ferry_queue *, uint32_t *), ferry_queue *queue,
                                  uint32_t expected) {
    for (int threads = 0; threads <= 2; threads++) {
        test_case("%d threads", threads);
        uint32_t value = 0;
        if (threads == 0) {
            body(queue, &value);
        } else {
#pragma omp parallel num_threads(threads)
#pragma omp single
            body(queue, &value);
        }
        expect_ok(ferry_queue_wait(queue));
        assert_int_equal(value, expected);
    }
}

DEVICE_TEST(in_a_team_a_construct_follows_a_task_without_blocking) {
    char *order = ferry_queue_token(queue);
    uint32_t value = 0;
    atomic_bool is_open = false;
#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp task shared(value, is_open) depend(out : value)
        {
            while (!is_open) {
                sleep_milliseconds(1);
            }
            value = 1;
        }
        for (uint32_t digit = 2; digit <= 3; digit++) {
#pragma omp target if (0) map(tofrom : value) nowait depend(inout : *order, value)
            value = stepped(value, digit);
        }
        let_others_run();
        is_open = true;
#pragma omp task shared(value) depend(inout : value)
        value = stepped(value, 4);
    }
    assert_int_equal(value, 1234);
}

static void *wait_on_thread(void *queue) {
    return ferry_queue_wait(queue) == FERRY_OK ? queue : NULL;
}

DEVICE_TEST(a_construct_of_serial_code_needs_nothing_more_of_its_thread) {
    char *order = ferry_queue_token(queue);
    uint32_t value = 0;
    enqueue_delay(queue);
    for (uint32_t digit = 1; digit <= 3; digit++) {
        char *own = digit == 2 ? (char *)&value : order;
#pragma omp task shared(value) depend(inout : *own, value)
        value = stepped(value, digit);
    }
    assert_non_null(join_thread(start_thread(wait_on_thread, queue)));
    assert_int_equal(value, 123);
}

/* It starts LLVM's helper threads, which do not survive the threads that other tests end. */
CHILD_PROGRAM(copies_after_a_construct) {
#if TEST_HAVE_OFFLOAD
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    char *order = ferry_queue_token(queue);
    int host = omp_get_initial_device();
    uint32_t value = 0;
    uint32_t copies[2] = {0};
    omp_depend_t objects[2];
#pragma omp depobj(objects[0]) depend(in : value)
#pragma omp depobj(objects[1]) depend(inout : *order)
    for (uint32_t i = 0; i < 2; i++) {
        enqueue_delay(queue);
#pragma omp task shared(value) depend(inout : *order, value)
        value = stepped(value, i + 1);
        assert_int_equal(omp_target_memcpy_async(&copies[i], &value, sizeof value, 0, 0, host, host,
                                                 1, &objects[i]),
                         0);
    }
    expect_elements(queue, copies, uint32_t, 1, 12);
    clean_up();
#endif
}

TEST(an_asynchronous_copy_keeps_its_dependences) {
    if (!TEST_HAVE_OFFLOAD) {
        skip();
    }
    expect_child_passes(copies_after_a_construct, HIDE_GPUS);
}

CHILD_PROGRAM(cancels_a_group) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    char *order = ferry_queue_token(queue);
    int value = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskgroup
    {
#pragma omp task shared(value) depend(out : value)
        {
            let_others_run();
#pragma omp cancel taskgroup
        }
#pragma omp task shared(value) depend(inout : *order, value)
        {
#pragma omp cancel taskgroup
        }
    }
    expect_ok(ferry_queue_wait(queue));
}

TEST(a_cancelled_group_does_not_hold_the_queue) {
    expect_child_passes(cancels_a_group, HIDE_GPUS, "OMP_CANCELLATION=true");
}

static void wait_with_ferry_alone(ferry_queue *queue, uint32_t *value) {
    char *order = ferry_queue_token(queue);
    enqueue_delay(queue);
#pragma omp task depend(inout : *order, *value)
    *value = stepped(*value, 1);
#pragma omp task depend(inout : *value)
    *value = stepped(*value, 2);
#pragma omp task depend(inout : *order) depend(mutexinoutset : *value)
    *value = stepped(*value, 3);
    *value = ferry_queue_wait(queue) == FERRY_OK ? stepped(*value, 4) : 0;
}

DEVICE_TEST(a_wait_of_ferrys_runs_the_tasks_that_its_constructs_need) {
    in_teams_of_each_size(wait_with_ferry_alone, queue, 1234);
}

DEVICE_TEST(every_thread_of_a_team_may_be_in_such_a_wait) {
    enum { THREADS = 3 };
    ferry_queue *queues[THREADS];
    uint32_t values[THREADS] = {0};
    for (size_t i = 0; i < THREADS; i++) {
        queues[i] = test_queue(device, 0);
    }
#pragma omp parallel for num_threads(THREADS)
    for (size_t i = 0; i < THREADS; i++) {
        wait_with_ferry_alone(queues[i], &values[i]);
    }
    expect_elements(queue, values, uint32_t, 1234, 1234, 1234);
}

DEVICE_TEST(constructs_of_two_queues_follow_each_other_by_themselves) {
    ferry_queue *other = test_queue(device, 0);
    char *orders[] = {ferry_queue_token(queue), ferry_queue_token(other)};
    uint32_t value = 0;
    gate *held = close_gate(queue);
    for (uint32_t digit = 1; digit <= 4; digit++) {
#pragma omp task shared(value) depend(inout : *orders[(digit - 1) % 2], value)
        value = stepped(value, digit);
    }
    ferry_event *end = test_event(other);
    open_gate(held);
    while (!ferry_event_done(end)) {
        sleep_milliseconds(1);
    }
    assert_int_equal(value, 1234);
}

DEVICE_TEST(readers_do_not_wait_for_each_other) {
    ferry_queue *other = test_queue(device, 0);
    char *first = ferry_queue_token(queue);
    char *second = ferry_queue_token(other);
    int value = 3;
    int copies[3] = {0};
    gate *held = close_gate(queue);
#pragma omp task shared(value, copies) depend(inout : *first) depend(in : value)
    copies[0] = value;
#pragma omp task shared(value, copies) depend(inout : *second) depend(in : value)
    copies[1] = value;
#pragma omp task shared(value, copies) depend(in : value) if (0)
    copies[2] = value;
    expect_elements(other, copies, int, 0, 3, 3);
#pragma omp task shared(value) depend(inout : *second) depend(out : value)
    value = 4;
    let_others_run();
    open_gate(held);
    expect_ok(ferry_queue_wait(other));
    expect_elements(queue, copies, int, 3, 3, 3);
    assert_int_equal(value, 4);
}

static void depend_on_all_memory(ferry_queue *queue, uint32_t *value) {
    char *order = ferry_queue_token(queue);
    enqueue_delay(queue);
#pragma omp task depend(inout : *order)
    *value = stepped(*value, 1);
#pragma omp task depend(inout : omp_all_memory)
    {
        let_others_run();
        *value = stepped(*value, 2);
    }
#pragma omp task depend(inout : *order)
    *value = stepped(*value, 3);
#pragma omp taskwait
}

/* It changes the way of all later constructs, so it is a process of its own. */
CHILD_PROGRAM(depends_on_all_memory) {
    in_teams_of_each_size(depend_on_all_memory, ferry_device_queue(ferry_device_find("host")), 123);
}

TEST(a_dependence_on_all_memory_covers_tokens) {
    expect_child_passes(depends_on_all_memory, HIDE_GPUS);
}

DEVICE_TEST(a_token_works_through_a_depend_object) {
    char *order = ferry_queue_token(queue);
    omp_depend_t object;
    int value = 0;
    gate *held = close_gate(queue);
#pragma omp depobj(object) depend(inout : *order)
#pragma omp task shared(value) depend(depobj : object)
    value++;
    let_others_run();
    assert_int_equal(value, 0);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(value, 1);
#pragma omp depobj(object) destroy
}
