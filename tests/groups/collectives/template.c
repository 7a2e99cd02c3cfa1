/* The template for users' types, broadcasts, and calls with no barrier between them. */

/* An instance's parameters may come before any of Ferry's headers. */
#define FERRY_NAME join
#define FERRY_TYPE interval
#define FERRY_OPERATOR(a, b) join_intervals(a, b)

#include "forms.h"

/* Joining two that do not touch is counted, even if the result is then thrown away. */
typedef struct interval {
    uint32_t begin, end;
    uint32_t *gaps;
} interval;

static inline interval join_intervals(interval a, interval b) {
    if (a.end != b.begin || a.gaps != b.gaps) {
        ferry_atomic_add(a.gaps, 1);
    }
    return (interval){a.begin, b.end, a.gaps};
}

#include <ferry/algo/collectives.h>

/* Item i holds [i + 1, i + 2), and an exclusive scan starts from 0. */
static inline void join_each_way(ferry_item it, const size_t *firsts, uint32_t *gaps,
                                 interval *results) {
    uint32_t slot = (uint32_t)slot_of(it, firsts);
    interval own = {slot + 1, slot + 2, gaps};
    interval *out = results + (size_t)FORMS * slot;
    out[WARP_REDUCE] = join_warp_reduce(it, own);
    out[WARP_INCLUSIVE] = join_warp_scan_inclusive(it, own);
    out[WARP_EXCLUSIVE] =
        join_warp_scan_exclusive(it, own, (interval){0, slot + 1 - ferry_lane(it), gaps});
    out[GROUP_REDUCE] = join_group_reduce(it, own);
    out[GROUP_INCLUSIVE] = join_group_scan_inclusive(it, own);
    out[GROUP_EXCLUSIVE] =
        join_group_scan_exclusive(it, own, (interval){0, slot + 1 - ferry_local_rank(it), gaps});
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, join_each_way, const size_t *, uint32_t *, interval *);

static void check_intervals(ferry_queue *queue, shape at) {
    size_t bytes = FORMS * at.slots * sizeof(interval);
    uint32_t *gaps = device_zeros(queue, sizeof *gaps);
    interval *expected = host_zeros(bytes);
    for (size_t i = 0; i < FORMS * at.slots; i++) {
        span inputs = inputs_of(at, i % FORMS, i / FORMS);
        bool exclusive = i % FORMS == WARP_EXCLUSIVE || i % FORMS == GROUP_EXCLUSIVE;
        expected[i] = (interval){exclusive ? 0 : (uint32_t)inputs.first + 1,
                                 (uint32_t)(inputs.first + inputs.count) + 1, gaps};
    }
    interval *out = device_zeros(queue, bytes);
    expect_ok(join_each_way_launch(queue, at.range, at.firsts, gaps, out));
    expect_contents(queue, out, expected, bytes);
    expect_elements(queue, gaps, uint32_t, 0);
}

DEVICE_TEST(an_operator_sees_only_neighbours_in_order_and_no_padding) {
    for_each_shape(device, queue, check_intervals);
}

/* Too large for a lane to hold several, and it does not commute. */
typedef struct matrix {
    uint64_t a, b, c, d;
} matrix;

static inline matrix multiply(matrix x, matrix y) {
    return (matrix){x.a * y.a + x.b * y.c, x.a * y.b + x.b * y.d, x.c * y.a + x.d * y.c,
                    x.c * y.b + x.d * y.d};
}

#define FERRY_NAME chain
#define FERRY_TYPE matrix
#define FERRY_OPERATOR multiply
#include <ferry/algo/collectives.h>

static inline void chain_matrices(ferry_item it, const size_t *firsts, const matrix *in,
                                  matrix *out) {
    size_t slot = slot_of(it, firsts);
    out[2 * slot] = chain_group_scan_inclusive(it, in[slot]);
    out[2 * slot + 1] = chain_group_reduce(it, in[slot]);
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, chain_matrices, const size_t *, const matrix *, matrix *);

