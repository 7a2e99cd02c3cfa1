/* Binning, against a serial counting sort. */
#include "graphs/recording.h"

#include <ferry/bin.h>

enum { guard_cells = 2 };

typedef struct cell_list {
    size_t *offsets, *members;
} cell_list;

/* Both arrays hold SIZE_MAX, and so do the guard cells that follow them. */
static cell_list blank_list(size_t n, size_t bins) {
    size_t offset_bytes = (bins + 1 + guard_cells) * sizeof(size_t);
    size_t member_bytes = (n + guard_cells) * sizeof(size_t);
    return (cell_list){memset(host_zeros(offset_bytes), 0xFF, offset_bytes),
                       memset(host_zeros(member_bytes), 0xFF, member_bytes)};
}

static cell_list device_list(ferry_queue *queue, size_t n, size_t bins) {
    cell_list blank = blank_list(n, bins);
    return (cell_list){upload(queue, blank.offsets, (bins + 1 + guard_cells) * sizeof(size_t)),
                       upload(queue, blank.members, (n + guard_cells) * sizeof(size_t))};
}

static size_t bin_or_none(int bin, size_t bins) {
    return bin >= 0 && (size_t)bin < bins ? (size_t)bin : bins;
}

static void expect_list(ferry_queue *queue, cell_list actual, const int *bin_of, size_t n,
                        size_t bins) {
    cell_list expected = blank_list(n, bins);
    size_t *next = host_zeros((bins + 2) * sizeof *next);
    for (size_t i = 0; i < n; i++) {
        next[bin_or_none(bin_of[i], bins) + 1]++;
    }
    for (size_t bin = 0; bin <= bins; bin++) {
        expected.offsets[bin] = next[bin];
        next[bin + 1] += next[bin];
    }
    for (size_t i = 0; i < n; i++) {
        expected.members[next[bin_or_none(bin_of[i], bins)]++] = i;
    }
    expect_contents(queue, actual.offsets, expected.offsets,
                    (bins + 1 + guard_cells) * sizeof(size_t));
    expect_contents(queue, actual.members, expected.members, (n + guard_cells) * sizeof(size_t));
}

/* Some lie outside on each side. */
static int *random_bins(size_t n, size_t bins) {
    int *bin_of = host_zeros((n + 1) * sizeof *bin_of);
    for (size_t i = 0; i < n; i++) {
        bin_of[i] = (int)(random_bits() % (bins + bins / 4 + 4)) - (int)(bins / 8 + 2);
    }
    return bin_of;
}

DEVICE_TEST(items_are_listed_by_bin_in_stable_order) {
    const size_t bin_counts[] = {70001, 0, 1, 255, 256, 1000};
    for (size_t i = 0; i < TEST_LENGTHS + COUNT_OF(bin_counts); i++) {
        size_t n = i < TEST_LENGTHS ? test_length(device, i) : 13001;
        size_t bins = bin_counts[i % COUNT_OF(bin_counts)];
        test_case("%zu items in %zu bins", n, bins);
        const int *bin_of = random_bins(n, bins);
        const int *in = upload(queue, bin_of, (n + 1) * sizeof *in);
        cell_list list = device_list(queue, n, bins);
        expect_ok(ferry_bin(queue, list.offsets, list.members, in, n, bins));
        expect_list(queue, list, bin_of, n, bins);
    }
}

/* There are more bins than the narrow types can name, so a negative one looks like one of them. */
#define EXPECT_BINNED(function, type, extreme, bin)                                                \
    do {                                                                                           \
        const type bin_of[] = {7, extreme, 0, 7};                                                  \
        cell_list list = device_list(queue, 4, 70000);                                             \
        expect_ok(function(queue, list.offsets, list.members,                                      \
                           (const type *)upload(queue, bin_of, sizeof bin_of), 4, 70000));         \
        expect_list(queue, list, (const int[]){7, bin, 0, 7}, 4, 70000);                           \
    } while (0)

DEVICE_TEST(bins_may_have_any_integer_type) {
    EXPECT_BINNED(ferry_bin_i8, int8_t, INT8_MIN, -1);
    EXPECT_BINNED(ferry_bin_u8, uint8_t, UINT8_MAX, UINT8_MAX);
    EXPECT_BINNED(ferry_bin_i16, int16_t, -1, -1);
    EXPECT_BINNED(ferry_bin_u16, uint16_t, UINT16_MAX, UINT16_MAX);
    EXPECT_BINNED(ferry_bin_u32, uint32_t, UINT32_MAX, -1);
    EXPECT_BINNED(ferry_bin_u64, uint64_t, (1ULL << 32) + 1, -1);
    EXPECT_BINNED(ferry_bin, long long, INT64_MIN, -1);
}

DEVICE_TEST(a_recorded_binning_reads_its_count_at_each_replay) {
    const size_t n = 13001;
    const size_t bins = 300;
    const int *bin_of = random_bins(n, bins);
    const int *in = upload(queue, bin_of, n * sizeof *in);
    size_t *count = device_array(queue, sizeof *count);
    cell_list list = device_list(queue, n, bins);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_bin_i32_ex(queue, list.offsets, list.members, in, n, bins,
                               (ferry_bin_options){.count = count}));
    ferry_graph *graph = end_graph(queue);
    for (size_t items = 0; items < 3 * n / 2; items += 2 * n / 3) {
        expect_ok(ferry_fill(queue, count, &items, 1, sizeof items));
        expect_ok(ferry_graph_replay(queue, graph));
        if (items > n) {
            expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_bin", "*options.count");
        } else {
            expect_list(queue, list, bin_of, items, bins);
        }
    }
}

DEVICE_TEST(bad_binnings_are_refused) {
    int *in = device_zeros(queue, 4 * sizeof *in);
    size_t *offsets = device_zeros(queue, 4 * sizeof *offsets);
    size_t *members = device_zeros(queue, 4 * sizeof *members);
    expect_error(ferry_bin(queue, NULL, members, in, 0, 3), FERRY_ERR_ARGUMENT, "offsets");
    expect_error(ferry_bin(queue, offsets, NULL, in, 4, 3), FERRY_ERR_ARGUMENT, "members");
    expect_error(ferry_bin(queue, offsets, members, in, 4, 4), FERRY_ERR_BOUNDS, "offsets");
    expect_error(ferry_bin(queue, offsets, members, in, 4, SIZE_MAX), FERRY_ERR_ARGUMENT, "bins");
    expect_error(ferry_bin(queue, offsets, offsets, in, 4, 3), FERRY_ERR_OVERLAP, "members");
    expect_error(ferry_bin(queue, offsets, members, members, 4, 3), FERRY_ERR_OVERLAP, "bin_of");
    expect_error(ferry_bin(queue, offsets, members, (float *)in, 4, 3), FERRY_ERR_ARGUMENT,
                 "integer");
}
