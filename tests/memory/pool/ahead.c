/* Loops that allocate and free ahead of their queue. */
#include "pools.h"

enum { BLOCK = 16 << 20, MOST_BLOCKS = 16 };

typedef struct loop {
    ferry_queue *queue;
    bool uses_buffers;
    atomic_size_t turns_made;
    size_t turns;
} loop;

/* The queue stays behind for as long as the loop is getting anywhere. */
static ferry_status lag(void *argument) {
    const loop *own = argument;
    for (size_t seen = 0; seen != own->turns_made && own->turns_made < own->turns;) {
        seen = own->turns_made;
        sleep_milliseconds(2);
    }
    return FERRY_OK;
}

static void run_ahead(loop *own) {
    for (own->turns_made = 0; own->turns_made < own->turns; own->turns_made++) {
        if (own->uses_buffers) {
            ferry_buffer *buffer = expect_made(ferry_buffer_create(own->queue, NULL, BLOCK, 1));
            expect_ok(ferry_enqueue(own->queue, lag, own, 0));
            expect_ok(ferry_buffer_destroy(own->queue, buffer));
        } else {
            void *block = expect_made(ferry_alloc_pinned(own->queue, BLOCK, 1));
            expect_ok(ferry_enqueue(own->queue, lag, own, 0));
            expect_ok(ferry_free(own->queue, block));
        }
    }
}

DEVICE_TEST(a_loop_ahead_of_its_queue_takes_few_blocks_however_long_it_is) {
    for (int kind = 0; kind < 4; kind++) {
        loop *own = host_zeros(sizeof *own);
        *own = (loop){queue, kind / 2, 0, kind % 2 ? 200 : 20};
        test_case("%zu turns with %s", own->turns, own->uses_buffers ? "buffers" : "pinned memory");
        ferry_pool *pool = emptied(ferry_pinned_pool());
        uint64_t misses = statistics_of(pool).misses;
        run_ahead(own);
        expect_ok(ferry_queue_wait(queue));
        assert_in_range(statistics_of(pool).misses - misses, 1, MOST_BLOCKS);
    }
}

TEST_ON(ON_HOST, a_loop_goes_on_if_its_queue_is_waiting_for_it) {
    loop *own = host_zeros(sizeof *own);
    *own = (loop){.queue = queue, .turns = 8};
    ferry_pool *pool = emptied(ferry_pinned_pool());
    gate *held = close_gate(queue);
    run_ahead(own);
    assert_int_equal(statistics_of(pool).cached_bytes, own->turns * BLOCK);
    open_gate(held);
}
