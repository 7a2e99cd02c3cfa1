/* Random allocations and frees on queues that are held at gates, beside a model of which memory
 * each queue may be given. */
#include "pools.h"

enum { QUEUES = 3, SLOTS = 48, MOST_GATES = 3, MOST_PENDING = 256, STEPS = 6000 };

typedef struct range {
    char *begin;
    size_t bytes;
} range;

/* The queue cannot have passed this free until it has been let through so many gates. */
typedef struct pending_free {
    range freed;
    size_t gates;
} pending_free;

typedef struct held_queue {
    ferry_queue *queue;
    gate *gates[MOST_GATES];
    size_t closed, opened;
    pending_free pending[MOST_PENDING];
    size_t pending_count;
} held_queue;

typedef struct model {
    ferry_pool *pool;
    bool pinned;
    size_t smallest; /* sizes go up to 32 times that */
    ferry_pool_statistics before;
    held_queue queues[QUEUES];
    struct slot {
        range live;
        held_queue *user;
    } slots[SLOTS];
} model;

static bool overlap(range a, range b) {
    return (uintptr_t)a.begin - (uintptr_t)b.begin < b.bytes ||
           (uintptr_t)b.begin - (uintptr_t)a.begin < a.bytes;
}

static void open_oldest_gate(held_queue *own) {
    if (own->opened == own->closed) {
        return;
    }
    open_gate(own->gates[own->opened++ % MOST_GATES]);
    if (own->opened < own->closed) {
        await_gate(own->gates[own->opened % MOST_GATES]);
    } else {
        expect_ok(ferry_queue_wait(own->queue));
    }
    size_t kept = 0;
    for (size_t i = 0; i < own->pending_count; i++) {
        if (own->pending[i].gates > own->opened) {
            own->pending[kept++] = own->pending[i];
        }
    }
    own->pending_count = kept;
}

static void add_gate(held_queue *own) {
    if (own->closed - own->opened == MOST_GATES) {
        open_oldest_gate(own);
    }
    own->gates[own->closed++ % MOST_GATES] = close_gate(own->queue);
}

static void expect_available(const model *own, const held_queue *user, range given) {
    for (const struct slot *each = own->slots; each < own->slots + SLOTS; each++) {
        assert_false(each->live.begin != NULL && overlap(given, each->live));
    }
    for (const held_queue *each = own->queues; each < own->queues + QUEUES; each++) {
        for (size_t i = 0; (each != user || own->pinned) && i < each->pending_count; i++) {
            assert_false(overlap(given, each->pending[i].freed));
        }
    }
}

static void fill_slot(model *own, struct slot *slot, held_queue *user) {
    size_t power = own->smallest << random_bits() % 5;
    size_t bytes = random_bits() % 4 == 0 ? power : power + random_bits() % power;
    range given = {
        expect_made((own->pinned ? ferry_alloc_pinned : ferry_alloc)(user->queue, bytes, 1)),
        bytes};
    assert_int_equal((uintptr_t)given.begin % 256, 0);
    expect_available(own, user, given);
    *slot = (struct slot){given, user};
}

static void free_slot(struct slot *slot) {
    held_queue *user = slot->user;
    while (user->pending_count == MOST_PENDING) {
        open_oldest_gate(user);
    }
    expect_ok(ferry_free(user->queue, slot->live.begin));
    expect_error(ferry_free(user->queue, slot->live.begin), FERRY_ERR_ARGUMENT, "freed");
    if (user->opened < user->closed) {
        user->pending[user->pending_count++] = (pending_free){slot->live, user->closed};
    }
    *slot = (struct slot){0};
}

static void expect_consistent(const model *own) {
    size_t blocks = 0;
    size_t bytes = 0;
    for (const struct slot *each = own->slots; each < own->slots + SLOTS; each++) {
        if (each->live.begin != NULL) {
            ferry_pointer_properties found;
            expect_ok(
                ferry_pointer_get_properties(each->live.begin + each->live.bytes - 1, &found));
            assert_true(found.is_allocation && found.base == each->live.begin &&
                        found.bytes == each->live.bytes);
            blocks++;
            bytes += each->live.bytes;
        }
    }
    ferry_pool_statistics now = statistics_of(own->pool);
    assert_int_equal(now.live_blocks - own->before.live_blocks, blocks);
    assert_int_equal(now.requested_bytes - own->before.requested_bytes, bytes);
    assert_in_range(now.live_bytes - own->before.live_bytes, bytes,
                    bytes + bytes / 8 + 256 * blocks);
}

static void take_step(model *own) {
    held_queue *chosen = &own->queues[random_bits() % QUEUES];
    struct slot *slot = &own->slots[random_bits() % SLOTS];
    uint64_t draw = random_bits() % 100;
    if (draw < 5) {
        add_gate(chosen);
    } else if (draw < 12) {
        open_oldest_gate(chosen);
    } else if (draw < 13) {
        expect_ok(ferry_pool_trim(own->pool, statistics_of(own->pool).cached_bytes / 2));
    } else if (slot->live.begin != NULL) {
        free_slot(slot);
    } else {
        fill_slot(own, slot, chosen);
    }
}

static void run_model(ferry_device *device, bool pinned, size_t smallest, size_t steps) {
    model *own = host_zeros(sizeof *own);
    own->pool = emptied(pinned ? ferry_pinned_pool() : ferry_device_pool(device));
    own->pinned = pinned;
    own->smallest = smallest;
    own->before = statistics_of(own->pool);
    for (size_t i = 0; i < QUEUES; i++) {
        own->queues[i].queue = test_queue(device, 0);
    }
    for (size_t step = 0; step < steps; step++) {
        test_case("step %zu with sizes from %zu", step, smallest);
        take_step(own);
        if (step % 16 == 0) {
            expect_consistent(own);
        }
    }
    for (struct slot *each = own->slots; each < own->slots + SLOTS; each++) {
        if (each->live.begin != NULL) {
            free_slot(each);
        }
    }
    open_all_gates();
    expect_ok(ferry_device_wait(device));
    expect_consistent(own);
    expect_ok(ferry_pool_trim(own->pool, 0));
    ferry_pool_statistics after = statistics_of(own->pool);
    assert_int_equal(after.cached_bytes, 0);
    assert_true(after.hits - own->before.hits > 4 * (after.misses - own->before.misses));
}

DEVICE_TEST(no_queue_is_given_memory_that_is_live_or_pending_on_another) {
    run_model(device, false, 128, STEPS);
    run_model(device, false, 4096, STEPS);
    run_model(device, false, MIB / 8, STEPS / 2);
}

DEVICE_TEST(no_queue_is_given_pinned_memory_that_is_live_or_pending) {
    run_model(device, true, 128, STEPS);
    run_model(device, true, 4096, STEPS);
}
