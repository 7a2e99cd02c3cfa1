/* Which kernels fall back, as Ferry reads it from their code. results.c has what they compute. */
#include "gpu/support/gpu.h"
#include "gpu/support/stateless.h"
#include "gpu/support/variables.h"

GPU_TEST(the_reason_names_the_kernel_and_its_variable) {
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    for (size_t i = 0; i < VARIABLE_USES; i++) {
        variable_use use = variable_use_at(i);
        ferry_queue *fresh = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
        expect_no_fallback(fresh);
        expect_ok(use.launch(fresh, ferry_range_1d(1), cell));
        expect_fallback(fresh, use.kernel, use.variable);
        expect_ok(enqueue_step(fresh, cell, 1, 1));
        expect_ok(ferry_queue_wait(fresh));
        expect_fallback(fresh, use.kernel, use.variable);
    }
}

GPU_TEST(the_task_engine_has_nothing_to_fall_back_from) {
    ferry_queue *tasks = test_queue(device, FERRY_QUEUE_TASK_ENGINE);
    expect_ok(variable_use_at(0).launch(tasks, ferry_range_1d(1), device_zeros(tasks, BYTES)));
    expect_no_fallback(tasks);
}

STREAM_TEST(other_kernels_of_the_program_do_not_fall_back) {
    expect_ok(enqueue_neighbour(queue, device_zeros(queue, BYTES)));
    expect_ok(enqueue_step(queue, device_zeros(queue, BYTES), CELLS, 1));
    expect_ok(enqueue_mathematics(queue, device_zeros(queue, BYTES)));
    expect_ok(enqueue_printing(queue, 0));
    expect_ok(enqueue_table_lookup(queue, device_zeros(queue, BYTES)));
    expect_ok(enqueue_bounded_reversal(queue, device_zeros(queue, BYTES)));
    expect_no_fallback(queue);
}

STREAM_TEST(the_kernels_of_ferry_do_not_fall_back) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_fill(queue, cells, &(uint32_t){1}, CELLS, sizeof *cells));
    expect_ok(ferry_fill(queue, cells, "abc", CELLS, 3));
    expect_ok(ferry_reduce(queue, cells, cells, CELLS, FERRY_SUM));
    expect_ok(ferry_argmin(queue, host_zeros(sizeof(size_t)), NULL, cells, CELLS));
    expect_no_fallback(queue);
}
