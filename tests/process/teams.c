/* A program's own OpenMP teams and tasks, beside Ferry's threads. */
#include "support/test.h"

#include <omp.h>
#include <stdio.h>

enum { CELLS = 1 << 20, BYTES = CELLS * sizeof(uint32_t) };

static ferry_status run_own_team(void *unused) {
    (void)unused;
    atomic_int members = 0;
#pragma omp parallel
    members++;
    return members > 0 ? FERRY_OK : FERRY_ERR_DEVICE;
}

/* A team takes a while to start, and the task comes in the middle of that. */
CHILD_PROGRAM(start_a_task_beside_a_team) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    uint32_t *cells = expect_made(ferry_alloc(queue, CELLS, sizeof *cells));
    if (getenv("IN_HOST_FUNCTION")) {
        expect_ok(ferry_enqueue(queue, run_own_team, NULL, 0));
    }
    expect_ok(ferry_fill(queue, cells, &(uint32_t){0}, CELLS, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    sleep_milliseconds(1);
    int result = 0;
#pragma omp target nowait map(tofrom : result)
    result = 1;
#pragma omp taskwait
    assert_int_equal(result, 1);
    expect_cells(queue, cells, CELLS, 1);
}

TEST_ON(ON_CPU | ON_HOST, a_first_target_task_may_meet_the_start_of_a_team) {
    for (int run = 0; run < 3; run++) {
        expect_child_passes_on(device, start_a_task_beside_a_team, "OMP_NUM_THREADS=100");
        expect_child_passes_on(device, start_a_task_beside_a_team, "OMP_NUM_THREADS=100",
                               "IN_HOST_FUNCTION=1");
    }
}

static ferry_status await_flag(void *flag) {
    while (!*(atomic_bool *)flag) {
        sleep_milliseconds(1);
    }
    return FERRY_OK;
}

/* The first task is made during a host function, and the second while the first starts teams. */
CHILD_PROGRAM(start_a_task_beside_another) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    static atomic_bool may_return;
    int first = 0;
    int second = 0;
    omp_set_max_active_levels(2);
    expect_ok(ferry_enqueue(queue, await_flag, &may_return, 0));
    sleep_milliseconds(20);
#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp target teams nowait num_teams(1) thread_limit(100) map(tofrom : first)
#pragma omp parallel num_threads(100)
#pragma omp atomic write
        first = 1;
        may_return = true;
        (void)ferry_queue_wait(queue);
#pragma omp target nowait map(tofrom : second)
        second = 1;
#pragma omp taskwait
    }
    assert_int_equal(first + second, 2);
}

TEST_ON(ON_CPU | ON_HOST, a_target_task_may_meet_the_teams_of_an_earlier_one) {
    for (int run = 0; run < 5; run++) {
        expect_child_passes_on(device, start_a_task_beside_another, "OMP_NUM_THREADS=100",
                               "KMP_TEAMS_THREAD_LIMIT=100");
    }
}

/* Prints how long the members of the program's own team spin, after so many steps. */
CHILD_PROGRAM(alternate_with_own_regions) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    uint32_t *cells = expect_made(ferry_alloc(queue, CELLS, sizeof *cells));
    const uint32_t *host = host_zeros(BYTES);
    const char *steps = expect_made(getenv("STEPS"));
    int longest = 0;
    for (long step = strtol(steps, NULL, 10); step > 0; step--) {
        expect_ok(ferry_copy(queue, cells, host, BYTES));
        expect_ok(ferry_queue_wait(queue));
#pragma omp parallel num_threads(2) reduction(max : longest)
        longest = kmp_get_blocktime() > longest ? kmp_get_blocktime() : longest;
    }
    (void)printf("%d", longest);
}

DEVICE_TEST(a_programs_team_soon_leaves_the_cores_to_ferry) {
    static const char *const sizes[] = {"STEPS=3", "STEPS=30"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *milliseconds = output_of_child(device, alternate_with_own_regions, sizes[i],
                                                   "KMP_BLOCKTIME", "OMP_WAIT_POLICY");
        assert_string_equal(milliseconds, "1");
    }
}

TEST_ON(ON_HOST, a_time_that_the_user_has_set_stays) {
    assert_string_equal(
        output_of_child(device, alternate_with_own_regions, "STEPS=1", "KMP_BLOCKTIME=200"), "200");
}
