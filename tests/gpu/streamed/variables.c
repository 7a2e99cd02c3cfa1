/* `declare target` variables keep nothing off the stream, and have one copy. */
#include "gpu/support/variables.h"
#include "gpu/streamed/counting.h"

#pragma omp begin declare target
extern uint32_t table[4];
uint32_t table[4] = {1, 2, 3, 4};
static uint32_t *const last_entry = &table[3];
#pragma omp end declare target

GPU_TEST(kernels_share_a_variable_with_serial_regions) {
    expect_ok(ferry_device_make_default(device));
    for (size_t i = 0; i < VARIABLE_USES; i++) {
        variable_use use = variable_use_at(i);
        test_case("%s", use.variable);
        uint32_t *cell = device_zeros(queue, sizeof *cell);
        start_counting();
        use.exchange(2);
        expect_ok(use.launch(queue, ferry_range_1d(1), cell));
        expect_ok(use.launch(queue, ferry_range_1d(1), cell));
        expect_cells(queue, cell, 1, 23);
        expect_no_fallback(queue);
        expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
        assert_int_equal(use.exchange(0), 4);
    }
}

GPU_TEST(a_loop_sees_updates_of_a_table_and_updates_see_the_loop) {
    expect_ok(ferry_device_make_default(device));
    table[0] = 50;
#pragma omp target update to(table[0 : 1])
    start_counting();
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 3; i++) {
        table[i] += *last_entry;
    }
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
#pragma omp target update from(table)
    expect_elements(queue, table, uint32_t, 54, 6, 7, 4);
}

GPU_TEST(a_region_that_llvm_launches_has_the_same_variable) {
    expect_ok(ferry_device_make_default(device));
    variable_use_at(0).exchange(7);
    uint32_t seen = 0;
#pragma omp target map(from : seen) nowait
    seen = external_digit++;
#pragma omp taskwait
    assert_int_equal(seen, 7);
    assert_int_equal(variable_use_at(0).exchange(0), 8);
}
