/* The child of a fork has none of Ferry's threads, and may find any lock held. */
#include "support/test.h"

#include <sys/wait.h>
#include <unistd.h>

enum { CELLS = 16, FORKS = 40, PATIENCE_SECONDS = 60 };

typedef struct heirloom {
    ferry_device *device;
    ferry_queue *queue;
    uint32_t *cells, *other;
    ferry_buffer *buffer;
    ferry_event *event;
    ferry_graph *graph;
} heirloom;

#define expect_refused(call) expect_error(call, FERRY_ERR_NO_DEVICE, "forked")
#define expect_not_made(call) expect_null(call, FERRY_ERR_NO_DEVICE, "forked")

static void try_queues(const heirloom *old) {
    double seconds = 0;
    expect_not_made(ferry_queue_create(old->device, 0));
    expect_not_made(ferry_device_queue(old->device));
    expect_refused(ferry_enqueue(old->queue, count_call, NULL, 0));
    expect_refused(ferry_queue_wait(old->queue));
    expect_refused(ferry_device_wait(old->device));
    expect_refused(ferry_queue_destroy(old->queue));
    expect_refused(ferry_queue_set_label(old->queue, "heir"));
    expect_not_made(ferry_event_record(old->queue));
    expect_refused(ferry_queue_wait_event(old->queue, old->event));
    assert_true(ferry_event_done(old->event));
    expect_refused(ferry_event_wait(old->event));
    expect_refused(ferry_event_elapsed(&seconds, old->event, old->event));
    ferry_event_destroy(old->event);
    expect_refused(ferry_graph_begin(old->queue));
    expect_not_made(ferry_graph_end(old->queue));
    expect_refused(ferry_graph_replay(old->queue, old->graph));
    ferry_graph_destroy(old->graph);
}

static void try_memory(const heirloom *old) {
    ferry_queue *queue = old->queue;
    ferry_pool *pool = ferry_device_pool(old->device);
    uint32_t host[CELLS] = {0};
    ferry_pointer_properties properties;
    ferry_pool_statistics figures;
    expect_not_made(ferry_alloc(queue, 1, 1));
    expect_not_made(ferry_alloc_pinned(queue, 1, 1));
    expect_not_made(ferry_clone(queue, host, 1, 1));
    expect_refused(ferry_free(queue, old->cells));
    expect_refused(ferry_pointer_set_label(old->cells, "heir"));
    expect_refused(ferry_pointer_allow_sharing(old->cells));
    expect_refused(ferry_check_leaks());
    expect_refused(ferry_pin(host, 1, 1));
    expect_refused(ferry_unpin(queue, host));
    expect_not_made(ferry_mapped(queue, host, 1, 1));
    expect_refused(ferry_register(old->device, host, 1, 1));
    expect_refused(ferry_unregister(host));
    expect_refused(ferry_pointer_get_properties(host, &properties));
    expect_not_made(ferry_buffer_create(queue, host, 1, 1));
    expect_not_made(ferry_buffer_create(queue, NULL, 1, 1));
    expect_refused(ferry_buffer_to_device(queue, old->buffer));
    expect_refused(ferry_buffer_to_host(queue, old->buffer));
    expect_refused(ferry_buffer_destroy(queue, old->buffer));
    expect_refused(ferry_pool_set_budget(pool, 0));
    expect_refused(ferry_pool_set_cache_limit(pool, 0));
    expect_refused(ferry_pool_trim(pool, 0));
    expect_refused(ferry_pool_get_statistics(pool, &figures));
    expect_refused(ferry_pool_reset_peak(pool));
}

