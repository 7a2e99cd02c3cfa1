/* The transform template. */
#include "support/test.h"

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

#define SCRAMBLE_BYTE(x) ((uint8_t)((x) * 3 + 1))
#define FERRY_NAME scramble_bytes
#define FERRY_TYPE uint8_t
#define FERRY_MAP SCRAMBLE_BYTE
#include <ferry/algo/transform.h>

static inline int16_t flip(int16_t x) {
    return (int16_t)~x;
}
#define FERRY_NAME flip_shorts
#define FERRY_TYPE int16_t
#define FERRY_MAP flip
#include <ferry/algo/transform.h>

#define FERRY_NAME widen
#define FERRY_TYPE double
#define FERRY_INPUT_TYPE int16_t
#include <ferry/algo/transform.h>

#define FERRY_NAME step_all
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT uint32_t
#define FERRY_MAP stepped
#include <ferry/algo/transform.h>

typedef struct triple {
    uint32_t a, b, c;
} triple;

/* The largest context that an instance may have. */
typedef struct palette {
    uint32_t entries[256];
} palette;

static inline uint32_t look_up(triple t, palette table) {
    return table.entries[t.a % 256] + t.b - t.c;
}
#define FERRY_NAME look_up_all
#define FERRY_TYPE uint32_t
#define FERRY_INPUT_TYPE triple
#define FERRY_CONTEXT palette
#define FERRY_MAP look_up
#include <ferry/algo/transform.h>

static inline triple powers(size_t i) {
    return (triple){(uint32_t)i, (uint32_t)(i * i), (uint32_t)(i * i * i)};
}
#define FERRY_NAME list_powers
#define FERRY_TYPE triple
#define FERRY_INDEX_FUNCTION powers
#include <ferry/algo/transform.h>

typedef struct update {
    const uint32_t *own, *other;
    uint32_t *visits;
} update;

static inline uint32_t updated(size_t i, update arrays) {
    __atomic_fetch_add(&arrays.visits[i], 1, __ATOMIC_RELAXED);
    return arrays.own[i] + 3 * ferry_load_cached(&arrays.other[i]);
}
#define FERRY_NAME update_all
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT update
#define FERRY_INDEX_FUNCTION updated
#include <ferry/algo/transform.h>

typedef struct narrow_arrays {
    uint8_t bytes[4160];
    int16_t shorts[4160];
} narrow_arrays;

DEVICE_TEST(narrow_elements_are_exact_at_every_pair_of_offsets) {
    static const size_t lengths[] = {1, 17, 4099};
    const narrow_arrays *values = random_bytes(sizeof *values);
    narrow_arrays *expected = random_bytes(sizeof *expected);
    const narrow_arrays *in = upload(queue, values, sizeof *in);
    narrow_arrays *out = upload(queue, expected, sizeof *out);
    for (size_t i = 0; i < COUNT_OF(lengths) * 256; i++) {
        size_t n = lengths[i / 256];
        size_t to = 16 + i / 16 % 16;
        size_t from = i % 16;
        test_case("%zu elements to offset %zu from offset %zu", n, to, from);
        expect_ok(scramble_bytes(queue, out->bytes + to, in->bytes + from, n));
        expect_ok(flip_shorts(queue, out->shorts + to, in->shorts + from, n));
        for (size_t k = 0; k < n; k++) {
            expected->bytes[to + k] = SCRAMBLE_BYTE(values->bytes[from + k]);
            expected->shorts[to + k] = flip(values->shorts[from + k]);
        }
        expect_contents(queue, out, expected, sizeof *out);
    }
}

DEVICE_TEST(without_a_map_elements_are_converted) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("%zu elements", n);
        const int16_t *values = random_bytes(n * sizeof *values);
        size_t bytes = (n + 1) * sizeof(double);
        double *expected = random_bytes(bytes);
        double *out = upload(queue, expected, bytes);
        expect_ok(widen(queue, out, upload(queue, values, n * sizeof *values), n));
        for (size_t k = 0; k < n; k++) {
            expected[k] = values[k];
        }
        expect_contents(queue, out, expected, bytes);
    }
}

static void expect_step_in_place(ferry_queue *queue, memory_kind kind, size_t offset, size_t n) {
    test_case("%zu elements at offset %zu of %s memory", n, offset, memory_kind_name(kind));
    size_t bytes = (offset + n + 4) * sizeof(uint32_t);
    uint32_t *expected = random_bytes(bytes);
    uint32_t *array = place(queue, kind, expected, bytes);
    expect_ok(step_all(queue, array + offset, array + offset, 7, n));
    for (size_t k = offset; k < offset + n; k++) {
        expected[k] = stepped(expected[k], 7);
    }
    expect_contents(queue, array, expected, bytes);
}

DEVICE_TEST(a_transform_may_run_in_place) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        expect_step_in_place(queue, MEMORY_DEVICE, 4, test_length(device, i));
        expect_step_in_place(queue, MEMORY_PINNED, i % 4, test_length(device, i));
    }
}

DEVICE_TEST(a_transform_works_under_a_low_group_limit) {
    lower_group_limit(device, 3);
    expect_step_in_place(queue, MEMORY_DEVICE, 0, 100003);
}

