/* What is swept: each kind of call that asks the system for something. */
#include "resources.h"
#include "sweep.h"

enum { CELLS = 1024, BYTES = CELLS * sizeof(uint32_t), PAGE_BYTES = 4096 };

static _Alignas(PAGE_BYTES) uint32_t first[CELLS], second[CELLS];

static void reset_host_arrays(void) {
    for (uint32_t i = 0; i < CELLS; i++) {
        first[i] = CELLS - 1 - i;
        second[i] = 0;
    }
}

static ferry_status fetch(ferry_queue *queue, const uint32_t *cells) {
    TRY(ferry_copy(queue, second, cells, BYTES));
    return ferry_queue_wait(queue);
}

static ferry_status free_now(ferry_queue *queue, uint32_t **cells) {
    TRY(ferry_free(queue, *cells));
    *cells = NULL;
    return FERRY_OK;
}

static ferry_status move_memory(holdings *held) {
    static const uint32_t triple[] = {7, 8, 9};
    ferry_queue *queue = held->queues[0];
    uint32_t **arrays = held->arrays;
    reset_host_arrays();
    TRY_MAKING(arrays[0], ferry_clone(queue, first, CELLS, sizeof *first));
    TRY_MAKING(arrays[1], ferry_alloc_pinned(queue, CELLS, sizeof *first));
    TRY_MAKING(arrays[2], ferry_alloc(queue, CELLS, sizeof *first));
    TRY(ferry_fill(queue, arrays[2], triple, CELLS, sizeof *triple));
    TRY(ferry_copy(queue, arrays[1], arrays[0], BYTES));
    TRY(ferry_copy_matrix_typed(queue, arrays[2], 4, arrays[1], 2, 2, CELLS / 4, 0));
    TRY(ferry_fill(queue, arrays[0], triple, CELLS / 3, sizeof triple));
    TRY(free_now(queue, &arrays[0]));
    TRY(free_now(queue, &arrays[1]));
    TRY(fetch(queue, arrays[2]));
    for (size_t i = 0; i < CELLS; i++) {
        assert_int_equal(second[i], i % 4 < 2 ? first[i / 4 * 2 + i % 4] : 7);
    }
    return FERRY_OK;
}

DEVICE_TEST(allocations_copies_and_fills_survive_each_refusal) {
    sweep(device, move_memory);
}

/* On a GPU, those of pageable memory are staged. */
static ferry_status move_boxes(holdings *held) {
    enum { SIDE = 32 };
    ferry_queue *queue = held->queues[0];
    const ferry_extent whole = ferry_extent_2d(SIDE, SIDE);
    const ferry_extent half = ferry_extent_2d(SIDE / 2, SIDE);
    const uint32_t mark = 7;
    reset_host_arrays();
    ferry_pitched host = ferry_pitched_packed(first, whole);
    ferry_pitched there = ferry_alloc_pitched(queue, whole, sizeof mark);
    TRY_MAKING(held->arrays[0], there.data);
    TRY_MAKING(held->arrays[1], ferry_alloc(queue, CELLS, sizeof mark));
    const ferry_box_transfer swapped[] = {
        {there, ferry_pitched_at(host, SIDE / 2, 0, 0), half, sizeof mark},
        {ferry_pitched_at(there, SIDE / 2, 0, 0), host, half, sizeof mark}};
    TRY(ferry_copy_boxes(queue, swapped, COUNT_OF(swapped)));
    TRY(ferry_fill_box(queue, there, &mark, ferry_extent_2d(1, SIDE), sizeof mark));
    TRY(ferry_copy_transposed(queue, held->arrays[1], SIDE, there.data, there.row_pitch, SIDE, SIDE,
                              sizeof mark));
    TRY(fetch(queue, held->arrays[1]));
    for (size_t i = 0; i < CELLS; i++) {
        assert_int_equal(second[i],
                         i < SIDE ? mark : first[i % SIDE * SIDE + (i / SIDE + SIDE / 2) % SIDE]);
    }
    return FERRY_OK;
}

DEVICE_TEST(boxes_survive_each_refusal) {
    sweep(device, move_boxes);
}

