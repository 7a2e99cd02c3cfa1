/* What a blocking region asks of the driver. tests/regions has its meaning. */
#include "gpu/streamed/counting.h"

#include <omp.h>
#include <stdio.h>

static double sum_of(const double *values, int count) {
    double sum = 0.5;
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum;
}

static double *mapped_values(ferry_device *device, int count, double (*value)(int index)) {
    double *values = host_zeros((size_t)count * sizeof *values);
    for (int i = 0; i < count; i++) {
        values[i] = value(i);
    }
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : values[0 : count])
    return values;
}

static double whole(int index) {
    return index;
}

static double fraction(int index) {
    return 1.0 / (1 + index % 97);
}

GPU_TEST(a_reduction_to_the_host_is_one_launch) {
    double *values = mapped_values(device, CELLS, whole);
    (void)sum_of(values, CELLS);
    start_counting();
    assert_true(sum_of(values, CELLS) == 499500.5);
    expect_calls("cuLaunchKernel", 1);
    expect_calls("Mem", 0);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
#pragma omp target exit data map(delete : values[0 : CELLS])
}

/* Each thread has several iterations, and the last team more records than it has threads. */
GPU_TEST(a_long_reduction_is_right_and_has_the_same_bits_each_time) {
    enum { COUNT = 70001, TEAMS = 301 };
    double *values = mapped_values(device, COUNT, fraction);
    long double expected = 0.5;
    for (int i = 0; i < COUNT; i++) {
        expected += values[i];
    }
    double sums[4];
    for (int run = 0; run < 4; run++) {
        double sum = 0.5;
#pragma omp target teams distribute parallel for reduction(+ : sum) num_teams(TEAMS)
        for (int i = 0; i < COUNT; i++) {
            sum += values[i];
        }
        sums[run] = run < 2 ? sum : sum_of(values, COUNT);
        assert_true(__builtin_fabsl(sums[run] - expected) < 1e-9);
    }
    assert_true(sums[0] == sums[1] && sums[2] == sums[3]);
#pragma omp target exit data map(delete : values[0 : COUNT])
}

GPU_TEST(a_region_that_needs_the_device_runtime_goes_on_the_stream_too) {
    enum { ROWS = 40, COLUMNS = CELLS / ROWS };
    double *values = mapped_values(device, CELLS, whole);
    start_counting();
    for (int run = 0; run < 2; run++) {
        double sum = 0;
#pragma omp target teams distribute reduction(+ : sum)
        for (int row = 0; row < ROWS; row++) {
            double of_row = 0;
#pragma omp parallel for reduction(+ : of_row)
            for (int column = 0; column < COLUMNS; column++) {
                of_row += values[row * COLUMNS + column];
            }
            sum += of_row;
        }
        assert_true(sum == 499500);
    }
    expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
#pragma omp target exit data map(delete : values[0 : CELLS])
}

GPU_TEST(a_region_in_a_host_function_of_the_default_queue_ends) {
    ferry_queue *main_queue = ferry_device_queue(device);
    double *values = mapped_values(device, CELLS, whole);
    double sum = 0;
    char *order = ferry_queue_token(main_queue);
#pragma omp task shared(sum) depend(inout : *order)
    sum = sum_of(values, CELLS);
    expect_ok(ferry_queue_wait(main_queue));
    assert_true(sum == 499500.5);
#pragma omp target exit data map(delete : values[0 : CELLS])
}

GPU_TEST(a_short_region_needs_no_wait_of_the_drivers) {
    enum { TRIES = 50 };
    double *values = mapped_values(device, CELLS, whole);
    assert_non_null(omp_get_mapped_ptr(values, omp_get_default_device())); /* so that each ends */
    /* A machine that is busy may make the host give up on some of the signals. */
    size_t waits = 0;
    for (int run = 0; run <= TRIES; run++) {
        start_counting();
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(2)
        for (int i = 0; i < 4; i++) {
            values[i]++;
        }
        waits += run > 0 && DRIVER(standin_calls) ? DRIVER(standin_calls)("Synchronize").all : 0;
    }
#pragma omp target exit data map(from : values[0 : CELLS])
    assert_true(values[3] == 4 + TRIES);
    assert_in_range(waits, 0, TRIES - 1);
}

/* The host must not go on before every team's writes have arrived. */
GPU_TEST(pinned_results_are_there_when_a_region_returns) {
    enum { COUNT = 2000 };
    int *cells = ferry_alloc_pinned(queue, COUNT, sizeof *cells);
    int runs = DRIVER(standin_calls) != NULL ? 4 : 20000;
    expect_ok(ferry_device_make_default(device));
    for (int run = 0; run < runs; run += 2) {
#pragma omp target teams distribute parallel for is_device_ptr(cells)
        for (int i = 0; i < COUNT; i++) {
            cells[i] = run;
        }
        for (int i = COUNT - 1; i >= 0; i--) {
            assert_true(cells[i] == run);
        }
        int sum = run;
#pragma omp target teams distribute parallel for is_device_ptr(cells) reduction(+ : sum)
        for (int i = 0; i < COUNT; i++) {
            cells[i] = run + 1;
            sum++;
        }
        assert_true(sum == run + COUNT);
        for (int i = COUNT - 1; i >= 0; i--) {
            assert_true(cells[i] == run + 1);
        }
    }
    expect_ok(ferry_free(queue, cells));
}

GPU_TEST(a_region_that_prints_gets_the_drivers_wait) {
    expect_ok(ferry_device_make_default(device));
    for (int run = 0; run < 2; run++) {
        start_counting();
#pragma omp target teams distribute parallel for
        for (int i = 0; i < 4; i++) {
            if (i == run + 4) {
                printf("%d is out of range\n", i);
            }
        }
    }
    expect_calls("Synchronize", 1);
}

CHILD_PROGRAM(run_two_regions) {
    const double values[] = {1, 2};
#pragma omp target data map(to : values)
    assert_true(sum_of(values, 2) + sum_of(values, 1) == 5);
}

/* Such a program may never call Ferry. */
GPU_TEST(the_first_region_names_a_bad_setting) {
    const char *output = output_of_child(device, run_two_regions, "FERRY_REGIONS=steam");
    expect_words(output, "FERRY_REGIONS", "steam");
    assert_ptr_equal(strchr(output, '\n'), strrchr(output, '\n'));
}
