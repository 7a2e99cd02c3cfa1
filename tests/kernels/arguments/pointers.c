/* Pointer arguments that a launch takes, and those that it refuses. */
#include "support/test.h"

enum { CELLS = 500, BYTES = CELLS * sizeof(uint32_t) };

typedef struct span {
    const uint32_t *begin, *end;
} span;

typedef struct addition {
    char tag;
    span terms;
    const uint32_t *optional;
} addition;

static inline void add(ferry_item it, uint32_t *sums, addition given) {
    size_t i = ferry_global_id(it, 0);
    if (given.terms.begin + i < given.terms.end) {
        sums[i] += given.terms.begin[i] + (given.optional ? given.optional[i] : 0);
    }
}
FERRY_KERNEL(add, uint32_t *, addition);

static ferry_status add_cells(ferry_queue *queue, uint32_t *sums, const uint32_t *terms) {
    addition given = {'+', {terms, terms + CELLS}, NULL};
    return add_launch(queue, ferry_range_1d(CELLS), sums, given);
}

DEVICE_TEST(null_and_end_pointers_may_sit_in_nested_structs) {
    for (memory_kind kind = MEMORY_PINNED; kind < MEMORY_KINDS; kind++) {
        const uint32_t *values = random_bytes(BYTES);
        uint32_t *sums = device_zeros(queue, BYTES);
        expect_ok(add_cells(queue, sums, place(queue, kind, values, BYTES)));
        expect_contents(queue, sums, values, BYTES);
    }
}

TEST_ON(ON_HOST, the_host_reaches_pageable_memory) {
    const uint32_t *values = random_bytes(BYTES);
    uint32_t *sums = host_zeros(BYTES);
    expect_ok(add_cells(queue, sums, values));
    expect_contents(queue, sums, values, BYTES);
}

OFFLOAD_TEST(the_host_address_of_a_mapped_array_is_found_inside_a_struct) {
    uint32_t *sums = device_zeros(queue, BYTES);
    uint32_t *host = random_bytes(BYTES);
    map_array(device, host, BYTES);
    expect_error(add_cells(queue, sums, host), FERRY_ERR_ARGUMENT, "add", "argument 2", "begin",
                 "ferry_mapped");
    expect_cells(queue, sums, CELLS, 0);
    expect_ok(add_cells(queue, sums, ferry_mapped(queue, host, CELLS, sizeof *host)));
    expect_contents(queue, sums, host, BYTES);
    unmap_array(device, host, BYTES);
}

DEVICE_TEST(freed_memory_is_refused) {
    uint32_t *live = device_zeros(queue, BYTES);
    uint32_t *freed = expect_made(ferry_alloc(queue, CELLS, sizeof *freed));
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, freed));
    expect_error(add_cells(queue, freed, live), FERRY_ERR_ARGUMENT, "add", "freed");
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
}

TEST_ON(ON_GPU, a_gpu_and_another_device_refuse_each_others_memory) {
    ferry_queue *cpu = test_queue(expect_made(ferry_device_find(TEST_OTHER_DEVICE)), 0);
    uint32_t *on_gpu = device_zeros(queue, BYTES);
    uint32_t *on_cpu = device_zeros(cpu, BYTES);
    expect_error(add_cells(queue, on_cpu, on_gpu), FERRY_ERR_ARGUMENT, "add", TEST_OTHER_DEVICE);
    expect_error(add_cells(cpu, on_gpu, on_cpu), FERRY_ERR_ARGUMENT, "add", "gpu:0");
    expect_cells(queue, on_gpu, CELLS, 0);
}

TEST_ON(ON_GPU, a_gpu_refuses_pageable_memory) {
    uint32_t *pageable = host_zeros(BYTES);
    expect_error(add_cells(queue, pageable, device_zeros(queue, BYTES)), FERRY_ERR_ARGUMENT, "add",
                 "ferry_alloc");
}
