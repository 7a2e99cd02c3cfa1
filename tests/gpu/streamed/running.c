/* Which blocking regions are left running, and what then waits for them. The simulator is so slow
 * that a missing wait gives a wrong value. */
#include "gpu/streamed/counting.h"

#include <dlfcn.h>
#include <omp.h>

static void add_one(int *cells) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < CELLS; i++) {
        cells[i]++;
    }
}

static int sum_of(const int *cells) {
    int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < CELLS; i++) {
        sum += cells[i];
    }
    return sum;
}

/* Each is 1. A host that sleeps makes each of its waits a call of the driver's. */
static int *mapped_cells(ferry_device *device) {
    int *cells = host_zeros(BYTES);
    use_wait_mode(FERRY_WAIT_SLEEP);
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : cells[0 : CELLS])
    add_one(cells);
    assert_int_equal(sum_of(cells), CELLS);
    start_counting();
    return cells;
}

static void expect_each_and_unmap(int *cells, int value) {
#pragma omp target exit data map(from : cells[0 : CELLS])
    for (int i = 0; i < CELLS; i++) {
        assert_int_equal(cells[i], value);
    }
}

GPU_TEST(short_regions_share_the_wait_of_the_reduction_after_them) {
    int *cells = mapped_cells(device);
    add_one(cells);
#pragma omp target teams distribute parallel for collapse(2) map(cells[0 : CELLS])
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < CELLS / 10; column++) {
            cells[row * (CELLS / 10) + column] *= 3;
        }
    }
    assert_int_equal(sum_of(cells), 6 * CELLS);
    expect_calls("Synchronize", 1);
    expect_each_and_unmap(cells, 6);
}

GPU_TEST(the_host_is_never_more_than_sixteen_regions_ahead) {
    int *cells = mapped_cells(device);
    for (int run = 0; run < 2 * 17; run++) {
        add_one(cells);
    }
    expect_calls("Synchronize", 2);
    add_one(cells);
    (void)omp_get_wtime();
    expect_calls("Synchronize", 3);
    expect_each_and_unmap(cells, 36);
}

GPU_TEST(every_construct_comes_after_a_region_that_was_left_running) {
    int *cells = mapped_cells(device);
    add_one(cells);
#pragma omp target update from(cells[0 : CELLS])
    assert_int_equal(cells[CELLS - 1], 2);
    add_one(cells);
#pragma omp target update from(cells[0 : CELLS]) nowait
#pragma omp taskwait
    assert_int_equal(cells[CELLS - 1], 3);
    add_one(cells);
#pragma omp target teams distribute parallel for map(always, to : cells[0 : CELLS])
    for (int i = 0; i < CELLS; i++) {
        cells[i] *= 2;
    }
    char *order = ferry_queue_token(queue);
    for (int run = 0; run < 2; run++) {
        add_one(cells);
#pragma omp target teams distribute parallel for nowait depend(inout : *order)
        for (int i = CELLS - 1; i >= 0; i--) {
            cells[i] *= 2;
        }
        expect_ok(ferry_queue_wait(queue));
    }
    add_one(cells);
    int sum = 0;
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == omp_get_num_threads() - 1) {
        sum = sum_of(cells);
    }
    assert_int_equal(sum, 31 * CELLS);
    add_one(cells);
#pragma omp target teams distribute parallel for nowait
    for (int i = CELLS - 1; i >= 0; i--) {
        cells[i] *= 2;
    }
#pragma omp taskwait
    expect_each_and_unmap(cells, 64);
}

static int *by_a_routine(ferry_queue *queue, int *cells) {
    (void)queue;
    return omp_get_mapped_ptr(cells + 1, omp_get_default_device());
}

static int *by_a_call(ferry_queue *queue, int *cells) {
    return ferry_mapped(queue, cells + 1, 1, sizeof *cells);
}

static int *by_a_clause(ferry_queue *queue, int *cells) {
    (void)queue;
    int *twin = NULL;
#pragma omp target data use_device_ptr(cells)
    twin = cells + 1;
    return twin;
}

