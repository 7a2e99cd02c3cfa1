/* Loops with a token, on their queue's stream. Each runs on a worker the first time. */
#include "gpu/streamed/counting.h"

#include <ferry/detail/algo/common/kernel_error.h>

static uint32_t *warm(ferry_queue *queue, uint32_t *cells) {
    step_by_pointer(queue, cells, 0);
    expect_ok(enqueue_step(queue, cells, CELLS, 0));
    expect_ok(ferry_queue_wait(queue));
    return cells;
}

GPU_TEST(a_chain_of_loops_and_kernels_needs_no_wait) {
    uint32_t *cells = warm(queue, device_zeros(queue, BYTES));
    start_counting();
    for (uint32_t digit = 1; digit <= 5; digit += 2) {
        step_by_pointer(queue, cells, digit);
        expect_ok(enqueue_step(queue, cells, CELLS, digit + 1));
    }
    expect_calls("cuLaunchKernel", 6);
    expect_calls("Synchronize", 0);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
    expect_cells(queue, cells, CELLS, 123456);
}

GPU_TEST(taskwait_and_taskgroup_wait_for_the_stream) {
    uint32_t *cells = warm(queue, pinned_zeros(queue, BYTES));
    step_by_pointer(queue, cells, 1);
    step_by_pointer(queue, cells, 2);
#pragma omp taskwait
    assert_true(cells[0] == 12 && cells[CELLS - 1] == 12);
#pragma omp taskgroup
    step_by_pointer(queue, cells, 3);
    assert_true(cells[0] == 123 && cells[CELLS - 1] == 123);
#pragma omp parallel num_threads(2)
#pragma omp single nowait
    step_by_pointer(queue, cells, 4);
    assert_true(cells[0] == 1234 && cells[CELLS - 1] == 1234);
}

GPU_TEST(a_false_if_clause_still_runs_on_the_host_in_order) {
    uint32_t *cells = host_zeros(BYTES);
    for (int round = 0; round < 2; round++) {
        step_by_clause(queue, cells, 1);
        step_by_clause(queue, cells, 9);
    }
    expect_cells(queue, cells, CELLS, 1919);
}

GPU_TEST(a_loop_finds_what_the_queue_has_mapped_by_its_turn) {
    uint32_t *cells = host_zeros(BYTES);
    char *order = ferry_queue_token(queue);
    expect_ok(ferry_device_make_default(device));
    for (uint32_t digit = 1; digit <= 5; digit += 2) {
#pragma omp target enter data map(to : cells[0 : CELLS]) nowait depend(inout : *order)
        step_by_pointer(queue, cells, digit);
        step_by_clause(queue, cells, digit + 1);
#pragma omp target exit data map(from : cells[0 : CELLS]) nowait depend(inout : *order)
    }
    expect_cells(queue, cells, CELLS, 123456);
}

GPU_TEST(a_pointer_finds_a_section_that_starts_later) {
    uint32_t *cells = host_zeros(BYTES);
    char *order = ferry_queue_token(queue);
    expect_ok(ferry_device_make_default(device));
#pragma omp target data map(cells[1 : CELLS - 1])
    for (uint32_t digit = 1; digit <= 3; digit++) {
#pragma omp target teams distribute parallel for nowait depend(inout : *order)
        for (int i = 1; i < CELLS; i++) {
            cells[i] = stepped(cells[i], digit);
        }
#pragma omp taskwait
        assert_int_equal(cells[1], 0);
    }
    expect_cells(queue, cells + 1, CELLS - 1, 123);
}

GPU_TEST(a_loop_finds_a_buffer_that_is_destroyed_after_it) {
    uint32_t *cells = host_zeros(BYTES);
    warm(queue, device_zeros(queue, BYTES));
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, cells, CELLS, sizeof *cells));
    expect_ok(ferry_buffer_to_device(queue, buffer));
    gate *closed = close_gate(queue);
    step_by_pointer(queue, cells, 7);
    expect_ok(ferry_buffer_to_host(queue, buffer));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    open_gate(closed);
    expect_cells(queue, cells, CELLS, 7);
}

/* Whichever of the two comes first, OpenMP has the loops' results reach the host. */
GPU_TEST(data_is_not_unmapped_under_a_loop_that_names_it) {
    uint32_t *cells = host_zeros(BYTES);
    expect_ok(ferry_device_make_default(device));
    step_by_clause(queue, cells, 0);
    expect_ok(ferry_queue_wait(queue));
#pragma omp target enter data map(to : cells[0 : CELLS])
    start_counting();
    for (uint32_t digit = 1; digit <= 6; digit++) {
        step_by_clause(queue, cells, digit);
    }
    expect_calls("Synchronize", 0);
#pragma omp target exit data map(from : cells[0 : CELLS])
    expect_cells(queue, cells, CELLS, 123456);
}

GPU_TEST(a_reduction_into_present_data_stays_on_the_stream) {
    uint32_t *cells = warm(queue, device_zeros(queue, BYTES));
    char *order = ferry_queue_token(queue);
    uint32_t total = 5;
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : total)
    for (int round = 0; round < 4; round++) {
        if (round == 2) {
            expect_ok(ferry_queue_wait(queue));
            start_counting();
        }
        step_by_pointer(queue, cells, 1);
#pragma omp target teams distribute parallel for reduction(+ : total) nowait depend(inout : *order)
        for (int i = 0; i < CELLS; i++) {
            total += cells[i];
        }
    }
    expect_calls("cuLaunchKernel", 4);
    expect_calls("Synchronize", 0);
#pragma omp taskwait
#pragma omp target exit data map(from : total)
    assert_int_equal(total, 5 + (1234 * CELLS));
}

static inline void raise_error(ferry_item it, ferry_detail_kernel_error kernel_error) {
    (void)it;
    ferry_detail_raise(kernel_error);
}
FERRY_KERNEL(raise_error, ferry_detail_kernel_error);

GPU_TEST(a_loop_is_skipped_after_a_kernel_has_found_bad_input) {
    uint32_t *cells = warm(queue, device_zeros(queue, BYTES));
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "inspect", queue);
    const ferry_detail_raise_error_args args = {
        ferry_detail_no_grid(),
        ferry_detail_builder_kernel_error(&builder, FERRY_ERR_BOUNDS, "the input is bad")};
    ferry_detail_builder_cpu_step(&builder, ferry_detail_raise_error_kernel(), &args, 1, false);
    expect_ok(ferry_detail_builder_submit(&builder));
    step_by_pointer(queue, cells, 1);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "inspect");
    step_by_pointer(queue, cells, 2);
    expect_cells(queue, cells, CELLS, 2);
}
