/* Allocation while memory has run out and frees are pending. */
#include "support/test.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static const size_t large = (size_t)1 << 30;

/* Leaves room for one large allocation, and not for two. */
static void limit_address_space(void) {
    char sizes[128];
    FILE *file = expect_made(fopen("/proc/self/statm", "re"));
    expect_made(fgets(sizes, sizeof sizes, file));
    fclose(file);
    rlim_t limit = strtoul(sizes, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) + large + large / 2;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}), 0);
}

typedef struct bystander {
    ferry_queue *queue;
    gate *held;
} bystander;

static void *free_others_then_open(void *argument) {
    const bystander *own = argument;
    for (int round = 0; round < 3; round++) {
        let_others_run();
        expect_ok(ferry_free(own->queue, ferry_alloc(own->queue, 8, 1)));
    }
    let_others_run();
    open_gate(own->held);
    return NULL;
}

CHILD_PROGRAM(allocate_behind_a_held_free) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    ferry_queue *queue = expect_made(ferry_queue_create(device, 0));
    bystander other = {expect_made(ferry_queue_create(device, FERRY_QUEUE_BLOCKING)),
                       close_gate(queue)};
    limit_address_space();
    void *first = expect_made(ferry_alloc(queue, large, 1));
    expect_null(ferry_alloc(queue, large, 1), FERRY_ERR_NO_MEMORY, "ferry_alloc");
    expect_ok(ferry_free(queue, first));
    pthread_t thread = start_thread(free_others_then_open, &other);
    expect_made(ferry_alloc(other.queue, large, 1));
    join_thread(thread);
}

TEST_ON(ON_HOST, an_allocation_waits_for_the_free_that_makes_room_and_not_for_another) {
    /* A sanitizer's own memory does not fit under such a limit. */
#if __has_feature(address_sanitizer)
    skip();
#endif
    expect_child_passes_on(device, allocate_behind_a_held_free, HIDE_GPUS, "MALLOC_ARENA_MAX=1");
}
