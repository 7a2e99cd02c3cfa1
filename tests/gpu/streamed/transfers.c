/* What long map clauses ask of the driver. tests/regions has their meaning. */
#include "gpu/streamed/counting.h"

#include <dlfcn.h>
#include <string.h>

enum { LONG_COUNT = 1 << 20 };

/* libomptarget makes one copy for each of the `transfers`, and Ferry several. */
static void expect_staged(bool is_staged, size_t transfers) {
    if (DRIVER(standin_calls) != NULL) {
        assert_int_equal(DRIVER(standin_calls)("cuMemcpy").all > transfers, is_staged);
    }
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
    expect_staged(true, 3);
    assert_memory_equal(out, expected, bytes);
}

/* Without Ferry the memory would be free, and cudaMalloc() could have it. */
GPU_TEST(a_huge_temporary_does_not_stay_cached) {
    size_t bytes = properties_of(device).memory_total / 16;
    char *untouched = expect_made(malloc(bytes));
    after_test(free, untouched);
    expect_ok(ferry_device_make_default(device));
    expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
#pragma omp target teams distribute parallel for map(alloc : untouched[0 : bytes])
    for (int i = 0; i < 4; i++) {
        untouched[i] = 1;
    }
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(ferry_device_pool(device), &figures));
    assert_true(figures.peak_bytes >= bytes);
    assert_in_range(figures.cached_bytes, 0, bytes / 2);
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

static uint32_t *entered_with_ends(ferry_device *device) {
    uint32_t *cells = host_zeros(LONG_COUNT * sizeof *cells);
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : cells[0 : LONG_COUNT])
#pragma omp target
    cells[0] = cells[LONG_COUNT - 1] = 7;
    return cells;
}

static void expect_exit(uint32_t *cells, uint32_t ends, bool is_staged) {
    start_counting();
#pragma omp target exit data map(from : cells[0 : LONG_COUNT])
    expect_staged(is_staged, 1);
    assert_int_equal(cells[0], ends);
    assert_int_equal(cells[LONG_COUNT - 1], ends);
}

GPU_TEST(the_last_reference_brings_data_back_in_stages) {
    uint32_t *cells = entered_with_ends(device);
#pragma omp target enter data map(to : cells[0 : LONG_COUNT])
    expect_exit(cells, 0, false);
    expect_exit(cells, 7, true);
}

GPU_TEST(so_does_any_reference_with_always) {
    uint32_t *cells = entered_with_ends(device);
#pragma omp target enter data map(to : cells[0 : LONG_COUNT])
    start_counting();
#pragma omp target exit data map(always, from : cells[0 : LONG_COUNT])
    expect_staged(true, 1);
    assert_int_equal(cells[LONG_COUNT - 1], 7);
    expect_exit(cells, 7, true);
}

GPU_TEST(a_long_exit_keeps_attached_pointers) {
    holder *own = host_zeros(sizeof *own);
    uint32_t cell = 0;
    own->cell = &cell;
    expect_ok(ferry_device_make_default(device));
#pragma omp target enter data map(to : own[0 : 1])
#pragma omp target enter data map(to : own->cell[0 : 1])
#pragma omp target
    own->padding[9] = *own->cell = 4;
#pragma omp target exit data map(from : own->cell[0 : 1])
    start_counting();
#pragma omp target exit data map(always, from : own[0 : 1])
    expect_staged(true, 1);
    assert_ptr_equal(own->cell, &cell);
    assert_int_equal(own->padding[9], 4);
    assert_int_equal(cell, 4);
}

GPU_TEST(a_library_without_the_wrappers_has_references_too) {
    for (int stays = 0; stays < 2; stays++) {
        uint32_t *cells = entered_with_ends(device);
        void *library = dlopen(TEST_UNWRAPPED_LIBRARY, RTLD_NOW);
        assert_non_null(library);
        ((void (*)(uint32_t *))dlsym(library, "enter_cell"))(cells);
        assert_int_equal(stays ? 0 : dlclose(library), 0);
        expect_exit(cells, 0, false);
        expect_exit(cells, 7, false);
        assert_int_equal(stays ? dlclose(library) : 0, 0);
    }
}
