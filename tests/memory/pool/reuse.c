/* When a freed block is handed out again, and what that wastes. */
#include "pools.h"

DEVICE_TEST(a_block_is_reused_at_once_on_its_own_queue_and_in_order) {
    enum { CELLS = 5000 };
    ferry_pool *pool = emptied(ferry_device_pool(device));
    uint32_t *seen = host_zeros(CELLS * sizeof *seen);
    uint32_t *first = allocate(queue, CELLS * sizeof *first);
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, first, &(uint32_t){1}, CELLS, sizeof *first));
    expect_ok(ferry_copy(queue, seen, first, CELLS * sizeof *first));
    expect_ok(ferry_free(queue, first));
    uint64_t hits = statistics_of(pool).hits;
    uint32_t *second = allocate(queue, (CELLS - 1) * sizeof *second);
    assert_ptr_equal(second, first);
    assert_int_equal(statistics_of(pool).hits, hits + 1);
    expect_error(ferry_fill(queue, second, seen, CELLS, sizeof *second), FERRY_ERR_BOUNDS, "dst");
    expect_ok(ferry_fill(queue, second, &(uint32_t){2}, CELLS - 1, sizeof *second));
    open_gate(held);
    expect_cells(queue, second, CELLS - 1, 2);
    expect_cells(queue, seen, CELLS, 1);
    expect_ok(ferry_free(queue, second));
}

DEVICE_TEST(another_queue_reuses_a_block_once_the_free_has_been_passed) {
    emptied(ferry_device_pool(device));
    ferry_queue *other = test_queue(device, 0);
    void *first = allocate(queue, MIB);
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, first));
    gate *later = close_gate(queue);
    void *early = allocate(other, MIB);
    assert_ptr_not_equal(early, first);
    open_gate(held);
    await_gate(later);
    void *late = allocate(other, MIB);
    assert_ptr_equal(late, first);
    expect_ok(ferry_free(other, early));
    expect_ok(ferry_free(other, late));
}

DEVICE_TEST(pinned_memory_is_reused_only_after_its_free) {
    emptied(ferry_pinned_pool());
    void *first = expect_made(ferry_alloc_pinned(queue, MIB, 1));
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, first));
    void *early = expect_made(ferry_alloc_pinned(queue, MIB, 1));
    assert_ptr_not_equal(early, first);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_ptr_equal(ferry_alloc_pinned(queue, MIB, 1), first);
    expect_ok(ferry_free(queue, early));
    expect_ok(ferry_free(queue, first));
}

/* The program's own target regions may use a twin at once. */
OFFLOAD_TEST(a_twin_comes_from_the_pool_but_is_never_still_in_use) {
    emptied(ferry_device_pool(device));
    void *first = allocate(queue, MIB);
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, first));
    ferry_buffer *early = expect_made(ferry_buffer_create(queue, NULL, MIB, 1));
    assert_ptr_not_equal(ferry_buffer_device(early), first);
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    ferry_buffer *late = expect_made(ferry_buffer_create(queue, NULL, MIB, 1));
    assert_ptr_equal(ferry_buffer_device(late), first);
    expect_ok(ferry_buffer_destroy(queue, early));
    expect_ok(ferry_buffer_destroy(queue, late));
}

typedef struct inner_allocation {
    ferry_queue *queue;
    void *memory;
} inner_allocation;

static ferry_status allocate_inside(void *argument) {
    inner_allocation *own = argument;
    own->memory = ferry_alloc(own->queue, MIB, 1);
    return own->memory != NULL ? FERRY_OK : ferry_last_status();
}

DEVICE_TEST(a_host_function_gets_no_block_that_later_work_uses) {
    emptied(ferry_device_pool(device));
    inner_allocation inner = {queue, NULL};
    void *first = allocate(queue, MIB);
    gate *held = close_gate(queue);
    expect_ok(ferry_enqueue(queue, allocate_inside, &inner, 0));
    expect_ok(ferry_free(queue, first));
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    assert_ptr_not_equal(inner.memory, first);
    expect_ok(ferry_free(queue, inner.memory));
}