static void check_matrices(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(matrix);
    matrix *in = host_zeros(bytes);
    matrix *expected = host_zeros(2 * bytes);
    for (size_t i = 0; i < at.slots; i++) {
        /* An odd determinant keeps long products from becoming 0. */
        in[i] = (matrix){random_bits() | 1, random_bits(), random_bits() << 1, random_bits() | 1};
        expected[2 * i] = i == at.group_of[i].first ? in[i] : multiply(expected[2 * i - 2], in[i]);
    }
    for (size_t i = 0; i < at.slots; i++) {
        expected[2 * i + 1] = expected[2 * (at.group_of[i].first + at.group_of[i].count - 1)];
    }
    matrix *out = device_zeros(queue, 2 * bytes);
    expect_ok(chain_matrices_launch(queue, at.range, at.firsts, upload(queue, in, bytes), out));
    expect_contents(queue, out, expected, 2 * bytes);
}

DEVICE_TEST(large_values_are_combined_in_order) {
    for_each_shape(device, queue, check_matrices);
}

static inline void broadcast(ferry_item it, const size_t *firsts, size_t source, const matrix *in,
                             matrix *out) {
    size_t slot = slot_of(it, firsts);
    out[2 * slot] = ferry_warp_broadcast(it, in[slot], source);
    out[2 * slot + 1] = ferry_group_broadcast(it, in[slot], source);
}
FERRY_GROUP_KERNEL(broadcast, const size_t *, size_t, const matrix *, matrix *);

static void check_broadcasts(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(matrix), size = at.group_of[0].count;
    const matrix *in = random_bytes(bytes);
    const size_t sources[] = {0, 30, size - 1, size};
    for (size_t round = 0; round < COUNT_OF(sources); round++) {
        matrix *expected = host_zeros(2 * bytes);
        for (size_t i = 0; i < 2 * at.slots; i++) {
            span all = i % 2 == 0 ? at.warp_of[i / 2] : at.group_of[i / 2];
            expected[i] = in[sources[round] < all.count ? all.first + sources[round] : i / 2];
        }
        matrix *out = device_zeros(queue, 2 * bytes);
        expect_ok(broadcast_launch(queue, at.range, at.firsts, sources[round],
                                   upload(queue, in, bytes), out));
        expect_contents(queue, out, expected, 2 * bytes);
    }
}

DEVICE_TEST(broadcasts_take_any_type_and_ignore_a_missing_source) {
    for_each_shape(device, queue, check_broadcasts);
}

#define FERRY_NAME add_bytes
#define FERRY_TYPE uint8_t
#define FERRY_OPERATOR(a, b) ((uint8_t)((a) + (b)))
#define FERRY_COMMUTATIVE 1
#include <ferry/algo/collectives.h>

enum { STEPS = 3 };

/* Each loop reuses its shared memory at once, with other values. */
static inline void repeat(ferry_item it, const size_t *firsts, uint32_t steps, uint32_t *values) {
    uint32_t value = values[slot_of(it, firsts)];
    for (uint32_t step = 0; step < steps; step++) {
        value += add_bytes_group_reduce(it, (uint8_t)value);
    }
    for (uint32_t step = 0; step < steps; step++) {
        value = ferry_group_scan_inclusive(it, value, FERRY_SUM);
        value += ferry_group_reduce(it, value, FERRY_SUM);
    }
    for (uint32_t step = 0; step < steps; step++) {
        value += ferry_group_broadcast(it, value, 0);
    }
    values[slot_of(it, firsts)] = value;
}
FERRY_GROUP_KERNEL(repeat, const size_t *, uint32_t, uint32_t *);

static void repeat_serially(uint32_t *values, size_t count) {
    for (unsigned step = 0; step < 3 * STEPS; step++) {
        unsigned loop = step / STEPS;
        uint32_t total = values[0];
        for (size_t i = 1; i < count; i++) {
            values[i] += loop == 1 ? values[i - 1] : 0;
            total += values[i];
        }
        const uint32_t added[] = {(uint8_t)total, total, values[0]};
        for (size_t i = 0; i < count; i++) {
            values[i] += added[loop];
        }
    }
}

static void check_loops(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(uint32_t);
    uint32_t *host = random_bytes(bytes);
    uint32_t *values = upload(queue, host, bytes);
    for (size_t first = 0; first < at.slots; first += at.group_of[first].count) {
        repeat_serially(host + first, at.group_of[first].count);
    }
    expect_ok(repeat_launch(queue, at.range, at.firsts, STEPS, values));
    expect_contents(queue, values, host, bytes);
}

DEVICE_TEST(calls_follow_each_other_with_no_barrier_between) {
    for_each_shape(device, queue, check_loops);
}