DEVICE_TEST(struct_elements_and_a_full_context_arrive) {
    const size_t n = 10007;
    const triple *values = random_bytes(n * sizeof *values);
    palette *table = random_bytes(sizeof *table);
    uint32_t *expected = host_zeros(n * sizeof *expected);
    for (size_t k = 0; k < n; k++) {
        expected[k] = look_up(values[k], *table);
    }
    const triple *in = upload(queue, values, n * sizeof *in);
    uint32_t *out = device_zeros(queue, n * sizeof *out);
    gate *held = close_gate(queue);
    expect_ok(look_up_all(queue, out, in, *table, n));
    memset(table, 0, sizeof *table);
    open_gate(held);
    expect_contents(queue, out, expected, n * sizeof *out);
}

DEVICE_TEST(an_index_function_needs_no_context) {
    for (size_t i = 0; i + 1 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("%zu elements", n);
        size_t bytes = (n + 2) * sizeof(triple);
        triple *expected = random_bytes(bytes);
        triple *out = upload(queue, expected, bytes);
        expect_ok(list_powers(queue, out + 1, n));
        for (size_t k = 0; k < n; k++) {
            expected[k + 1] = powers(k);
        }
        expect_contents(queue, out, expected, bytes);
    }
}

DEVICE_TEST(an_index_function_runs_once_and_may_read_its_output) {
    enum { BEYOND = 5000 };
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        test_case("%zu elements", n);
        size_t bytes = (n + BEYOND) * sizeof(uint32_t);
        uint32_t *expected = random_bytes(bytes);
        const uint32_t *other = random_bytes(bytes);
        uint32_t *out = upload(queue, expected, bytes);
        update arrays = {out, upload(queue, other, bytes), device_zeros(queue, bytes)};
        expect_ok(update_all(queue, out, arrays, n));
        for (size_t k = 0; k < n; k++) {
            expected[k] += 3 * other[k];
        }
        expect_contents(queue, out, expected, bytes);
        expect_cells(queue, arrays.visits, n, 1);
        expect_cells(queue, arrays.visits + n, BEYOND, 0);
    }
}

DEVICE_TEST(transform_refuses_bad_arguments) {
    const char *call = "step_all";
    const void *values = random_bytes(BYTES);
    uint32_t *out = upload(queue, values, BYTES);
    const uint32_t *in = device_zeros(queue, BYTES);
    void *odd = (char *)out + 2;
    expect_error(step_all(NULL, out, in, 1, 1), FERRY_ERR_ARGUMENT, call, "queue");
    expect_error(step_all(queue, NULL, in, 1, 1), FERRY_ERR_ARGUMENT, call, "out");
    expect_error(step_all(queue, out, NULL, 1, 1), FERRY_ERR_ARGUMENT, call, "in");
    expect_error(step_all(queue, odd, in, 1, 1), FERRY_ERR_ARGUMENT, call, "out");
    expect_error(step_all(queue, out + 9, odd, 1, 1), FERRY_ERR_ARGUMENT, call, "in");
    expect_error(step_all(queue, out, in, 1, SIZE_MAX / 4 + 2), FERRY_ERR_ARGUMENT, call);
    expect_error(step_all(queue, out + 1, in, 1, CELLS), FERRY_ERR_BOUNDS, call, "out");
    expect_error(step_all(queue, out, in + 1, 1, CELLS), FERRY_ERR_BOUNDS, call, "in");
    expect_error(step_all(queue, out + 9, out, 1, 10), FERRY_ERR_OVERLAP, call, "out", "in");
    expect_error(step_all(queue, out, out + 1, 1, 10), FERRY_ERR_OVERLAP, call, "out", "in");
    void *same = out;
    expect_error(widen(queue, same, same, 10), FERRY_ERR_OVERLAP, "widen");
    expect_error(list_powers(queue, same, CELLS), FERRY_ERR_BOUNDS, "list_powers", "out");
    expect_contents(queue, out, values, BYTES);
    expect_step_in_place(queue, MEMORY_DEVICE, 0, CELLS);
}

OFFLOAD_TEST(transform_refuses_the_host_address_of_a_mapped_array) {
    uint32_t *array = device_zeros(queue, BYTES);
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    expect_error(step_all(queue, host, array, 1, CELLS), FERRY_ERR_ARGUMENT, "out", "ferry_mapped");
    expect_error(step_all(queue, array, host, 1, CELLS), FERRY_ERR_ARGUMENT, "in", "ferry_mapped");
    expect_error(update_all(queue, array, (update){array, host, array}, 1), FERRY_ERR_ARGUMENT,
                 "update_all", "context", "other", "ferry_mapped");
    unmap_array(device, host, BYTES);
    expect_cells(queue, array, CELLS, 0);
}

TEST_ON(ON_GPU, transform_refuses_pageable_arrays) {
    uint32_t *array = device_zeros(queue, BYTES);
    uint32_t *pageable = host_zeros(BYTES);
    expect_error(step_all(queue, pageable, array, 1, CELLS), FERRY_ERR_ARGUMENT, "step_all", "out");
    expect_error(step_all(queue, array, pageable, 1, CELLS), FERRY_ERR_ARGUMENT, "step_all", "in");
}