DEVICE_TEST(a_block_that_another_device_freed_goes_back_to_its_own_pool) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *other = test_queue(ferry_device_get(i), 0);
        void *first = allocate(queue, MIB);
        expect_ok(ferry_free(other, first));
        assert_int_equal(statistics_of(pool).cached_bytes, MIB);
        void *theirs = allocate(other, MIB);
        assert_int_equal(theirs == first, ferry_device_get(i) == device);
        expect_ok(ferry_free(other, theirs));
        expect_ok(ferry_queue_wait(other));
    }
}

DEVICE_TEST(a_destroyed_queue_leaves_its_blocks_to_the_others) {
    emptied(ferry_device_pool(device));
    ferry_queue *brief = expect_made(ferry_queue_create(device, 0));
    void *first = allocate(brief, MIB);
    expect_ok(ferry_free(brief, first));
    expect_ok(ferry_queue_destroy(brief));
    assert_ptr_equal(allocate(queue, MIB), first);
    expect_ok(ferry_free(queue, first));
}

DEVICE_TEST(new_and_reused_blocks_waste_at_most_an_eighth) {
    ferry_pool *pool = emptied(ferry_device_pool(device));
    const ferry_pool_statistics before = statistics_of(pool);
    for (int round = 0; round < 300; round++) {
        size_t power = MIB << round % 7;
        size_t bytes = power + (round < 7 ? 1 : random_bits() % power);
        test_case("%zu bytes", bytes);
        void *block = allocate(queue, bytes);
        ferry_pool_statistics now = statistics_of(pool);
        assert_int_equal((uintptr_t)block % 256, 0);
        assert_int_equal(now.requested_bytes - before.requested_bytes, bytes);
        assert_in_range(now.live_bytes - before.live_bytes, bytes, bytes + bytes / 8);
        expect_ok(ferry_free(queue, block));
    }
    assert_in_range(statistics_of(pool).hits - before.hits, 150, 300);
}

DEVICE_TEST(scratch_is_reused_from_call_to_call) {
    enum { KEYS = 100000 };
    ferry_pool *pool = emptied(ferry_device_pool(device));
    uint32_t *keys = upload(queue, random_bytes(KEYS * sizeof *keys), KEYS * sizeof *keys);
    expect_ok(ferry_sort(queue, keys, keys, KEYS));
    const ferry_pool_statistics first = statistics_of(pool);
    assert_true(first.cached_bytes >= KEYS * sizeof *keys);
    expect_ok(ferry_sort(queue, keys, keys, KEYS));
    assert_int_equal(statistics_of(pool).misses, first.misses);
    assert_true(statistics_of(pool).hits > first.hits);
}

static void *churn(void *argument) {
    enum { CELLS = 700 };
    static atomic_uint marks;
    ferry_queue *queue = argument;
    uint32_t seen[CELLS];
    for (int round = 0; round < 150; round++) {
        uint32_t mark = ++marks;
        uint32_t *cells = (round % 3 ? ferry_alloc : ferry_alloc_pinned)(queue, CELLS, sizeof mark);
        if (ferry_fill(queue, cells, &mark, CELLS, sizeof mark) != FERRY_OK ||
            ferry_copy(queue, seen, cells, sizeof seen) != FERRY_OK ||
            ferry_free(queue, cells) != FERRY_OK || ferry_queue_wait(queue) != FERRY_OK ||
            seen[0] != mark || seen[CELLS - 1] != mark) {
            return NULL;
        }
    }
    return queue;
}

DEVICE_TEST(threads_never_get_each_others_blocks) {
    ferry_queue *queues[] = {queue, queue, test_queue(device, 0), test_queue(device, 0)};
    pthread_t threads[COUNT_OF(queues)];
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        threads[i] = start_thread(churn, queues[i]);
    }
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        assert_ptr_equal(join_thread(threads[i]), queues[i]);
    }
}
