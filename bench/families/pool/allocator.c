/* Ferry's pool, in the form that the cases share with their peer. */
#include "pool.h"

#include <ferry/ferry.h>

static void *allocate(bench_call *call, size_t bytes) {
    void *block = ferry_alloc(call->queue, bytes, 1);
    bench_require(block != NULL ? FERRY_OK : ferry_last_status());
    return block;
}

static void release(bench_call *call, void *block) {
    bench_require(ferry_free(call->queue, block));
}

static void wait_for_queue(bench_call *call) {
    bench_require(ferry_queue_wait(call->queue));
}

static void trim(bench_call *call) {
    bench_require(ferry_pool_trim(ferry_device_pool(ferry_queue_device(call->queue)), 0));
}

pool_allocator pool_of_ferry(void) {
    return (pool_allocator){allocate, release, wait_for_queue, trim, false};
}
