/* Offsets and counts beyond 32 bits, and a full device. Arrays are verified on the device. */
#include "support/test.h"

#define FOUR_GIB ((size_t)1 << 32)

static inline void number_cell(ferry_item it, uint32_t *cells) {
    cells[ferry_global_id(it, 0)] = (uint32_t)ferry_global_id(it, 0);
}
FERRY_KERNEL(number_cell, uint32_t *);

static inline void add_residue(ferry_item it, uint8_t *bytes) {
    size_t i = ferry_global_id(it, 0);
    bytes[i] = (uint8_t)(bytes[i] + i % 3);
}
FERRY_KERNEL(add_residue, uint8_t *);

#define INCREMENT(x) ((x) + 1)
#define FERRY_NAME increment
#define FERRY_TYPE uint32_t
#define FERRY_MAP INCREMENT
#include <ferry/algo/transform.h>

/* Cell i should hold `first + i * step`. */
typedef struct progression {
    const uint32_t *cells;
    uint32_t first, step;
} progression;

static inline size_t cell_is_right(size_t i, progression expected) {
    return expected.cells[i] == expected.first + (uint32_t)i * expected.step;
}
#define FERRY_NAME count_right_cells
#define FERRY_TYPE size_t
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION cell_is_right
#include <ferry/algo/reduce.h>

static void expect_progression(ferry_queue *queue, progression expected, size_t n) {
    size_t *right = host_zeros(sizeof *right);
    expect_ok(count_right_cells(queue, right, expected, n));
    expect_elements(queue, right, size_t, n);
    expect_elements(queue, expected.cells + n - 1, uint32_t,
                    expected.first + (uint32_t)(n - 1) * expected.step);
}

DEVICE_TEST(transforms_copies_and_fills_reach_beyond_4_gib) {
    const size_t n = FOUR_GIB / 4 + 1000;
    const size_t bytes = n * sizeof(uint32_t);
    require_free_memory(device, 2 * bytes);
    uint32_t *cells = device_array(queue, bytes);
    expect_ok(number_cell_launch(queue, ferry_range_1d(n), cells));
    expect_ok(increment(queue, cells, cells, n));
    expect_progression(queue, (progression){cells, 1, 1}, n);

    uint32_t *corners = host_zeros(4 * sizeof *corners);
    expect_ok(ferry_copy_matrix_typed(queue, corners, 2, cells, n - 2, 2, 2, 0));
    expect_elements(queue, corners, uint32_t, 1, 2, (uint32_t)n - 1, (uint32_t)n);

    uint32_t *clone = expect_made(ferry_clone(queue, cells, n, sizeof *cells));
    expect_ok(ferry_fill(queue, cells, &(uint32_t){0x01020304}, n, sizeof *cells));
    expect_progression(queue, (progression){clone, 1, 1}, n);
    expect_progression(queue, (progression){cells, 0x01020304, 0}, n);
    expect_ok(ferry_free(queue, clone));
}

DEVICE_TEST(launches_and_reductions_count_beyond_32_bits) {
    const size_t n = FOUR_GIB + 5;
    require_free_memory(device, n);
    uint8_t *bytes = device_array(queue, n);
    expect_ok(ferry_fill(queue, bytes, &(uint8_t){1}, n, 1));
    expect_ok(add_residue_launch(queue, ferry_range_1d(n), bytes));
    expect_elements(queue, bytes + FOUR_GIB - 1, uint8_t, 1, 2, 3, 1, 2, 3);

    size_t *out = host_zeros(2 * sizeof *out);
    expect_ok(ferry_reduce(queue, &out[0], bytes, n, FERRY_SUM));
    expect_ok(ferry_fill(queue, bytes + FOUR_GIB + 2, &(uint8_t){200}, 2, 1));
    expect_ok(ferry_argmax(queue, &out[1], NULL, bytes, n));
    expect_elements(queue, out, size_t, n / 3 * (1 + 2 + 3), FOUR_GIB + 2);
}

typedef struct request {
    ferry_queue *queue;
    size_t bytes;
    void *memory;
} request;

static ferry_status allocate(void *argument) {
    request *wanted = argument;
    wanted->memory = ferry_alloc(wanted->queue, wanted->bytes, 1);
    return status_of_pointer(wanted->memory);
}

static void *allocate_on_thread(void *argument) {
    (void)allocate(argument);
    return NULL;
}

/* A CPU device overcommits, so only a GPU can be filled. */
TEST_ON(ON_GPU, allocating_on_a_full_device_waits_for_pending_frees) {
    if (properties_of(device).memory_total == 0) {
        skip();
    }
    request wanted = {test_queue(device, 0), properties_of(device).memory_free / 5 * 3, NULL};
    void *most = expect_made(ferry_alloc(queue, wanted.bytes, 1));
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, most));
    assert_int_equal(status_in_host_function(wanted.queue, allocate, &wanted), FERRY_ERR_NO_MEMORY);

    pthread_t thread = start_thread(allocate_on_thread, &wanted);
    let_others_run();
    open_gate(held);
    join_thread(thread);
    assert_non_null(wanted.memory);
    expect_ok(ferry_free(wanted.queue, wanted.memory));
}
