/* Users' types, operators and inputs. */
#include "support/test.h"

typedef struct affine {
    uint32_t scale, shift;
} affine;

#define FERRY_NAME compose
#define FERRY_TYPE affine
#define FERRY_OPERATOR(f, g) ((affine){(f).scale * (g).scale, (f).shift * (g).scale + (g).shift})
#define FERRY_IDENTITY {1, 0}
#include <ferry/algo/scan.h>

DEVICE_TEST(an_operator_need_not_commute) {
    affine *maps = upload(queue, (affine[]){{2, 1}, {3, 0}, {1, 5}, {2, 2}}, 4 * sizeof *maps);
    affine *out = device_array(queue, 4 * sizeof *out);
    expect_ok(compose_inclusive(queue, out, maps, 4));
    expect_elements(queue, out, affine, {2, 1}, {6, 3}, {6, 8}, {12, 18});
    expect_ok(compose_exclusive(queue, out, maps, 3));
    expect_elements(queue, out, affine, {1, 0}, {2, 1}, {6, 3});
    expect_ok(
        compose_exclusive_ex(queue, maps, maps, 3, (compose_options){.initial = &(affine){5, 7}}));
    expect_elements(queue, maps, affine, {5, 7}, {10, 15}, {30, 45}, {2, 2});
    expect_error(compose_inclusive(queue, NULL, maps, 4), FERRY_ERR_ARGUMENT, "compose_inclusive",
                 "out");
}

/* Joining two that do not touch, such as padding or the identity, leaves a mark. */
typedef struct interval {
    uint32_t begin, end, broken;
} interval;

static inline interval join(interval a, interval b) {
    return (interval){a.begin, b.end, a.broken | b.broken | (a.end != b.begin)};
}

static inline interval unit_at(size_t i) {
    return (interval){(uint32_t)i, (uint32_t)i + 1, 0};
}

/* So large that a tile has few, and a modest input crosses every level of the look-back. */
typedef struct bulky {
    interval span;
    uint32_t ballast[42];
} bulky;

static inline bulky count_and_make(size_t i, uint8_t *calls) {
    calls[i]++;
    return (bulky){unit_at(i), {[41] = 1}};
}

static inline bulky join_bulky(bulky a, bulky b) {
    return (bulky){join(a.span, b.span), {[41] = a.ballast[41] + b.ballast[41]}};
}

#define FERRY_NAME spans
#define FERRY_TYPE bulky
#define FERRY_OPERATOR join_bulky
#define FERRY_IDENTITY {{0, 0, 1}, {0}}
#define FERRY_CONTEXT uint8_t *
#define FERRY_INDEX_FUNCTION count_and_make
#include <ferry/algo/scan.h>

DEVICE_TEST(an_operator_sees_only_neighbours_and_each_index_once) {
    static const size_t lengths[] = {1, 33, 1025, 2048, 2049, 100003, 131073};
    for (size_t k = 0; k < COUNT_OF(lengths); k++) {
        size_t n = lengths[k];
        test_case("n %zu", n);
        uint8_t *calls = device_zeros(queue, n);
        bulky *out = device_array(queue, n * sizeof *out);
        expect_ok(spans_inclusive(queue, out, calls, n));
        bulky *expected = host_zeros(n * sizeof *expected);
        for (uint32_t i = 0; i < n; i++) {
            expected[i] = (bulky){{0, i + 1, 0}, {[41] = i + 1}};
        }
        expect_contents(queue, out, expected, n * sizeof *out);
        expect_contents(queue, calls, memset(host_zeros(n), 1, n), n);
    }
}

typedef struct place_key {
    uint16_t row, column, ignored;
} place_key;

#define FERRY_NAME by_place
#define FERRY_TYPE interval
#define FERRY_OPERATOR join
#define FERRY_IDENTITY {0, 0, 1}
#define FERRY_INDEX_FUNCTION unit_at
#define FERRY_KEY_TYPE place_key
#define FERRY_EQUAL(a, b) ((a).row == (b).row && (a).column == (b).column)
#include <ferry/algo/by_key.h>

#define FERRY_NAME by_offset
#define FERRY_TYPE interval
#define FERRY_OPERATOR join
#define FERRY_IDENTITY {0, 0, 1}
#define FERRY_INPUT_TYPE uint32_t
#define FERRY_MAP unit_at
#include <ferry/algo/segments.h>

