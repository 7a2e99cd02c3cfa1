/* The pool, with work that is on a stream and has not finished. */
#include "gpu/support/gpu.h"

#include <cuda.h>

enum { BLOCK_BYTES = 3 << 20 };

static void *allocate_block(ferry_queue *queue) {
    return expect_made(ferry_alloc(queue, BLOCK_BYTES, 1));
}

STREAM_TEST(a_block_stays_with_its_stream_until_that_has_passed_the_free) {
    ferry_queue *other = test_queue(device, 0);
    release_device(hold_device(queue));
    expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
    void *first = allocate_block(queue);
    device_hold *hold = hold_device(queue);
    expect_ok(ferry_free(queue, first));
    void *early = allocate_block(other);
    assert_ptr_not_equal(early, first);
    assert_ptr_equal(allocate_block(queue), first);
    release_device(hold);
    expect_ok(ferry_free(queue, first));
    expect_ok(ferry_free(other, early));
}

STREAM_TEST(a_stream_that_is_never_idle_still_gives_its_blocks_back) {
    enum { ROUNDS = 12, AHEAD = 2 };
    ferry_pool *pool = ferry_pinned_pool();
    ferry_pool_statistics before;
    ferry_pool_statistics after;
    ferry_event *events[ROUNDS];
    expect_ok(ferry_pool_get_statistics(pool, &before));
    for (size_t round = 0; round < ROUNDS; round++) {
        void *block = expect_made(ferry_alloc_pinned(queue, 4096, 1));
        enqueue_delay(queue);
        expect_ok(ferry_free(queue, block));
        events[round] = test_event(queue);
        if (round >= AHEAD) {
            expect_ok(ferry_event_wait(events[round - AHEAD]));
        }
    }
    expect_ok(ferry_pool_get_statistics(pool, &after));
    assert_in_range(after.misses - before.misses, 0, 2 * AHEAD + 3);
}

static ferry_status allocate_with_cuda(CUstream stream, void *pointer) {
    (void)stream;
    return DRIVER(cuMemHostAlloc)(pointer, BYTES, CU_MEMHOSTALLOC_PORTABLE) == CUDA_SUCCESS
               ? FERRY_OK
               : FERRY_ERR_NO_MEMORY;
}

static ferry_status free_with_cuda(CUstream stream, void *pointer) {
    (void)stream;
    return DRIVER(cuMemFreeHost)(pointer) == CUDA_SUCCESS ? FERRY_OK : FERRY_ERR_ARGUMENT;
}

STREAM_TEST(memory_that_cuda_has_pinned_is_accepted_and_left_pinned) {
    uint32_t *cells = NULL;
    expect_ok(ferry_enqueue_cuda(queue, allocate_with_cuda, (void *)&cells, 0));
    expect_ok(ferry_queue_wait(queue));
    memset(expect_made(cells), 0, BYTES);
    expect_ok(ferry_pin(cells, CELLS, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
    expect_ok(ferry_unpin(queue, cells));
    assert_int_equal(cells[CELLS - 1], 4);
    expect_ok(ferry_enqueue_cuda(queue, free_with_cuda, cells, 0));
    expect_ok(ferry_queue_wait(queue));
}
