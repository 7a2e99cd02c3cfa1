/* Ranks, barriers, and static and dynamic shared memory. */
#include "shapes.h"

typedef struct identity {
    size_t count, rank_from_ids, queries_are_right;
} identity;

static inline void identify(ferry_item it, const size_t *firsts, audited_range range,
                            identity *out) {
    size_t rank = ferry_local_id(it, 0) +
                  ferry_local_size(it, 0) *
                      (ferry_local_id(it, 1) + ferry_local_size(it, 1) * ferry_local_id(it, 2));
    out[slot_of(it, firsts)] =
        (identity){ferry_local_volume(it), rank, audit_item(it, range) < item_count(range)};
}
FERRY_GROUP_KERNEL(identify, const size_t *, audited_range, identity *);

static void check_identities(ferry_queue *queue, shape at) {
    identity *expected = host_zeros(at.slots * sizeof *expected);
    for (size_t i = 0; i < at.slots; i++) {
        expected[i] = (identity){at.group_of[i].count, i - at.group_of[i].first, true};
    }
    identity *out = device_zeros(queue, at.slots * sizeof *out);
    expect_ok(identify_launch(queue, at.range, at.firsts, audited(at.range), out));
    expect_contents(queue, out, expected, at.slots * sizeof *out);
}

DEVICE_TEST(ranks_count_through_each_group_without_gaps) {
    for_each_shape(device, queue, check_identities);
}

enum { ROTATIONS = 5 };

static inline uint64_t rotate(ferry_item it, uint64_t *ring, uint64_t value) {
    unsigned rank = ferry_local_rank(it);
    for (unsigned step = 0; step < ROTATIONS; step++) {
        ring[rank] = value;
        ferry_barrier(it);
        value = ring[(rank + 1) % ferry_local_volume(it)];
        ferry_barrier(it);
    }
    return value;
}

/* Both kinds are in use at once, so they must not overlap. */
static inline void rotate_twice(ferry_item it, const size_t *firsts, uint64_t *values) {
    FERRY_SHARED uint64_t ring[1024];
    uint64_t *dynamic = ferry_dynamic_shared(it);
    uint64_t *own = &values[slot_of(it, firsts)];
    dynamic[ferry_local_rank(it)] = *own;
    uint64_t rotated = rotate(it, (uint64_t *)ring, *own);
    rotated += 3 * rotate(it, dynamic, dynamic[ferry_local_rank(it)]);
    *own = rotated + (uintptr_t)dynamic % 16;
}
FERRY_GROUP_KERNEL(rotate_twice, const size_t *, uint64_t *);

static void check_rotation(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(uint64_t);
    const uint64_t *in = random_bytes(bytes);
    uint64_t *expected = host_zeros(bytes);
    for (size_t i = 0; i < at.slots; i++) {
        span group = at.group_of[i];
        expected[i] = 4 * in[group.first + (i - group.first + ROTATIONS) % group.count];
    }
    uint64_t *values = upload(queue, in, bytes);
    at.range.shared_bytes = at.group_of[0].count * sizeof *values;
    expect_ok(rotate_twice_launch(queue, at.range, at.firsts, values));
    expect_contents(queue, values, expected, bytes);
}

DEVICE_TEST(barriers_order_static_and_dynamic_shared_memory) {
    for_each_shape(device, queue, check_rotation);
}

/* A variable with a single store is the one that an optimiser is tempted to do away with. */
static inline void copy_the_first(ferry_item it, const size_t *firsts, uint32_t *values) {
    FERRY_SHARED uint32_t first;
    uint32_t *own = &values[slot_of(it, firsts)];
    uint32_t value = *own;
    if (ferry_local_rank(it) == 0) {
        first = value;
    }
    ferry_barrier(it);
    *own = first;
}
FERRY_GROUP_KERNEL(copy_the_first, const size_t *, uint32_t *);

static void check_scalar(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(uint32_t);
    uint32_t *host = random_bytes(bytes);
    uint32_t *values = upload(queue, host, bytes);
    for (size_t i = 0; i < at.slots; i++) {
        host[i] = host[at.group_of[i].first];
    }
    expect_ok(copy_the_first_launch(queue, at.range, at.firsts, values));
    expect_contents(queue, values, host, bytes);
}

DEVICE_TEST(a_shared_scalar_carries_one_items_value_to_the_rest) {
    for_each_shape(device, queue, check_scalar);
}

typedef struct tally {
    uint32_t count, any, all;
} tally;

static inline void vote(ferry_item it, const size_t *firsts, const uint8_t *votes, tally *out) {
    size_t slot = slot_of(it, firsts);
    out[slot].count = ferry_barrier_count(it, votes[slot]);
    out[slot].any = ferry_barrier_any(it, votes[slot]);
    out[slot].all = ferry_barrier_all(it, votes[slot]);
}
FERRY_GROUP_KERNEL(vote, const size_t *, const uint8_t *, tally *);

/* Any value but 0 is a vote. */
static void check_votes(ferry_queue *queue, shape at) {
    enum { NONE, ONLY_THE_LAST, RANDOM, ALL_BUT_THE_LAST, ALL };
    for (int voters = NONE; voters <= ALL; voters++) {
        uint8_t *votes = host_zeros(at.slots);
        uint32_t *counts = host_zeros(at.slots * sizeof *counts);
        for (size_t i = 0; i < at.slots; i++) {
            bool last = i + 1 == at.group_of[i].first + at.group_of[i].count;
            const bool choices[] = {false, last, random_bits() % 2 == 0, !last, true};
            votes[i] = choices[voters] ? 6 : 0;
            counts[at.group_of[i].first] += choices[voters];
        }
        tally *expected = host_zeros(at.slots * sizeof *expected);
        for (size_t i = 0; i < at.slots; i++) {
            uint32_t count = counts[at.group_of[i].first];
            expected[i] = (tally){count, count > 0, count == at.group_of[i].count};
        }
        tally *out = device_zeros(queue, at.slots * sizeof *out);
        expect_ok(vote_launch(queue, at.range, at.firsts, upload(queue, votes, at.slots), out));
        expect_contents(queue, out, expected, at.slots * sizeof *out);
    }
}

DEVICE_TEST(barriers_count_and_vote) {
    for_each_shape(device, queue, check_votes);
}

/* Group g passes g % 4 barriers, and its odd items then leave before the rest. */
static inline void leave_early(ferry_item it, uint32_t *totals) {
    uint32_t passed = 0;
    for (size_t step = 0; step < ferry_group_id(it, 0) % 4; step++) {
        passed += ferry_barrier_all(it, true);
    }
    if (ferry_local_rank(it) % 2 == 1) {
        return;
    }
    ferry_atomic_add(&totals[ferry_group_id(it, 0)], passed);
}
FERRY_GROUP_KERNEL(leave_early, uint32_t *);

DEVICE_TEST(groups_need_not_pass_the_same_barriers) {
    uint32_t *totals = device_zeros(queue, 6 * sizeof *totals);
    expect_ok(leave_early_launch(queue, groups_of(70, 6), totals));
    expect_elements(queue, totals, uint32_t, 0, 35, 70, 105, 0, 35);
}
