/* What a blocking region and a data construct ask of the driver. tests/regions has their meaning.
 */
#include "gpu/streamed/counting.h"

#include <omp.h>
#include <string.h>

enum { LONG_COUNT = 1 << 20 };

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

GPU_TEST(a_reduction_to_the_host_is_one_launch_and_one_wait) {
    double *values = mapped_values(device, CELLS, whole);
    (void)sum_of(values, CELLS);
    start_counting();
    assert_true(sum_of(values, CELLS) == 499500.5);
    expect_calls("cuLaunchKernel", 1);
    expect_calls("Synchronize", 1);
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

static void add_ends(const uint32_t *in, uint32_t *out) {
#pragma omp target teams distribute parallel for map(to : in[0 : LONG_COUNT])                      \
    map(tofrom : out[0 : LONG_COUNT])
    for (int i = 0; i < LONG_COUNT; i += LONG_COUNT - 1) {
        out[i] += in[i];
    }
}

GPU_TEST(long_temporaries_come_from_the_pool_and_go_back) {
    const size_t bytes = LONG_COUNT * sizeof(uint32_t);
    const uint32_t *in = random_bytes(bytes);
    uint32_t *out = random_bytes(bytes);
    uint32_t *expected = memcpy(host_zeros(bytes), out, bytes);
    expected[0] += 2 * in[0];
    expected[LONG_COUNT - 1] += 2 * in[LONG_COUNT - 1];
    expect_ok(ferry_device_make_default(device));
    add_ends(in, out);
    start_counting();
    add_ends(in, out);
    expect_calls("cuMemAlloc", 0);
    expect_calls("cuMemFree", 0);
    expect_calls("HtoD", 0);
    assert_memory_equal(out, expected, bytes);
}

typedef struct holder {
    uint32_t padding[LONG_COUNT];
    uint32_t *cell;
} holder;

static void step_through(holder *whole_struct, uint32_t digit) {
#pragma omp target
    *whole_struct->cell = stepped(*whole_struct->cell, digit + whole_struct->padding[9]);
}

GPU_TEST(long_updates_keep_attached_pointers) {
    holder *own = host_zeros(sizeof *own);
    uint32_t cell = 0;
    own->cell = &cell;
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : own[0 : 1])
#pragma omp target enter data map(to : own->cell[0 : 1])
    own->padding[9] = 2;
#pragma omp target update to(own[0 : 1])
    step_through(own, 1);
    own->padding[9] = 0;
#pragma omp target update from(own[0 : 1])
    assert_ptr_equal(own->cell, &cell);
    assert_int_equal(own->padding[9], 2);
#pragma omp target exit data map(from : own->cell[0 : 1])
#pragma omp target exit data map(delete : own[0 : 1])
    assert_int_equal(cell, 3);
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
