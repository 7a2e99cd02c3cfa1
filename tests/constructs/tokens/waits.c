/* OpenMP's own waits cover the constructs that are in queues. */
#include "constructs/loops.h"

#include <malloc.h>

static void step_late(ferry_queue *queue, uint32_t *cells, uint32_t digit) {
    enqueue_delay(queue);
    step_in_order(queue, cells, digit);
}

/* Gives what each kind of wait left in the cells. */
static void wait_in_each_way(uint32_t seen[static 5], ferry_queue *queue, uint32_t *cells) {
    step_late(queue, cells, 1);
#pragma omp taskwait
    seen[0] = first_cell(queue, cells);

    step_late(queue, cells, 2);
#pragma omp taskgroup
    step_late(queue, cells, 3);
    seen[1] = first_cell(queue, cells);

#pragma omp taskgroup
    {
#pragma omp task
        step_late(queue, cells, 4);
    }
    seen[2] = first_cell(queue, cells);

#pragma omp task
    {
        step_late(queue, cells, 5);
#pragma omp taskwait
        seen[3] = first_cell(queue, cells);
    }
#pragma omp taskwait

    step_late(queue, cells, 6);
#pragma omp taskwait
    seen[4] = first_cell(queue, cells);
}

DEVICE_TEST(taskwait_and_taskgroup_wait) {
    for (int threads = 0; threads <= 3; threads++) {
        test_case("%d threads", threads);
        uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
        uint32_t seen[5] = {0};
        if (threads == 0) {
            wait_in_each_way(seen, queue, cells);
        } else {
#pragma omp parallel num_threads(threads)
#pragma omp single
            wait_in_each_way(seen, queue, cells);
        }
        expect_elements(queue, seen, uint32_t, 1, 123, 1234, 12345, 123456);
    }
}

DEVICE_TEST(barriers_and_the_end_of_a_region_wait) {
    for (int threads = 1; threads <= 3; threads++) {
        for (int in_task = 0; in_task <= 1; in_task++) {
            test_case("%d threads, in a task %d", threads, in_task);
            uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
            uint32_t seen[2] = {0};
#pragma omp parallel num_threads(threads)
            for (uint32_t digit = 1; digit <= 2; digit++) {
#pragma omp masked
                if (in_task) {
#pragma omp task
                    step_late(queue, cells, digit);
                } else {
                    step_late(queue, cells, digit);
                }
                if (digit == 1) {
#pragma omp barrier
#pragma omp masked
                    seen[0] = first_cell(queue, cells);
                }
            }
            seen[1] = first_cell(queue, cells);
            expect_elements(queue, seen, uint32_t, 1, 12);
        }
    }
}

DEVICE_TEST(a_team_does_not_block_at_a_construct) {
    char *order = ferry_queue_token(queue);
    for (int threads = 1; threads <= 2; threads++) {
        gate *held = close_gate(queue);
        int count = 0;
        int seen = 0;
#pragma omp parallel num_threads(threads)
        {
            int made = 0;
#pragma omp single copyprivate(made)
            {
#pragma omp task shared(count) depend(inout : *order)
                count++;
                made = 1;
                enqueue_delay(queue);
#pragma omp task shared(count) depend(inout : *order)
                count++;
                open_gate(held);
            }
#pragma omp masked
            seen = made + count;
        }
        assert_int_equal(seen, 3);
    }
}

DEVICE_TEST(a_wait_of_openmps_covers_only_its_own_constructs) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *held_cells = device_zeros(queue, CELLS * sizeof *held_cells);
    uint32_t *cells = device_zeros(other, CELLS * sizeof *cells);
    gate *held = close_gate(queue);
    step_in_order(queue, held_cells, 1);
#pragma omp taskgroup
    step_in_order(other, cells, 1);
    for (uint32_t threads = 1; threads <= 2; threads++) {
#pragma omp parallel num_threads(threads)
#pragma omp single
        step_in_order(other, cells, threads + 1);
    }
    assert_int_equal(first_cell(other, cells), 123);
    open_gate(held);

    held = close_gate(other);
#pragma omp taskwait
    assert_int_equal(first_cell(queue, held_cells), 1);
    open_gate(held);
}

DEVICE_TEST(each_thread_of_a_team_waits_for_its_own) {
    enum { THREADS = 2, ROUNDS = 200 };
    char *order = ferry_queue_token(queue);
    atomic_int wrong = 0;
#pragma omp parallel num_threads(THREADS)
    for (int round = 0, count = 0; round < ROUNDS; round++) {
#pragma omp task shared(count) depend(inout : *order, count)
        count++;
#pragma omp task shared(count) depend(inout : count)
        count++;
#pragma omp taskwait
#pragma omp taskgroup
#pragma omp task shared(count) depend(inout : *order)
        count++;
        wrong += count != 3 * (round + 1);
    }
    assert_int_equal(wrong, 0);
}

TEST_ON(ON_HOST, teams_may_change_their_size_between_constructs) {
    enum { REGIONS = 3000 };
    char *order = ferry_queue_token(queue);
    int count = 0;
    for (int region = 1; region <= REGIONS; region++) {
#pragma omp parallel num_threads(1 + (region % 3))
#pragma omp single nowait
#pragma omp task shared(count) depend(inout : *order)
        count++;
        assert_int_equal(count, region);
    }
}

DEVICE_TEST(a_taskloop_works_beside_constructs) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    gate *held = close_gate(queue);
    step_in_order(queue, cells, 1);
    uint64_t sum = 0;
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wsign-conversion" /* in the code that Clang makes of the loop   \
                                                      */
#pragma omp taskloop reduction(+ : sum) num_tasks(4)
    for (uint64_t i = 0; i < 10; i++) {
        sum += i;
    }
#pragma clang diagnostic pop
    assert_int_equal(sum, 45);
    open_gate(held);
#pragma omp barrier
    assert_int_equal(first_cell(queue, cells), 1);
}

DEVICE_TEST(a_task_cannot_wait_for_what_comes_after_it_in_its_queue) {
    char *order = ferry_queue_token(queue);
#pragma omp task depend(inout : *order)
    {
#pragma omp task depend(inout : *order)
        let_others_run();
#pragma omp taskwait
    }
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "taskwait", "itself waiting");
    (void)ferry_queue_wait(queue); /* for the inner task, if that wait began before it was made */
}

static size_t heap_after(ferry_queue *queue, int rounds, bool in_team) {
    char *order = ferry_queue_token(queue);
    int count = 0;
#pragma omp parallel num_threads(2) if (in_team)
#pragma omp masked
    for (int round = 0; round < rounds; round++) {
#pragma omp target if (0) map(tofrom : count) nowait depend(inout : *order, count)
        count++;
#pragma omp task shared(count) depend(inout : *order)
        count++;
        (void)ferry_queue_wait(queue);
    }
    assert_int_equal(count, 2 * rounds);
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

TEST_ON(ON_HOST, a_program_that_uses_only_ferrys_waits_does_not_grow) {
    /* libomp takes memory a megabyte at a time. Tasks that stayed would take over ten. */
    enum { rounds = 2000, slack = 3 << 20 };
    for (int in_team = 0; in_team <= 1; in_team++) {
        size_t usual = heap_after(queue, rounds, in_team);
        assert_in_range(heap_after(queue, 10 * rounds, in_team), 0, usual + slack);
    }
}
