/* Reductions by key whose runs are too many for a warp's list. */
#include "model.h"

#include <ferry/detail/arch/tuning/reduce_by_key.h>
#include <ferry/random.h>

/* Elements of 4 bytes in a round of 32 lanes, and in a tile. */
enum { ROUND = 32 * 16, RUN_TILE = FERRY_DETAIL_RUNS_THREADS * 16 * FERRY_DETAIL_RUNS_ROUNDS };

/* A shorter input gets shorter tiles, whose lists cannot fill. */
static size_t length_for_long_tiles(const ferry_device *device) {
    return properties_of(device).compute_units * FERRY_DETAIL_RUNS_RESIDENT_THREADS * 8 *
               FERRY_DETAIL_RUNS_ROUNDS +
           1;
}

/* Zones of single elements alternate with zones of longer runs, so lists fill in any round. */
static scan_case in_zones(scan_case c) {
    size_t *offsets = host_zeros((c.n + 1) * sizeof *offsets);
    size_t zone_end = 0, longest = 1;
    for (c.segments = 0; offsets[c.segments] < c.n; c.segments++) {
        size_t begin = offsets[c.segments];
        if (begin >= zone_end) {
            zone_end = begin + random_bits() % (5 * (size_t)ROUND);
            longest = longest > 1 ? 1 : 2 + random_bits() % (random_bits() % 2 ? 8 : 3 * ROUND);
        }
        size_t end = begin + 1 + random_bits() % longest;
        offsets[c.segments + 1] = end < c.n ? end : c.n;
    }
    c.offsets = offsets;
    return c;
}

DEVICE_TEST(a_list_of_runs_may_fill_at_any_point) {
    for (ferry_detail_type type = TYPE(i8); type <= TYPE(f64); type++) {
        for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
            unsigned mix = (unsigned)type + op;
            check_scan(queue, in_zones((scan_case){
                                  TOTALS, type, type, TYPE(i8) + mix % TYPE(f64), op,
                                  length_for_long_tiles(device) + random_bits() % RUN_TILE,
                                  .has_initial = mix % 3 == 0, .in_place = mix % 5 == 0,
                                  .shift = mix % 4 == 0}));
        }
    }
    check_scan(queue, in_zones((scan_case){TOTALS, TYPE(i8), TYPE(i64), TYPE(u32),
                                           .n = length_for_long_tiles(device)}));
}

DEVICE_TEST(runs_may_end_with_a_round_or_a_tile) {
    static const size_t lengths[] = {1, 4, ROUND, 4 * (size_t)ROUND, RUN_TILE, 3 * RUN_TILE - 1};
    for (size_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
        scan_case c = {TOTALS, TYPE(u32), TYPE(u32), TYPE(u32),
                       .n = length_for_long_tiles(device) + RUN_TILE - i % 2};
        check_scan(queue, in_runs(c, lengths[i / 2], lengths[i / 2]));
    }
}

/* The length of a tile follows from the count, and decides how floats round. */
DEVICE_TEST(a_count_on_the_device_gives_the_same_bits) {
    const size_t capacity = length_for_long_tiles(device);
    uint32_t *keys = host_zeros(capacity * sizeof *keys);
    for (size_t i = 0; i < capacity; i++) {
        keys[i] = (uint32_t)(i / 9001);
    }
    keys = upload(queue, keys, capacity * sizeof *keys);
    float *in = device_array(queue, capacity * sizeof *in),
          *out = device_array(queue, capacity * sizeof *out);
    uint32_t *keys_out = device_array(queue, capacity * sizeof *keys_out);
    size_t *runs = host_zeros(sizeof *runs);
    expect_ok(ferry_random_normal(queue, in, capacity, 1, 0));
    const size_t counts[] = {capacity / 2, capacity / 2 + 1, capacity - 1, capacity};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t bytes = (counts[i] + 9000) / 9001 * sizeof *out;
        expect_ok(ferry_reduce_by_key(queue, keys_out, out, runs, keys, in, counts[i], FERRY_SUM));
        const float *expected = download(queue, out, bytes);
        expect_ok(ferry_fill_n(queue, out, 0, capacity));
        const ferry_by_key_options options = {.count = upload(queue, &counts[i], sizeof *counts)};
        expect_ok(ferry_reduce_by_key_ex(queue, keys_out, out, runs, keys, in, capacity, FERRY_SUM,
                                         options));
        expect_contents(queue, out, expected, bytes);
    }
}

