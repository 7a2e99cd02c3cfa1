/* Allocating, cloning and freeing device and pinned memory. */
#include "support/test.h"

enum { CELLS = 4096, BYTES = CELLS * sizeof(uint32_t) };

static const struct allocator {
    const char *name;
    void *(*allocate)(ferry_queue *queue, size_t count, size_t elem_size);
} allocators[] = {{"ferry_alloc", ferry_alloc}, {"ferry_alloc_pinned", ferry_alloc_pinned}};

static void expect_allocation_works(ferry_queue *queue, const struct allocator *with) {
    uint32_t *cells = expect_made(with->allocate(queue, CELLS, sizeof *cells));
    expect_ok(ferry_fill(queue, cells, &(uint32_t){4}, CELLS, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_cells(queue, cells, CELLS, 42);
    expect_ok(ferry_free(queue, cells));
}

DEVICE_TEST(live_allocations_are_aligned_and_apart) {
    enum { SLOTS = 24, ROUNDS = 200 };
    uint32_t *cells[SLOTS] = {NULL};
    size_t counts[SLOTS] = {0};
    uint32_t marks[SLOTS] = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        size_t slot = round < SLOTS ? round : random_bits() % SLOTS;
        expect_cells(queue, cells[slot], counts[slot], marks[slot]);
        expect_ok(ferry_free(queue, cells[slot]));
        counts[slot] = 1 + random_bits() % ((size_t)2 << round % 16);
        marks[slot] = round;
        cells[slot] = expect_made(allocators[slot % 2].allocate(queue, counts[slot], sizeof round));
        assert_int_equal((uintptr_t)cells[slot] % 256, 0);
        expect_ok(ferry_fill(queue, cells[slot], &round, counts[slot], sizeof round));
    }
    for (size_t slot = 0; slot < SLOTS; slot++) {
        expect_cells(queue, cells[slot], counts[slot], marks[slot]);
        expect_ok(ferry_free(queue, cells[slot]));
    }
}

DEVICE_TEST(zero_sizes_succeed) {
    static const size_t shapes[][2] = {{0, 1}, {0, 5}, {5, 0}, {0, 0}};
    char host[] = "12345";
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(allocators); i++) {
        size_t count = shapes[i / 2][0];
        size_t elem_size = shapes[i / 2][1];
        test_case("%s, %zu x %zu", allocators[i % 2].name, count, elem_size);
        void *empty = expect_made(allocators[i % 2].allocate(queue, count, elem_size));
        void *clone = expect_made(ferry_clone(queue, host, count, elem_size));
        expect_ok(ferry_fill(queue, empty, host, count, elem_size));
        expect_ok(ferry_copy(queue, empty, host, 0));
        expect_ok(ferry_copy(queue, host, empty, 0));
        expect_ok(ferry_copy_matrix(queue, host, 5, clone, 5, count, elem_size, 1, 0));
        expect_ok(ferry_free(queue, empty));
        expect_ok(ferry_free(queue, clone));
        expect_contents(queue, host, "12345", sizeof host);
    }
}

DEVICE_TEST(impossible_allocations_fail_and_later_ones_work) {
    for (const struct allocator *with = allocators; with < allocators + 2; with++) {
        expect_null(with->allocate(queue, (size_t)1 << 50, 1), FERRY_ERR_NO_MEMORY, with->name);
        expect_null(with->allocate(queue, SIZE_MAX, 1), FERRY_ERR_NO_MEMORY, with->name);
        expect_null(with->allocate(queue, SIZE_MAX / 8 + 2, 8), FERRY_ERR_ARGUMENT, with->name,
                    "count");
        expect_null(with->allocate(NULL, 1, 1), FERRY_ERR_ARGUMENT, with->name, "queue");
        expect_allocation_works(queue, with);
    }
}

DEVICE_TEST(free_takes_only_live_allocations) {
    expect_ok(ferry_free(queue, NULL));
    expect_error(ferry_free(queue, host_zeros(8)), FERRY_ERR_ARGUMENT, "ferry_free", "pointer");
    for (const struct allocator *with = allocators; with < allocators + 2; with++) {
        char *memory = expect_made(with->allocate(queue, BYTES, 1));
        gate *held = close_gate(queue);
        expect_error(ferry_free(NULL, memory), FERRY_ERR_ARGUMENT, "ferry_free", "queue");
        expect_error(ferry_free(queue, memory + 256), FERRY_ERR_ARGUMENT, "ferry_free", "pointer");
        expect_ok(ferry_free(queue, memory));
        expect_error(ferry_free(queue, memory), FERRY_ERR_ARGUMENT, "ferry_free", "pointer");
        open_gate(held);
        expect_ok(ferry_queue_wait(queue));
        expect_error(ferry_free(queue, memory), FERRY_ERR_ARGUMENT, "ferry_free", "pointer");
        expect_allocation_works(queue, with);
    }
}

