/* The three templates, with a context, struct keys and odd values. */
#include "reference.h"

/* Ordered by `id % modulus`, so that many keys tie and yet differ. */
typedef struct record {
    uint16_t id, rest[2];
} record;

typedef struct label {
    char text[3];
} label;

enum { MODULUS = 1009 };

#define BY_RESIDUE(a, b, modulus) ((a).id % (modulus) < (b).id % (modulus))

static bool record_less(const void *a, const void *b) {
    return BY_RESIDUE(*(const record *)a, *(const record *)b, MODULUS);
}

#define FERRY_NAME sort_records
#define FERRY_KEY_TYPE record
#define FERRY_VALUE_TYPE label
#define FERRY_CONTEXT int
#define FERRY_LESS BY_RESIDUE
#include <ferry/algo/merge_sort.h>

#define FERRY_NAME merge_records
#define FERRY_KEY_TYPE record
#define FERRY_VALUE_TYPE label
#define FERRY_CONTEXT int
#define FERRY_LESS BY_RESIDUE
#include <ferry/algo/merge.h>

static table random_records(size_t n) {
    return random_table(n, sizeof(record), sizeof(label));
}

static ferry_status sort_table(ferry_queue *queue, table out, table in, const size_t *count) {
    return sort_records_ex(queue, (void *)out.keys, (void *)out.values, (void *)in.keys,
                           (void *)in.values, MODULUS, in.n, (sort_records_options){count});
}

static table sorted_up_to(table input, size_t count) {
    return with_sorted_segments(input, (size_t[]){0, count}, 1, record_less);
}

static void check_sort(ferry_queue *queue, size_t n, bool in_place) {
    test_case("n %zu, in place %d", n, in_place);
    table input = random_records(n);
    table in = guarded(queue, input);
    table out = in_place ? in : guarded(queue, random_records(n));
    expect_ok(sort_table(queue, out, in, NULL));
    expect_table(queue, out, sorted_up_to(input, n));
    if (!in_place) {
        expect_table(queue, in, input);
    }
}

DEVICE_TEST(a_merge_sort_is_stable_at_every_length) {
    for (size_t i = 0; i + 1 < TEST_LENGTHS; i++) {
        check_sort(queue, test_length(device, i), i % 2 == 0);
    }
    check_sort(queue, long_length(device) / 3, true);
    const size_t tiles[] = {FERRY_DETAIL_OF(sort_records, capacity), FERRY_DETAIL_MERGE_CPU_TILE};
    for (size_t i = 0; i < 6; i++) {
        check_sort(queue, tiles[i / 3] + i % 3 - 1, true);
        check_sort(queue, 2 * tiles[i / 3] + i % 3 - 1, false);
    }
}

DEVICE_TEST(a_merge_sort_may_take_several_launches) {
    lower_group_limit(device, 3);
    check_sort(queue, 40001, true);
}

DEVICE_TEST(a_recorded_merge_sort_reads_its_count_at_each_replay) {
    enum { n = 40001 };
    const size_t counts[] = {0, 1, 300, 2817, 9000, 20000, n + 1, n};
    size_t *count = device_zeros(queue, sizeof *count);
    table input = random_records(n);
    table in = guarded(queue, input);
    table out = guarded(queue, input);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(sort_table(queue, out, in, count));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        test_case("count %zu", counts[i]);
        expect_ok(ferry_fill(queue, count, &counts[i], 1, sizeof *count));
        expect_ok(ferry_graph_replay(queue, graph));
        if (counts[i] > n) {
            expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "sort_records", "count");
            continue;
        }
        expect_table(queue, out, sorted_up_to(input, counts[i]));
    }
    ferry_graph_destroy(graph);
}