static int *by_a_loop(ferry_queue *queue, int *cells) {
    (void)queue;
    uintptr_t twin = 0;
#pragma omp target teams distribute parallel for map(from : twin)
    for (int i = 1; i < 2; i++) {
        twin = (uintptr_t)&cells[i];
    }
    return (int *)twin;
}

static int *by_a_serial_region(ferry_queue *queue, int *cells) {
    (void)queue;
    uintptr_t twin = 0;
#pragma omp target map(from : twin)
    twin = (uintptr_t)&cells[1];
    return (int *)twin;
}

static int *by_a_region_of_llvms(ferry_queue *queue, int *cells) {
    (void)queue;
    uintptr_t twin = 0;
#pragma omp target teams distribute parallel for map(from : twin) nowait
    for (int i = 1; i < 2; i++) {
        twin = (uintptr_t)&cells[i];
    }
#pragma omp taskwait
    return (int *)twin;
}

static int *by_attaching(ferry_queue *queue, int *cells) {
    (void)queue;
    struct {
        int *cells;
        uintptr_t twin;
    } holder = {cells, 0};
#pragma omp target data map(holder, holder.cells[0 : CELLS])
#pragma omp target
    holder.twin = (uintptr_t)&holder.cells[1];
    return (int *)holder.twin;
}

/* Ferry's copy goes on another stream, and knows nothing of regions. */
GPU_TEST(regions_are_waited_for_once_the_program_has_a_twins_address) {
    int *(*const ways[])(ferry_queue *, int *) = {
        by_a_routine,         by_a_call,   by_a_clause, by_a_loop, by_a_serial_region,
        by_a_region_of_llvms, by_attaching};
    int *seen = (int *)pinned_zeros(queue, sizeof *seen);
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        int *cells = mapped_cells(device);
        add_one(cells);
        const int *twin = ways[way](queue, cells);
        expect_ok(ferry_copy(queue, seen, twin, sizeof *seen));
        expect_ok(ferry_queue_wait(queue));
        assert_int_equal(*seen, 2);
        start_counting();
        add_one(cells);
        expect_calls("Synchronize", 1);
        expect_each_and_unmap(cells, 3);
    }
}

GPU_TEST(a_library_without_the_wrappers_sees_each_region_ended) {
    int *cells = mapped_cells(device);
    add_one(cells);
    void *library = expect_made(dlopen(TEST_UNWRAPPED_LIBRARY, RTLD_NOW));
    for (int value = 2; value < 4; value++) {
        ((void (*)(int *))dlsym(library, "fetch_cell"))(&cells[CELLS - 1]);
        assert_int_equal(cells[CELLS - 1], value);
        add_one(cells);
    }
    assert_int_equal(dlclose(library), 0);
    expect_each_and_unmap(cells, 4);
}

int step_size = 1;
#pragma omp declare target to(step_size)

GPU_TEST(a_region_that_may_be_long_or_reach_other_memory_is_waited_for) {
    int *cells = mapped_cells(device);
    int *pinned = (int *)pinned_zeros(queue, BYTES);
    uintptr_t address = (uintptr_t)pinned;
#pragma omp target update to(step_size)
    for (int run = 0; run < 2; run++) {
        start_counting();
#pragma omp target teams distribute parallel for
        for (int i = 0; i < CELLS; i++) {
            int rest = cells[i];
            while (rest % 3 == 0) {
                rest /= 3;
            }
            cells[i] = rest;
        }
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(32)
        for (int i = 0; i < CELLS; i++) {
            cells[i]++;
        }
#pragma omp target teams distribute parallel for
        for (int i = 0; i < CELLS; i++) {
            cells[i] += step_size;
        }
#pragma omp target teams distribute parallel for is_device_ptr(pinned)
        for (int i = 0; i < CELLS; i++) {
            pinned[i] = cells[i];
        }
#pragma omp target teams distribute parallel for
        for (int i = 0; i < CELLS; i++) {
            ((int *)address)[i] += cells[i];
        }
        assert_int_equal(pinned[CELLS - 1], 6);
    }
    expect_calls("Synchronize", 5);
    expect_each_and_unmap(cells, 3);
}