/* Later tiles write where earlier ones have their input, as soon as they know the counts. */
DEVICE_TEST(either_output_may_overwrite_either_input) {
    const uint32_t merged = RUN_TILE + 1;
    const size_t n = length_for_long_tiles(device) + merged, runs = n - merged + 1;
    uint32_t *keys = host_zeros(n * sizeof *keys), *in = random_bytes(n * sizeof *in);
    uint32_t *totals = host_zeros(n * sizeof *totals), *firsts = host_zeros(n * sizeof *firsts);
    for (uint32_t i = 0; i < n; i++) {
        keys[i] = i < merged ? 0 : i - merged + 1;
        firsts[keys[i]] = keys[i];
        totals[keys[i]] += in[i];
    }
    for (size_t pair = 0; pair < 4; pair++) {
        test_case("output %zu on input %zu", pair / 2, pair % 2);
        uint32_t *inputs[] = {upload(queue, keys, n * sizeof *keys),
                              upload(queue, in, n * sizeof *in)};
        uint32_t *outputs[2];
        outputs[pair / 2] = inputs[pair % 2];
        outputs[1 - pair / 2] = device_array(queue, n * sizeof *in);
        size_t *count = host_zeros(sizeof *count);
        expect_ok(ferry_reduce_by_key(queue, outputs[0], outputs[1], count, inputs[0], inputs[1], n,
                                      FERRY_SUM));
        expect_elements(queue, count, size_t, runs);
        expect_contents(queue, outputs[0], firsts, runs * sizeof *firsts);
        expect_contents(queue, outputs[1], totals, runs * sizeof *totals);
    }
}

static inline uint32_t note_index(uint32_t index, uint8_t *calls) {
    calls[index]++;
    return index;
}

#define FERRY_NAME counting
#define FERRY_TYPE uint32_t
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_KEY_TYPE uint32_t
#define FERRY_CONTEXT uint8_t *
#define FERRY_MAP note_index
#include <ferry/algo/by_key.h>

DEVICE_TEST(a_map_is_called_once_though_every_key_differs) {
    const size_t n = length_for_long_tiles(device), bytes = n * sizeof(uint32_t);
    uint32_t *indices = host_zeros(bytes);
    for (uint32_t i = 0; i < n; i++) {
        indices[i] = i;
    }
    const uint32_t *in = upload(queue, indices, bytes);
    uint32_t *keys_out = device_array(queue, bytes), *out = device_array(queue, bytes);
    uint8_t *calls = device_zeros(queue, n);
    size_t *count = host_zeros(sizeof *count);
    expect_ok(counting_reduce(queue, keys_out, out, count, in, in, calls, n));
    expect_elements(queue, count, size_t, n);
    expect_contents(queue, out, indices, bytes);
    expect_contents(queue, calls, memset(host_zeros(n), 1, n), n);
}

/* Joining two that do not touch, such as padding or the identity, leaves a mark. */
typedef struct longest_value {
    uint32_t begin, end, broken, ballast[125];
} longest_value;

typedef struct longest_name {
    uint32_t words[64];
} longest_name;

static inline longest_value join_longest(longest_value a, longest_value b) {
    a.broken |= b.broken | (a.end != b.begin);
    a.end = b.end;
    return a;
}

#define FERRY_NAME longest
#define FERRY_TYPE longest_value
#define FERRY_OPERATOR join_longest
#define FERRY_IDENTITY {0, 0, 1, {0}}
#define FERRY_KEY_TYPE longest_name
#define FERRY_EQUAL(a, b) ((a).words[63] == (b).words[63])
#include <ferry/algo/by_key.h>

DEVICE_TEST(the_longest_keys_and_values_fit_a_list) {
    scan_case c = in_zones((scan_case){.n = 3001});
    longest_name *keys = host_zeros(c.n * sizeof *keys), *firsts = host_zeros(c.n * sizeof *keys);
    longest_value *in = host_zeros(c.n * sizeof *in), *totals = host_zeros(c.n * sizeof *in);
    for (uint32_t run = 0; run < c.segments; run++) {
        uint32_t begin = (uint32_t)c.offsets[run], end = (uint32_t)c.offsets[run + 1];
        for (uint32_t i = begin; i < end; i++) {
            keys[i] = (longest_name){{[0] = i, [63] = run}};
            in[i] = (longest_value){i, i + 1, 0, {[124] = i}};
        }
        firsts[run] = keys[begin];
        totals[run] = (longest_value){begin, end, 0, {[124] = begin}};
    }
    longest_name *keys_out = device_array(queue, c.n * sizeof *keys);
    longest_value *out = device_array(queue, c.n * sizeof *in);
    size_t *count = host_zeros(sizeof *count);
    expect_ok(longest_reduce(queue, keys_out, out, count, upload(queue, keys, c.n * sizeof *keys),
                             upload(queue, in, c.n * sizeof *in), c.n));
    expect_elements(queue, count, size_t, c.segments);
    expect_contents(queue, keys_out, firsts, c.segments * sizeof *firsts);
    expect_contents(queue, out, totals, c.segments * sizeof *totals);
}
