/* Algorithms fit the 48 KiB of shared memory that a GPU gives a kernel off the stream.
 *
 * The tests that end in `_fit` check no results, so they also run on the stand-in driver.
 */
#include "device/device.h"
#include "support/test.h"

enum { off_stream_bytes = 48 << 10 };

static size_t usual_bytes;

static void restore_limit(void *device) {
    ((ferry_device *)device)->max_shared_bytes = usual_bytes;
}

/* A CPU that runs the GPU path gets a GPU's limit. */
static ferry_queue *queue_off_stream(ferry_device *device) {
    usual_bytes = device->max_shared_bytes;
    after_test(restore_limit, device);
    device->max_shared_bytes = ferry_detail_min_size(usual_bytes, off_stream_bytes);
    return test_queue(device, FERRY_QUEUE_TASK_ENGINE);
}

/* For one group alone, and for several tiles. */
static const size_t lengths[] = {2048, 7001};

#define SORT_PAIRS(key_type, value_type)                                                           \
    expect_ok(ferry_sort_pairs(tasks, (key_type *)keys, (value_type *)values, (key_type *)keys,    \
                               (value_type *)values, n))

#define SORT_EVERY_WAY(key_type)                                                                   \
    expect_ok(ferry_sort(tasks, (key_type *)keys, (key_type *)keys, n));                           \
    expect_ok(ferry_argsort(tasks, (size_t *)values, (key_type *)keys, n));                        \
    SORT_PAIRS(key_type, uint32_t);                                                                \
    SORT_PAIRS(key_type, uint64_t)

DEVICE_TEST(radix_sorts_of_every_size_fit) {
    ferry_queue *tasks = queue_off_stream(device);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        size_t n = lengths[i], bytes = n * sizeof(uint64_t);
        void *keys = upload(queue, host_zeros(bytes), bytes);
        void *values = upload(queue, host_zeros(bytes), bytes);
        test_case("n = %zu", n);
        SORT_EVERY_WAY(uint8_t);
        SORT_EVERY_WAY(uint16_t);
        SORT_EVERY_WAY(uint32_t);
        SORT_EVERY_WAY(uint64_t);
        expect_ok(ferry_queue_wait(tasks));
    }
}

DEVICE_TEST(wide_pairs_are_sorted_stably_in_small_tiles) {
    ferry_queue *tasks = queue_off_stream(device);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        size_t n = lengths[i], bytes = n * sizeof(uint64_t);
        uint64_t *in = random_bytes(bytes);
        for (size_t k = 0; k < n; k++) {
            in[k] &= 0x0F000000000000FF;
        }
        uint64_t *keys = upload(queue, in, bytes);
        size_t *indices = device_zeros(queue, bytes);
        expect_ok(ferry_argsort(tasks, indices, keys, n));
        expect_ok(ferry_sort_pairs(tasks, keys, indices, keys, indices, n));
        const size_t *carried = download(tasks, indices, bytes);
        expect_ok(ferry_argsort(tasks, indices, (uint64_t *)upload(queue, in, bytes), n));
        const size_t *order = download(tasks, indices, bytes);
        const uint64_t *sorted = download(tasks, keys, bytes);
        for (size_t k = 0; k < n; k++) {
            assert_int_equal(sorted[k], in[order[k]]);
            assert_int_equal(carried[k], order[order[k]]);
            assert_true(k == 0 || sorted[k - 1] < sorted[k] ||
                        (sorted[k - 1] == sorted[k] && order[k - 1] < order[k]));
        }
    }
}

/* The table keeps a kernel off the stream. */
static inline size_t by_table(uint32_t x) {
    static const uint16_t bins[] = {3, 12287, 4, 0, 5, 9000, 2, 6};
    return bins[x % 8];
}

#define FERRY_NAME count_by_table
#define FERRY_TYPE uint32_t
#define FERRY_BIN by_table
#include <ferry/algo/histogram.h>

DEVICE_TEST(the_largest_tables_of_a_histogram_fit) {
    enum { n = 1000, most = off_stream_bytes / sizeof(uint32_t) };
    const uint32_t *in = upload(queue, host_zeros(n * sizeof *in), n * sizeof *in);
    uint64_t *counts = device_array(queue, (most + 1) * sizeof *counts);
    ferry_queue *queues[] = {queue, queue_off_stream(device)};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        expect_ok(count_by_table(queues[i], counts, in, n, most));
        expect_ok(count_by_table(queues[i], counts, in, n, most + 1));
        expect_ok(ferry_queue_wait(queues[i]));
    }
}

/* Three passes leave each tile's state as that of a finished pass, for the next sort to find. That
 * shows only if a GPU has more tiles than it runs at once. */
DEVICE_TEST(small_tiles_do_not_trust_what_their_scratch_held) {
    ferry_queue *tasks = queue_off_stream(device);
    size_t n = long_length(device), bytes = n * sizeof(uint64_t);
    uint64_t *keys = device_array(tasks, bytes), *host = host_zeros(bytes);
    size_t *order = device_array(tasks, bytes), *expected = host_zeros(bytes);
    for (size_t step = 1; step <= 4; step++) {
        for (size_t i = 0; i < n; i++) {
            expected[i] = n - 1 - i;
            host[n - 1 - i] = i * step;
        }
        expect_ok(ferry_copy(tasks, keys, host, bytes));
        expect_ok(ferry_argsort(tasks, order, keys, n));
        expect_contents(tasks, order, expected, bytes);
    }
}
