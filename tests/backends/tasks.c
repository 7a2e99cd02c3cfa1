/* What is particular to the OpenMP back end's tasks. */
#include "backend/openmp/tasks.h"
#include "backends/contract.h"

#include <omp.h>

DEVICE_TEST(each_operation_is_an_openmp_task) {
    enum { COPIES = 10 };
    stream_log *log = host_zeros(sizeof *log);
    ferry_stream *stream = open_stream(&ferry_openmp_streams, device, log);
    const ferry_strided_copy copy = {side_on(device, 8, false), pageable_side(host_zeros(8)), 8, 1,
                                     1};
    for (int i = 0; i < COPIES; i++) {
        copy_in_order(stream, copy);
    }
    assert_null(ferry_stream_wait(stream));
    assert_int_equal(log->operations, COPIES);
    assert_int_equal(log->in_tasks, COPIES);
    assert_int_equal(log->last_position, COPIES);
}

typedef struct step_task {
    ferry_task task;
    uint32_t *cell;
    uint32_t digit;
    long sleep_ms;
} step_task;

static void run_step(ferry_task *task) {
    const step_task *own = (step_task *)task;
    if (own->sleep_ms > 0) {
        sleep_milliseconds(own->sleep_ms);
    }
    *own->cell = stepped(*own->cell, own->digit);
}

static void add_step(ferry_task_chain *chain, uint32_t *cell, uint32_t digit, long sleep_ms) {
    step_task *own = host_zeros(sizeof *own);
    *own = (step_task){{.run = run_step}, cell, digit, sleep_ms};
    ferry_chain_add(chain, &own->task);
}

/* There are more chains than workers, and pauses in which the teams end and their threads sleep. */
static void check_many_chains(void) {
    enum { CHAINS = 40, ROUNDS = 8 };
    ferry_task_chain *chains[CHAINS];
    uint32_t cells[CHAINS] = {0};
    for (size_t i = 0; i < CHAINS; i++) {
        chains[i] = expect_made(ferry_chain_create());
    }
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        for (size_t i = 0; i < CHAINS; i++) {
            add_step(chains[i], &cells[i], round, round == 2 ? 10 : 0);
        }
        sleep_milliseconds(round % 3 == 0 ? 5 : 0);
    }
    for (size_t i = 0; i < CHAINS; i++) {
        ferry_chain_wait(chains[i], 0, 0);
        assert_int_equal(cells[i], 12345678);
        ferry_chain_destroy(chains[i]);
    }
}

static void *use_openmp(void *unused) {
    omp_set_num_threads(1);
    return unused;
}

/* The end of such a thread stops libomp's own helpers for good. */
CHILD_PROGRAM(run_chains_around_the_end_of_a_thread) {
    expect_made(ferry_device_queue(ferry_device_find("host")));
    check_many_chains();
    assert_null(join_thread(start_thread(use_openmp, NULL)));
    check_many_chains();
    clean_up();
}

TEST(chains_keep_their_order_however_openmp_is_set) {
    static const char *const settings[] = {
        "OMP_WAIT_POLICY",  "OMP_WAIT_POLICY=passive", "OMP_MAX_ACTIVE_LEVELS=0",
        "OMP_DYNAMIC=true", "OMP_PROC_BIND=close",     "LIBOMP_USE_HIDDEN_HELPER_TASK=0"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        test_case("%s", settings[i]);
        expect_child_passes(run_chains_around_the_end_of_a_thread, HIDE_GPUS, settings[i]);
    }
}

typedef struct held_task {
    ferry_task task;
    pthread_mutex_t lock;
} held_task;

static void pass_lock(ferry_task *task) {
    pthread_mutex_lock(&((held_task *)task)->lock);
    pthread_mutex_unlock(&((held_task *)task)->lock);
}

/* It reads CPU time, so a busy machine does not fail it. */
TEST_ON(ON_HOST, no_thread_spins_while_a_task_blocks) {
    ferry_task_chain *chain = expect_made(ferry_chain_create());
    held_task held = {{.run = pass_lock}, PTHREAD_MUTEX_INITIALIZER};
    uint32_t cell = 0;
    pthread_mutex_lock(&held.lock);
    ferry_chain_add(chain, &held.task);
    add_step(chain, &cell, 1, 0);
    bool falls_idle = process_falls_idle();
    uint64_t unfinished = ferry_chain_unfinished(chain);
    pthread_mutex_unlock(&held.lock);
    ferry_chain_wait(chain, 0, 0);
    ferry_chain_destroy(chain);
    assert_true(falls_idle);
    assert_int_equal(unfinished, 2);
    assert_int_equal(cell, 1);
}