static void check_merge(ferry_queue *queue, size_t a_count, size_t b_count) {
    test_case("%zu and %zu", a_count, b_count);
    size_t n = a_count + b_count;
    table input =
        with_sorted_segments(random_records(n), (size_t[]){0, a_count, n}, 2, record_less);
    table in = guarded(queue, input);
    table out = guarded(queue, random_records(n));
    const record *keys = (void *)in.keys;
    const label *values = (void *)in.values;
    expect_ok(merge_records(queue, (void *)out.keys, (void *)out.values, keys, values,
                            keys + a_count, values + a_count, MODULUS, a_count, b_count));
    expect_table(queue, out, sorted_up_to(input, n));
}

DEVICE_TEST(a_merge_is_stable_at_every_length) {
    for (size_t i = 0; i + 2 < TEST_LENGTHS; i++) {
        check_merge(queue, test_length(device, i), test_length(device, i));
        check_merge(queue, test_length(device, i), test_length(device, TEST_LENGTHS - 3 - i));
    }
    for (size_t i = 0; i < 3; i++) {
        check_merge(queue, FERRY_DETAIL_OF(merge_records, capacity) - 2, 1 + i);
    }
    lower_group_limit(device, 3);
    check_merge(queue, 100003, 30001);
}

DEVICE_TEST(eight_queues_sort_at_once) {
    enum { queues = 8, n = 20011 };
    table input = random_records(n);
    ferry_queue *each[queues];
    table sorted[queues];
    for (size_t i = 0; i < queues; i++) {
        each[i] = test_queue(device, 0);
        sorted[i] = guarded(each[i], input);
    }
    for (size_t i = 0; i < queues; i++) {
        expect_ok(sort_table(each[i], sorted[i], sorted[i], NULL));
    }
    table expected = sorted_up_to(input, n);
    for (size_t i = 0; i < queues; i++) {
        expect_table(each[i], sorted[i], expected);
    }
}

DEVICE_TEST(a_merge_sort_refuses_bad_arguments) {
    record *keys = device_array(queue, 1000 * sizeof *keys);
    label *values = device_array(queue, 1000 * sizeof *values);
    expect_ok(sort_records(queue, NULL, NULL, NULL, NULL, 1, 0));
    expect_error(sort_records(queue, keys, NULL, keys, values, 1, 5), FERRY_ERR_ARGUMENT,
                 "sort_records", "values_out");
    expect_error(sort_records(queue, keys + 1, values, keys, values, 1, 5), FERRY_ERR_OVERLAP,
                 "keys_out", "keys_in");
    expect_error(sort_records(queue, keys, values, keys, values, 1, 1001), FERRY_ERR_BOUNDS,
                 "keys_out");
    expect_error(sort_records(queue, keys, values, keys, values, 1, SIZE_MAX), FERRY_ERR_ARGUMENT,
                 "n is");
    expect_error(sort_records_ex(queue, keys, values, keys, values, 1, 5,
                                 (sort_records_options){(void *)keys}),
                 FERRY_ERR_OVERLAP, "options.count");
}

/* Keys of four bytes alone have tiles of their own shape. */
#define HIGH_HALF_LESS(a, b) ((a) >> 16 < (b) >> 16)
#define FERRY_NAME sort_words
#define FERRY_KEY_TYPE uint32_t
#define FERRY_LESS HIGH_HALF_LESS
#include <ferry/algo/merge_sort.h>

static bool high_half_less(const void *a, const void *b) {
    return HIGH_HALF_LESS(*(const uint32_t *)a, *(const uint32_t *)b);
}

DEVICE_TEST(words_alone_are_sorted_stably) {
    const size_t lengths[] = {1, 8703, 8704, 8705, 43521};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        test_case("n %zu", lengths[i]);
        table input = random_table(lengths[i], sizeof(uint32_t), 0);
        table rows = guarded(queue, input);
        expect_ok(sort_words(queue, (void *)rows.keys, (void *)rows.keys, rows.n));
        sort_rows(input, 0, input.n, high_half_less);
        expect_table(queue, rows, input);
    }
}
