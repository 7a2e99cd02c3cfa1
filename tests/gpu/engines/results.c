/* What kernels compute, whether they fall back or not. */
#include "gpu/support/gpu.h"
#include "gpu/support/stateless.h"
#include "gpu/support/variables.h"
#include "graphs/recording.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* The kernel before this has left 3 in the variable. */
static ferry_status replace_three_with_five(void *use) {
    return ((const variable_use *)use)->exchange(5) == 3 ? FERRY_OK : FERRY_ERR_BOUNDS;
}

/* With 2 in the variable, this appends 1275 to the cell and leaves 6 in the variable. */
static void enqueue_uses(ferry_queue *queue, variable_use use, uint32_t *cell) {
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cell, 1, 1));
    expect_ok(use.launch(queue, ferry_range_1d(1), cell));
    expect_ok(enqueue_neighbour(queue, cell));
    expect_ok(ferry_enqueue(queue, replace_three_with_five, &use, sizeof use));
    expect_ok(use.launch(queue, ferry_range_1d(1), cell));
}

ENGINE_TEST(kernels_and_regions_share_one_copy_of_a_variable) {
    expect_ok(ferry_device_make_default(device));
    for (size_t i = 0; i < VARIABLE_USES; i++) {
        variable_use use = variable_use_at(i);
        test_case("%s", use.variable);
        uint32_t *cell = device_zeros(queue, sizeof *cell);
        use.exchange(2);
        enqueue_uses(queue, use, cell);
        expect_cells(queue, cell, 1, 1275);
        assert_int_equal(use.exchange(2), 6);

        expect_ok(ferry_graph_begin(queue));
        enqueue_uses(queue, use, cell);
        expect_ok(ferry_graph_replay(queue, end_graph(queue)));
        expect_cells(queue, cell, 1, 12751275);
        assert_int_equal(use.exchange(0), 6);
    }
}

/* So large an argument is reduced with a table in the GPU's memory. */
ENGINE_TEST(kernels_find_the_tables_of_the_compiler) {
    const double large = 1e22;
    double *x = upload(queue, &large, sizeof large);
    uint32_t *cell = upload(queue, &(uint32_t){5}, sizeof *cell);
    expect_ok(enqueue_mathematics(queue, x));
    expect_ok(enqueue_table_lookup(queue, cell));
    double found = *(double *)download(queue, x, sizeof *x);
    assert_true(fabs(found - (sin(large) + pow(large, 0.25))) < 1e-8);
    expect_cells(queue, cell, 1, 13);
}

ENGINE_TEST(a_bounded_kernel_has_its_whole_group) {
    uint32_t ranks[BOUNDED_GROUP];
    uint32_t reversed[BOUNDED_GROUP];
    for (uint32_t i = 0; i < BOUNDED_GROUP; i++) {
        ranks[i] = reversed[BOUNDED_GROUP - 1 - i] = i;
    }
    uint32_t *cells = upload(queue, ranks, sizeof ranks);
    expect_ok(enqueue_bounded_reversal(queue, cells));
    expect_contents(queue, cells, reversed, sizeof reversed);
}

ENGINE_TEST(a_kernel_has_printed_by_the_end_of_the_wait) {
    FILE *file = expect_made(tmpfile());
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    if (saved < 0 || dup2(fileno(file), STDOUT_FILENO) < 0) {
        fail_at(TEST_SITE("stdout"), "cannot be redirected");
    }
    ferry_status launched = enqueue_printing(queue, 5);
    ferry_status waited = ferry_queue_wait(queue);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);

    char text[32] = "";
    assert_true(pread(fileno(file), text, sizeof text - 1, 0) >= 0);
    fclose(file);
    expect_ok(launched);
    expect_ok(waited);
    assert_string_equal(text, "kernel 5\n");
}