DEVICE_TEST(runs_of_users_types_keep_their_order) {
    enum { n = 90001, bytes = n * sizeof(interval) };
    place_key *keys = host_zeros(n * sizeof *keys);
    place_key *firsts = host_zeros(n * sizeof *firsts);
    uint32_t *indices = host_zeros(n * sizeof *indices);
    size_t *offsets = host_zeros((n + 1) * sizeof *offsets);
    interval *inclusive = host_zeros(bytes);
    interval *exclusive = host_zeros(bytes);
    interval *totals = host_zeros(bytes);
    size_t runs = 0;
    for (uint32_t i = 0; i < n; i++) {
        bool is_head = i == 0 || random_bits() % (i < n / 8 ? 5 : 9000) == 0;
        runs += is_head;
        keys[i] = (place_key){(uint16_t)(runs / 3), runs % 3, (uint16_t)i};
        if (is_head) {
            offsets[runs - 1] = i;
            firsts[runs - 1] = keys[i];
        }
        indices[i] = i;
        totals[runs - 1] = inclusive[i] = (interval){(uint32_t)offsets[runs - 1], i + 1, 0};
        exclusive[i] = is_head ? (interval){0, 0, 1} : inclusive[i - 1];
    }
    offsets[runs] = n;
    keys = upload(queue, keys, n * sizeof *keys);
    indices = upload(queue, indices, n * sizeof *indices);
    offsets = upload(queue, offsets, (runs + 1) * sizeof *offsets);
    interval *out = device_zeros(queue, bytes);
    place_key *keys_out = device_zeros(queue, n * sizeof *keys_out);
    size_t *count = device_zeros(queue, sizeof *count);

    expect_ok(by_place_reduce(queue, keys_out, out, count, keys, n));
    expect_elements(queue, count, size_t, runs);
    expect_contents(queue, out, totals, bytes);
    expect_contents(queue, keys_out, firsts, n * sizeof *firsts);
    expect_ok(by_place_scan_inclusive(queue, out, keys, n));
    expect_contents(queue, out, inclusive, bytes);
    expect_ok(by_place_scan_exclusive(queue, out, keys, n));
    expect_contents(queue, out, exclusive, bytes);

    expect_ok(by_offset_reduce(queue, out, indices, offsets, n, runs));
    expect_contents(queue, out, totals, runs * sizeof *out);
    expect_ok(by_offset_scan_inclusive(queue, out, indices, offsets, n, runs));
    expect_contents(queue, out, inclusive, bytes);
    expect_ok(by_offset_scan_exclusive(queue, out, indices, offsets, n, runs));
    expect_contents(queue, out, exclusive, bytes);
}

typedef struct longest_key {
    uint32_t words[64];
} longest_key;

/* Of all values, those of one byte have the most elements in a share. */
#define FERRY_NAME by_longest
#define FERRY_TYPE uint8_t
#define FERRY_OPERATOR(a, b) ((uint8_t)((a) + (b)))
#define FERRY_IDENTITY 0
#define FERRY_KEY_TYPE longest_key
#define FERRY_EQUAL(a, b) ((a).words[63] == (b).words[63])
#include <ferry/algo/by_key.h>

DEVICE_TEST(the_longest_keys_may_be_overwritten) {
    enum { n = 20011 };
    longest_key *keys = host_zeros(n * sizeof *keys);
    longest_key *firsts = host_zeros(n * sizeof *firsts);
    uint8_t *in = host_zeros(n);
    uint8_t *totals = host_zeros(n);
    size_t runs = 0;
    for (uint32_t i = 0; i < n; i++) {
        bool is_head = i == 0 || random_bits() % (i < n / 2 ? 3 : 200) == 0;
        runs += is_head;
        keys[i] = (longest_key){{[0] = i, [63] = (uint32_t)runs}};
        if (is_head) {
            firsts[runs - 1] = keys[i];
        }
        in[i] = (uint8_t)random_bits();
        totals[runs - 1] += in[i];
    }
    keys = upload(queue, keys, n * sizeof *keys);
    in = upload(queue, in, n);
    longest_key *places[] = {device_zeros(queue, n * sizeof *keys), keys};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint8_t *out = device_zeros(queue, n);
        size_t *count = device_zeros(queue, sizeof *count);
        expect_ok(by_longest_reduce(queue, places[i], out, count, keys, in, n));
        expect_elements(queue, count, size_t, runs);
        expect_contents(queue, out, totals, runs);
        expect_contents(queue, places[i], firsts, runs * sizeof *firsts);
    }
}
