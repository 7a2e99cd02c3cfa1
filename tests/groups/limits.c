/* Launch bounds, and launches that ask for more than a device or a kernel allows. */
#include "shapes.h"

enum { STATIC_BYTES = 20000, BOUND = 96 };

/* Fills all of both kinds of shared memory, and counts the bytes that another item reads back. */
static inline void fill_shared(ferry_item it, size_t dynamic_bytes, size_t *intact) {
    FERRY_SHARED uint8_t fixed[STATIC_BYTES];
    uint8_t *dynamic = ferry_dynamic_shared(it);
    size_t bytes = STATIC_BYTES + dynamic_bytes, step = ferry_local_volume(it), count = 0;
    for (size_t i = ferry_local_rank(it); i < bytes; i += step) {
        *(i < STATIC_BYTES ? (uint8_t *)fixed + i : &dynamic[i - STATIC_BYTES]) =
            (uint8_t)(i % 251);
    }
    ferry_barrier(it);
    for (size_t i = step - 1 - ferry_local_rank(it); i < bytes; i += step) {
        count += (i < STATIC_BYTES ? fixed[i] : dynamic[i - STATIC_BYTES]) == i % 251;
    }
    ferry_atomic_add(intact, count);
}
FERRY_GROUP_KERNEL(fill_shared, size_t, size_t *);

static ferry_status fill(ferry_queue *queue, ferry_range range, size_t dynamic_bytes,
                         size_t *intact) {
    range.shared_bytes = dynamic_bytes;
    return fill_shared_launch(queue, range, dynamic_bytes, intact);
}

DEVICE_TEST(a_group_or_a_shared_size_beyond_the_device_is_refused) {
    size_t most = properties_of(device).max_shared_bytes;
    size_t *intact = device_zeros(queue, sizeof *intact);
    const ferry_range box = {.dims = 3, .global = {64, 64, 64}, .local = {16, 16, 5}};
    expect_error(fill(queue, groups_of(2048, 1), 0, intact), FERRY_ERR_LIMIT, "fill_shared_launch",
                 "2048");
    expect_error(fill(queue, groups_of(1025, 1), 0, intact), FERRY_ERR_LIMIT, "1025");
    expect_error(fill(queue, box, 0, intact), FERRY_ERR_LIMIT, "16 x 16 x 5");
    const size_t sizes[] = {most + 1, 1 << 20, ((size_t)1 << 32) + 16, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        expect_error(fill(queue, groups_of(32, 1), sizes[i], intact), FERRY_ERR_LIMIT,
                     "shared_bytes");
    }
    expect_elements(queue, intact, size_t, 0);
    expect_ok(fill(queue, groups_of(64, 3), most - STATIC_BYTES, intact));
    expect_elements(queue, intact, size_t, 3 * most);
}

TEST_ON(ON_GPU, static_and_dynamic_shared_memory_count_together) {
    size_t room = properties_of(device).max_shared_bytes - STATIC_BYTES;
    size_t *intact = device_zeros(queue, sizeof *intact);
    expect_error(fill(queue, groups_of(64, 1), room + 1, intact), FERRY_ERR_LIMIT, "shared_bytes",
                 "kernel's own");
    expect_elements(queue, intact, size_t, 0);
}

static inline void note_size(ferry_item it, uint32_t *largest) {
    ferry_atomic_max(largest, ferry_barrier_count(it, true));
}
FERRY_GROUP_KERNEL_BOUNDED(BOUND, 4, note_size, uint32_t *);

DEVICE_TEST(launch_bounds_hold_on_every_device) {
    uint32_t *largest = device_zeros(queue, sizeof *largest);
    expect_error(note_size_launch(queue, groups_of(BOUND + 1, 2), largest), FERRY_ERR_LIMIT, "97",
                 "launch bound of 96");
    expect_elements(queue, largest, uint32_t, 0);
    expect_ok(note_size_launch(queue, ferry_range_1d(10000), largest));
    assert_in_range(*(const uint32_t *)download(queue, largest, sizeof *largest), 1, BOUND);
    expect_ok(note_size_launch(queue, groups_of(BOUND, 2), largest));
    expect_elements(queue, largest, uint32_t, BOUND);
}

typedef struct bulky {
    uint32_t words[200];
} bulky;

static inline void pick_word(ferry_item it, uint32_t *out, bulky from) {
    out[ferry_local_id(it, 0)] = from.words[199] + ferry_barrier_count(it, true);
}
FERRY_GROUP_KERNEL_BOUNDED(BOUND, 4, pick_word, uint32_t *, bulky);

DEVICE_TEST(a_kernel_with_bounds_takes_large_arguments) {
    uint32_t *out = device_zeros(queue, BOUND * sizeof *out);
    expect_ok(pick_word_launch(queue, groups_of(BOUND, 1), out, (bulky){.words[199] = 1000}));
    expect_cells(queue, out, BOUND, 1000 + BOUND);
}

enum { LIVE_VALUES = 48, ROUNDS = 3 };

/* All the values are live in every round, which takes 96 registers of a GPU. */
static inline uint64_t churn(uint64_t seed, unsigned rounds) {
    uint64_t values[LIVE_VALUES];
#pragma unroll
    for (unsigned i = 0; i < LIVE_VALUES; i++) {
        values[i] = seed + i;
    }
    for (unsigned round = 0; round < rounds; round++) {
#pragma unroll
        for (unsigned i = 0; i < LIVE_VALUES; i++) {
            values[i] = values[i] * values[(i + 1) % LIVE_VALUES] + 1;
        }
    }
    return values[0];
}

static inline void hungry(ferry_item it, unsigned rounds, uint64_t *out) {
    out[ferry_global_id(it, 0)] =
        churn(ferry_global_id(it, 0), rounds) + ferry_barrier_count(it, true);
}
FERRY_GROUP_KERNEL(hungry, unsigned, uint64_t *);

static inline void hungry_but_bounded(ferry_item it, unsigned rounds, uint64_t *out) {
    hungry(it, rounds, out);
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, hungry_but_bounded, unsigned, uint64_t *);

static void expect_churned(ferry_queue *queue, __typeof__(hungry_launch) *launch, size_t size) {
    uint64_t *expected = host_zeros(size * sizeof *expected);
    for (size_t i = 0; i < size; i++) {
        expected[i] = churn(i, ROUNDS) + size;
    }
    uint64_t *out = device_zeros(queue, size * sizeof *out);
    expect_ok(launch(queue, groups_of(size, 1), ROUNDS, out));
    expect_contents(queue, out, expected, size * sizeof *out);
}

DEVICE_TEST(a_group_beyond_a_kernels_registers_is_refused_unless_it_has_bounds) {
    if (properties_of(device).kind == FERRY_DEVICE_GPU) {
        uint64_t *out = device_array(queue, 1024 * sizeof *out);
        expect_error(hungry_launch(queue, groups_of(1024, 1), ROUNDS, out), FERRY_ERR_LIMIT, "1024",
                     "registers");
    } else {
        expect_churned(queue, hungry_launch, 1024);
    }
    expect_churned(queue, hungry_launch, 256);
    expect_churned(queue, hungry_but_bounded_launch, 1024);
}