static ferry_status use_buffers(holdings *held) {
    ferry_queue *queue = held->queues[0];
    reset_host_arrays();
    TRY_MAKING(held->buffers[0], ferry_buffer_create(queue, first, CELLS, sizeof *first));
    TRY_MAKING(held->buffers[1], ferry_buffer_create(queue, NULL, CELLS, sizeof *first));
    if (can_pin()) {
        TRY(ferry_pin(second, CELLS, sizeof *second));
        held->pinned_by_hand = second;
    }
    static uint32_t foreign[4];
    TRY(ferry_register(held->device, foreign, COUNT_OF(foreign), sizeof *foreign));
    held->registered = foreign;
    uint32_t *twin = ferry_buffer_device(held->buffers[1]);
    TRY(ferry_buffer_to_device(queue, held->buffers[0]));
    TRY(ferry_copy(queue, twin, ferry_buffer_device(held->buffers[0]), BYTES));
    TRY(ferry_buffer_destroy(queue, held->buffers[0]));
    held->buffers[0] = NULL;
    TRY(ferry_buffer_to_host(queue, held->buffers[1]));
    TRY(fetch(queue, ferry_buffer_host(held->buffers[1])));
    assert_memory_equal(second, first, BYTES);
    return FERRY_OK;
}

DEVICE_TEST(buffers_and_pins_survive_each_refusal) {
    sweep(device, use_buffers);
}

static ferry_status step_on_host(void *cells) {
    *(uint32_t *)cells = stepped(*(uint32_t *)cells, 2);
    return FERRY_OK;
}

static ferry_status hand_over(holdings *held) {
    TRY_MAKING(held->event, ferry_event_record(held->queues[0]));
    return ferry_queue_wait_event(held->queues[1], held->event);
}

static ferry_status replay_steps(holdings *held) {
    ferry_queue *queue = held->queues[0];
    TRY_MAKING(held->arrays[0], ferry_alloc_pinned(queue, CELLS, sizeof(uint32_t)));
    uint32_t *cells = memset(held->arrays[0], 0, BYTES);
    TRY(ferry_graph_begin(queue));
    held->is_recording = true;
    TRY(enqueue_step(queue, cells, CELLS, 0));
    TRY(enqueue_step(queue, cells, CELLS, 1));
    TRY(ferry_enqueue(queue, step_on_host, cells, 0));
    held->is_recording = false;
    TRY_MAKING(held->graph, ferry_graph_end(queue));
    TRY(ferry_graph_replay(queue, held->graph));
    TRY(ferry_graph_replay(queue, held->graph));
    TRY(hand_over(held));
    TRY(enqueue_step(held->queues[1], cells, CELLS, 3));
    TRY(ferry_queue_wait(held->queues[1]));
    double seconds = 0;
    TRY(ferry_event_elapsed(&seconds, held->event, held->event));
    assert_int_equal(cells[0], 120123);
    assert_int_equal(cells[CELLS - 1], 1013);
    return FERRY_OK;
}

DEVICE_TEST(kernels_host_functions_graphs_and_events_survive_each_refusal) {
    sweep(device, replay_steps);
}

static ferry_status compute(holdings *held) {
    ferry_queue *queue = held->queues[0];
    static uint32_t sum;
    uint32_t **arrays = held->arrays;
    reset_host_arrays();
    TRY_MAKING(arrays[0], ferry_clone(queue, first, CELLS, sizeof *first));
    TRY_MAKING(arrays[1], ferry_alloc(queue, CELLS, sizeof *first));
    TRY_MAKING(arrays[2], ferry_alloc(queue, CELLS, sizeof *first));
    TRY(ferry_sort(queue, arrays[1], arrays[0], CELLS));
    TRY(ferry_gather(queue, arrays[2], arrays[0], arrays[1], CELLS, CELLS));
    TRY(ferry_reduce(queue, &sum, arrays[2], CELLS, FERRY_SUM));
    TRY(ferry_scan_exclusive_u32(queue, arrays[2], arrays[2], CELLS, FERRY_SUM));
    TRY(hand_over(held));
    TRY(fetch(held->queues[1], arrays[2]));
    uint32_t expected = 0;
    for (size_t i = 0; i < CELLS; expected += first[i++]) {
        assert_int_equal(second[i], expected);
    }
    assert_int_equal(sum, expected);
    return FERRY_OK;
}

