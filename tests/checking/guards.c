/* Writes just outside an allocation, and poison. */
#include "memory/pool/pools.h"
#include "planted.h"

#include <ferry/detail/algo/common/builder.h>
#include <stdio.h>

DEVICE_TEST(a_stray_write_is_blamed_on_the_kernel_that_made_it) {
    static const ptrdiff_t indices[] = {CELLS, -1, CELLS + 255, -256};
    uint32_t *cells = labelled_cells(queue, "cells");
    const uint32_t *zeros = labelled_cells(queue, "zeros");
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        char offset[32];
        (void)snprintf(offset, sizeof offset, "offset %td,",
                       4 * indices[i] + (indices[i] < 0 ? 3 : 0));
        expect_ok(poke(queue, cells, CELLS - 1, zeros));
        expect_ok(poke_by_struct(queue, (pair){cells, zeros}, indices[i]));
        expect_ok(poke(queue, cells, 0, zeros));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "poke_pair_launch: it wrote",
                     offset, "\"cells\"");
        expect_cells(queue, cells, CELLS - 1, 0);
    }
}

DEVICE_TEST(a_replayed_graph_has_its_guards_looked_at) {
    uint32_t *cells = labelled_cells(queue, "cells");
    expect_ok(ferry_graph_begin(queue));
    expect_ok(poke(queue, cells, CELLS, cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    ferry_graph *graph = end_graph(queue);
    for (int replay = 0; replay < 2; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "poke_cell_launch", "\"cells\"");
    }
}

OFFLOAD_TEST(a_twin_has_guards) {
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, CELLS, sizeof(uint32_t)));
    expect_ok(poke(queue, ferry_buffer_device(buffer), CELLS, labelled_cells(queue, "zeros")));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "poke_cell_launch", "the buffer");
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

DEVICE_TEST(damage_from_the_host_is_not_blamed_on_the_next_operation) {
    char *bytes = expect_made(ferry_alloc_pinned(queue, 13, 1));
    bytes[13] = 0;
    expect_ok(ferry_fill(queue, bytes, "", 13, 1));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_fill: before this call",
                 "offset 13,", "pinned allocation");
    bytes[-1] = 0;
    expect_ok(ferry_free(queue, bytes));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_free: before", "offset -1,");
    expect_error(ferry_free(queue, bytes), FERRY_ERR_ARGUMENT, "freed already");
}

static inline uint32_t step_of(size_t i, pair both) {
    both.to[i + 1] = 0;
    return both.from[i];
}

#define FERRY_NAME spill
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT pair
#define FERRY_INDEX_FUNCTION step_of
#include <ferry/algo/transform.h>

DEVICE_TEST(a_stray_write_through_an_algorithms_context_is_found) {
    pair both = {labelled_cells(queue, "side"), labelled_cells(queue, "in")};
    expect_ok(spill(queue, labelled_cells(queue, "out"), both, CELLS));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "spill: it wrote", "\"side\"");
}

static inline void peek(ferry_item it, uint32_t *to, uintptr_t from) {
    to[ferry_global_id(it, 0)] = ((const uint32_t *)from)[ferry_global_id(it, 0)];
}
FERRY_KERNEL(peek, uint32_t *, uintptr_t);

DEVICE_TEST(new_and_freed_memory_is_poisoned) {
    uint32_t *cells = expect_made(ferry_alloc(queue, CELLS, sizeof *cells));
    expect_cells(queue, cells, CELLS, UINT32_MAX);
    expect_cells(queue, expect_made(device_array(queue, BYTES)), CELLS, UINT32_MAX);
    expect_ok(ferry_fill(queue, cells, &(uint32_t){0}, CELLS, sizeof *cells));
    expect_ok(ferry_free(queue, cells));
    /* ASan has poisoned it too, in its own way. */
    if (!__has_feature(address_sanitizer)) {
        uint32_t *seen = labelled_cells(queue, "seen");
        expect_ok(peek_launch(queue, ferry_range_1d(CELLS), seen, (uintptr_t)cells));
        expect_cells(queue, seen, CELLS, UINT32_MAX);
    }
}

DEVICE_TEST(guards_that_pass_the_budget_fail_the_allocation_while_scratch_is_cached) {
    enum { KEYS = 100000 };
    uint32_t *keys = device_zeros(queue, KEYS * sizeof *keys);
    expect_ok(ferry_pool_set_budget(emptied(ferry_device_pool(device)), 64 * MIB));
    expect_ok(ferry_sort(queue, keys, keys, KEYS));
    expect_null(ferry_alloc(queue, 64 * MIB, 1), FERRY_ERR_NO_MEMORY, "budget");
    expect_ok(ferry_queue_wait(queue));
}

/* Its guards count in its capacity, so scratch of that size would run over its end. */
DEVICE_TEST(the_block_of_a_refused_clone_is_not_reused_as_scratch) {
    enum { SOURCE_BYTES = 30 << 10, WITH_GUARDS = 32 << 10 };
    ferry_queue *other = test_queue(device, 0);
    ferry_pool *pool = ferry_device_pool(device);
    void *source = device_zeros(queue, SOURCE_BYTES);
    expect_ok(ferry_pool_trim(pool, 0));
    expect_ok(ferry_fill(other, source, "", SOURCE_BYTES, 1));
    expect_null(ferry_clone(queue, source, SOURCE_BYTES, 1), FERRY_ERR_RACE, "ferry_clone");

    ferry_pool_statistics before;
    ferry_pool_statistics after;
    ferry_detail_builder builder;
    expect_ok(ferry_pool_get_statistics(pool, &before));
    ferry_detail_builder_begin(&builder, "scratch", queue);
    expect_made(ferry_detail_builder_scratch(&builder, WITH_GUARDS, 1));
    expect_ok(ferry_detail_builder_submit(&builder));
    expect_ok(ferry_pool_get_statistics(pool, &after));
    assert_int_equal(after.hits, before.hits);
}