static void try_work(const heirloom *old) {
    ferry_queue *queue = old->queue;
    uint32_t sum = 0;
    expect_refused(ferry_copy(queue, old->other, old->cells, CELLS));
    expect_refused(ferry_copy_matrix_typed(queue, old->other, 4, old->cells, 3, 2, 2, 0));
    expect_refused(ferry_fill(queue, old->cells, &sum, CELLS, sizeof sum));
    ferry_box_transfer box = {ferry_pitched_2d(old->other, 4), ferry_pitched_2d(old->cells, 3),
                              ferry_extent_2d(2, 2), sizeof sum};
    expect_refused(ferry_copy_box(queue, box.dst, box.src, box.extent, sizeof sum));
    expect_refused(ferry_copy_boxes(queue, &box, 1));
    expect_refused(ferry_fill_box(queue, box.dst, &sum, box.extent, sizeof sum));
    expect_refused(ferry_copy_transposed(queue, old->other, 2, old->cells, 2, 2, 2, sizeof sum));
    expect_refused(ferry_buffer_part_to_host(queue, old->buffer, 0, 1));
    expect_not_made(ferry_alloc_pitched(queue, box.extent, 1).data);
    expect_refused(enqueue_step(queue, old->cells, CELLS, 1));
    expect_refused(ferry_reduce(queue, &sum, old->cells, CELLS, FERRY_SUM));
    expect_refused(ferry_sort(queue, old->other, old->cells, CELLS));
}

static void expect_fork_passes(void (*body)(const heirloom *), const heirloom *old, bool exits) {
    pid_t forked = fork();
    if (forked == 0) {
        alarm(PATIENCE_SECONDS);
        body(old);
        (exits ? exit : _exit)(EXIT_SUCCESS);
    }
    int outcome = -1;
    assert_int_equal(waitpid(forked, &outcome, 0), forked);
    assert_int_equal(outcome, 0);
}

static void try_everything(const heirloom *old) {
    try_work(old);
    try_memory(old);
    try_queues(old);
}

static atomic_bool resting;

static void *keep_taking_locks(void *argument) {
    const heirloom *old = argument;
    ferry_pointer_properties properties;
    while (!resting) {
        (void)ferry_free(old->queue, ferry_alloc(old->queue, CELLS, 1));
        (void)ferry_pointer_get_properties(&properties, &properties);
    }
    return NULL;
}

CHILD_PROGRAM(fork_while_ferry_is_busy) {
    static heirloom old;
    old.device = expect_made(ferry_device_find(NULL));
    expect_made(ferry_device_queue(old.device));
    old.queue = test_queue(old.device, 0);
    old.cells = device_zeros(old.queue, CELLS * sizeof *old.cells);
    old.other = device_zeros(old.queue, CELLS * sizeof *old.cells);
    old.buffer = expect_made(ferry_buffer_create(old.queue, NULL, CELLS, 1));
    expect_ok(ferry_graph_begin(old.queue));
    expect_ok(ferry_sort(old.queue, old.other, old.cells, CELLS));
    old.graph = expect_made(ferry_graph_end(old.queue));
    gate *held = close_gate(old.queue);
    await_gate(held);
    old.event = test_event(old.queue);
    expect_fork_passes(try_everything, &old, true);

    pthread_t thread = start_thread(keep_taking_locks, &old);
    for (int i = 0; i < FORKS; i++) {
        expect_fork_passes(try_everything, &old, false);
    }
    resting = true;
    join_thread(thread);
    open_gate(held);
    expect_ok(enqueue_step(old.queue, old.cells, CELLS, 5));
    expect_cells(old.queue, old.cells, CELLS, 5);
}

DEVICE_TEST(every_call_is_refused_after_a_fork_and_the_parent_goes_on) {
    expect_child_passes_on(device, fork_while_ferry_is_busy, "LSAN_OPTIONS=detect_leaks=0");
}

static void use_a_queue(const heirloom *old) {
    ferry_queue *queue = expect_made(ferry_device_queue(old->device));
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    expect_ok(enqueue_step(queue, cells, CELLS, 5));
    expect_cells(queue, cells, CELLS, 5);
}

static void miss_a_queue(const heirloom *old) {
    expect_not_made(ferry_device_queue(old->device));
}

CHILD_PROGRAM(fork_before_the_first_queue) {
    heirloom old = {.device = expect_made(ferry_device_find(NULL))};
    bool has_gpu = properties_of(old.device).kind == FERRY_DEVICE_GPU;
    expect_fork_passes(has_gpu ? miss_a_queue : use_a_queue, &old, true);
    static char memory[8];
    expect_ok(ferry_register(old.device, memory, 1, sizeof memory));
    expect_fork_passes(miss_a_queue, &old, true);
}

DEVICE_TEST(a_fork_before_any_use_works_unless_there_is_a_gpu) {
    expect_child_passes_on(device, fork_before_the_first_queue, "LSAN_OPTIONS=detect_leaks=0");
}