DEVICE_TEST(algorithms_survive_each_refusal) {
    sweep(device, compute);
}

static inline void swap_pairs(ferry_item it, uint32_t *cells) {
    uint32_t *pair = ferry_dynamic_shared(it);
    pair[ferry_local_rank(it)] = cells[ferry_global_id(it, 0)];
    ferry_barrier(it);
    cells[ferry_global_id(it, 0)] = pair[1 - ferry_local_rank(it)];
}
FERRY_GROUP_KERNEL(swap_pairs, uint32_t *);

/* Each change in the size of the stacks makes Ferry map them again. */
static ferry_status run_groups(holdings *held) {
    ferry_queue *queue = held->queues[0];
    ferry_range range = ferry_range_groups(ferry_range_1d(2), ferry_range_1d(2));
    range.shared_bytes = 2 * sizeof *first;
    reset_host_arrays();
    TRY_MAKING(held->arrays[0], ferry_clone(queue, first, CELLS, sizeof *first));
    expect_ok(ferry_device_set_stack_bytes(held->device, 64 << 10));
    ferry_status status = swap_pairs_launch(queue, range, held->arrays[0]);
    expect_ok(ferry_device_set_stack_bytes(held->device, 128 << 10));
    TRY(status);
    TRY(swap_pairs_launch(queue, range, held->arrays[0] + 1));
    TRY(fetch(queue, held->arrays[0]));
    const uint32_t expected[] = {first[1], first[3], first[0], first[4], first[2]};
    assert_memory_equal(second, expected, sizeof expected);
    return FERRY_OK;
}

DEVICE_TEST(group_kernels_survive_each_refusal) {
    sweep(device, run_groups);
}

OFFLOAD_TEST(a_mapped_address_stays_known_when_a_wider_one_is_refused) {
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    uint32_t *twin = expect_made(ferry_mapped(queue, host, 1, sizeof *host));
    for (size_t granted = 0; granted < 3; granted++) {
        refuse_after(granted, true);
        (void)ferry_mapped(queue, host, 2 + granted, sizeof *host);
        stop_refusing();
        ferry_pointer_properties properties;
        expect_ok(ferry_pointer_get_properties(twin, &properties));
        assert_ptr_equal(properties.device, device);
    }
    unmap_array(device, host, BYTES);
}

CHILD_PROGRAM(make_the_first_queue) {
    ferry_device *host = expect_made(ferry_device_find("host"));
    size_t errors = 0;
    ferry_queue *queue = NULL;
    for (size_t turn = 0; !queue; turn++) {
        refuse_after(turn / 4, true);
        queue = ferry_device_queue(host);
        if (stop_refusing()) {
            expect_null(queue, FERRY_ERR_NO_MEMORY, "ferry_device_queue");
            errors++;
        }
    }
    assert_true(errors > 0);
    uint32_t cell = 0;
    expect_ok(status_in_host_function(queue, step_on_host, &cell));
    assert_int_equal(cell, 2);
}

static ferry_status wait_for_a_host_function(void *queue) {
    static atomic_int calls;
    TRY(ferry_enqueue(queue, count_call, &calls, 0));
    return ferry_queue_wait(queue);
}

CHILD_PROGRAM(wait_for_a_thread_that_is_refused) {
    ferry_device *host = expect_made(ferry_device_find("host"));
    ferry_queue *queue = test_queue(host, 0);
    ferry_queue *other = test_queue(host, 0);
    refuse_threads();
    expect_ok(ferry_enqueue(queue, wait_for_a_host_function, other, 0));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_NO_MEMORY, "thread");
    expect_ok(ferry_queue_wait(other));
    stop_refusing();
    expect_ok(status_in_host_function(queue, wait_for_a_host_function, other));
}

TEST(threads_survive_each_refusal) {
    expect_child_passes(make_the_first_queue, HIDE_GPUS, "FERRY_SYNC", "FERRY_TRACE");
    expect_child_passes(wait_for_a_thread_that_is_refused, HIDE_GPUS, "FERRY_SYNC", "FERRY_TRACE");
}