DEVICE_TEST(memory_is_not_reused_before_its_free_has_run) {
    ferry_queue *other = test_queue(device, 0);
    for (const struct allocator *with = allocators; with < allocators + 2; with++) {
        uint32_t *first = expect_made(with->allocate(queue, CELLS, sizeof *first));
        uint32_t *last_seen = host_zeros(BYTES);
        gate *held = close_gate(queue);
        expect_ok(ferry_fill(queue, first, &(uint32_t){1}, CELLS, sizeof *first));
        expect_ok(ferry_copy(queue, last_seen, first, BYTES));
        expect_ok(ferry_free(queue, first));

        uint32_t *second = expect_made(with->allocate(other, CELLS, sizeof *second));
        expect_ok(ferry_fill(other, second, &(uint32_t){2}, CELLS, sizeof *second));
        expect_ok(ferry_queue_wait(other));
        open_gate(held);
        expect_cells(queue, last_seen, CELLS, 1);
        expect_cells(other, second, CELLS, 2);
        expect_ok(ferry_free(other, second));
    }
}

/* The host writes to pinned memory at once, not in queue order. */
DEVICE_TEST(new_pinned_memory_is_not_still_in_use_by_its_own_queue) {
    uint32_t *first = expect_made(ferry_alloc_pinned(queue, CELLS, sizeof *first));
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, first, &(uint32_t){1}, CELLS, sizeof *first));
    expect_ok(ferry_free(queue, first));
    uint32_t *second = expect_made(ferry_alloc_pinned(queue, CELLS, sizeof *second));
    memset(second, 0, BYTES);
    open_gate(held);
    expect_cells(queue, second, CELLS, 0);
    expect_ok(ferry_free(queue, second));
}

DEVICE_TEST(memory_outlives_the_queue_that_allocated_it) {
    ferry_queue *brief = expect_made(ferry_queue_create(device, 0));
    const void *values = random_bytes(BYTES);
    void *clone = expect_made(ferry_clone(brief, values, BYTES, 1));
    expect_ok(ferry_queue_destroy(brief));
    expect_contents(queue, clone, values, BYTES);
    expect_ok(ferry_free(queue, clone));
}

DEVICE_TEST(kernels_reach_the_pinned_memory_of_any_device) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        test_case("allocated on %s", ferry_device_name(ferry_device_get(i)));
        ferry_queue *owner = test_queue(ferry_device_get(i), 0);
        uint32_t *cells = place(owner, MEMORY_PINNED, host_zeros(BYTES), BYTES);
        cells[CELLS - 1] = 6;
        expect_ok(enqueue_step(queue, cells, CELLS, 7));
        expect_cells(queue, cells, CELLS - 1, 7);
        assert_int_equal(cells[CELLS - 1], 67);
    }
}

DEVICE_TEST(a_clone_copies_any_memory_in_queue_order) {
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("from %s memory", memory_kind_name(kind));
        uint32_t *original = place(queue, kind, host_zeros(BYTES), BYTES);
        gate *held = close_gate(queue);
        expect_ok(ferry_fill(queue, original, &(uint32_t){3}, CELLS, sizeof *original));
        uint32_t *clone = expect_made(ferry_clone(queue, original, CELLS, sizeof *original));
        expect_ok(enqueue_step(queue, clone, CELLS, 4));
        open_gate(held);
        expect_cells(queue, clone, CELLS, 34);
        expect_cells(queue, original, CELLS, 3);
        expect_ok(ferry_free(queue, clone));
    }
}

DEVICE_TEST(clone_refuses_bad_arguments) {
    const void *source = device_zeros(queue, BYTES);
    expect_null(ferry_clone(NULL, source, 1, 1), FERRY_ERR_ARGUMENT, "ferry_clone", "queue");
    expect_null(ferry_clone(queue, NULL, 1, 1), FERRY_ERR_ARGUMENT, "ferry_clone", "src");
    expect_null(ferry_clone(queue, source, SIZE_MAX, 2), FERRY_ERR_ARGUMENT, "ferry_clone",
                "count");
    expect_null(ferry_clone(queue, source, BYTES + 1, 1), FERRY_ERR_BOUNDS, "ferry_clone", "src");
    expect_allocation_works(queue, allocators);
}
