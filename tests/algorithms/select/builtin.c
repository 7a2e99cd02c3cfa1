/* The four compactions of built-in types, against one serial reference. */
#include "support/test.h"

#include <ferry/select.h>
#include <math.h>

typedef enum compaction { SELECT, PARTITION, UNIQUE, RUN_LENGTHS, COMPACTIONS } compaction;

typedef struct arrays {
    void *out;
    size_t *lengths, *count;
    const void *in;
    const uint8_t *flags;
} arrays;

#define DEFINE_CALL(type)                                                                          \
    static ferry_status call_##type(ferry_queue *queue, compaction kind, arrays a, size_t n,       \
                                    ferry_select_options options) {                                \
        type *out = a.out;                                                                         \
        const type *in = a.in;                                                                     \
        switch (kind) {                                                                            \
        case SELECT:                                                                               \
            return ferry_select_ex(queue, out, a.count, in, a.flags, n, options);                  \
        case PARTITION:                                                                            \
            return ferry_partition_ex(queue, out, a.count, in, a.flags, n, options);               \
        case UNIQUE:                                                                               \
            return ferry_unique_ex(queue, out, a.count, in, n, options);                           \
        default:                                                                                   \
            return ferry_run_length_encode_ex(queue, out, a.lengths, a.count, in, n, options);     \
        }                                                                                          \
    }
DEFINE_CALL(char)
DEFINE_CALL(short)
DEFINE_CALL(unsigned)
DEFINE_CALL(int64_t)

static __typeof__(call_char) *const calls[] = {
    [1] = call_char, [2] = call_short, [4] = call_unsigned, [8] = call_int64_t};

static void compact_serially(compaction kind, arrays a, size_t size, size_t n) {
    const char *in = a.in;
    char *out = a.out;
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        bool keep = kind < UNIQUE ? a.flags[i] != 0
                                  : i == 0 || memcmp(in + (i - 1) * size, in + i * size, size) != 0;
        if (keep) {
            memcpy(out + kept++ * size, in + i * size, size);
        }
        if (kind == RUN_LENGTHS) {
            a.lengths[kept - 1] = keep ? 1 : a.lengths[kept - 1] + 1;
        }
    }
    *a.count = kept;
    for (size_t i = 0; kind == PARTITION && i < n; i++) {
        if (a.flags[i] == 0) {
            memcpy(out + kept++ * size, in + i * size, size);
        }
    }
}

typedef struct trial {
    compaction kind;
    size_t size, n, offset;
    uint64_t one_in; /* elements is kept, roughly */
    bool in_place;
    const size_t *limit; /* a count to put on the device */
} trial;

/* Whole allocations are compared, so all that lies round the results is a guard. */
static void check(ferry_queue *queue, trial t) {
    test_case("kind %d, size %zu, n %zu, offset %zu, one in %zu, in place %d", t.kind, t.size, t.n,
              t.offset, (size_t)t.one_in, t.in_place);
    size_t cells = t.offset + t.n + 1;
    size_t bytes = cells * t.size;
    size_t shift = t.offset * t.size;
    char *in = random_bytes(bytes);
    uint8_t *flags = host_zeros(cells);
    for (size_t i = 1; i < cells; i++) {
        flags[i] = random_bits() % t.one_in == 0 ? (uint8_t)(1U << i % 8) : 0;
        if (t.kind >= UNIQUE && flags[i] == 0) {
            memcpy(in + i * t.size, in + (i - 1) * t.size, t.size);
        }
    }
    size_t length_bytes = (t.kind == RUN_LENGTHS ? cells : 2) * sizeof(size_t);
    char *out = t.in_place ? memcpy(host_zeros(bytes), in, bytes) : random_bytes(bytes);
    size_t *lengths = random_bytes(length_bytes);
    char *device_out = upload(queue, out, bytes);
    char *device_in = t.in_place ? device_out : upload(queue, in, bytes);
    size_t *device_lengths = upload(queue, lengths, length_bytes);
    size_t *count = place(queue, (memory_kind)(t.offset % MEMORY_KINDS), lengths, sizeof *count);
    size_t out_shift = t.in_place ? shift : t.offset / 2 * t.size;

    arrays on_device = {device_out + out_shift, device_lengths + 1, count, device_in + shift,
                        (uint8_t *)upload(queue, flags, cells) + t.offset};
    ferry_select_options options = {t.limit != NULL ? upload(queue, t.limit, sizeof *t.limit)
                                                    : NULL};
    expect_ok(calls[t.size](queue, t.kind, on_device, t.n, options));

    size_t kept = 0;
    compact_serially(t.kind,
                     (arrays){out + out_shift, lengths + 1, &kept, in + shift, flags + t.offset},
                     t.size, t.limit != NULL ? *t.limit : t.n);
    expect_elements(queue, count, size_t, kept);
    expect_contents(queue, device_out, out, bytes);
    expect_contents(queue, device_lengths, lengths, length_bytes);
}

DEVICE_TEST(every_length_is_compacted) {
    for (compaction kind = SELECT; kind < COMPACTIONS; kind++) {
        for (size_t k = 0; k < TEST_LENGTHS; k++) {
            check(queue, (trial){kind, 4, test_length(device, k), k, 2, k % 2 == 1, NULL});
        }
    }
}

/* A warp's stretch, the longest lone tile, two tiles, and a chunk of a CPU. */
DEVICE_TEST(the_ends_of_tiles_and_chunks_are_compacted) {
    static const size_t ends[] = {128, 768, 896, 3584, 5376, 16384};
    for (compaction kind = SELECT; kind < COMPACTIONS; kind++) {
        for (size_t k = 0; k < 3 * COUNT_OF(ends); k++) {
            check(queue, (trial){kind, 4, ends[k / 3] + k % 3 - 1, 0, 1 + k % 2, k % 4 == 0, NULL});
        }
    }
}

DEVICE_TEST(every_width_keeps_all_some_or_nothing) {
    static const uint64_t rarities[] = {1, 3, 9000, UINT64_MAX};
    lower_group_limit(device, 2);
    for (compaction kind = SELECT; kind < COMPACTIONS; kind++) {
        for (size_t k = 0; k < 16; k++) {
            size_t size = (size_t)1 << k / 4;
            check(queue,
                  (trial){kind, size, 35003, k, rarities[k % 4], (k + k / 4) % 2 == 0, NULL});
        }
    }
}

DEVICE_TEST(either_side_of_a_partition_in_place_may_be_the_larger) {
    static const uint64_t rarities[] = {1, 2, 2, 3, 9000, UINT64_MAX};
    static const size_t limit = 50001;
    for (size_t k = 0; k < 2 * COUNT_OF(rarities); k++) {
        check(queue, (trial){PARTITION, 4, 70001, k, rarities[k / 2], true, k % 2 ? &limit : NULL});
    }
}

DEVICE_TEST(a_count_on_the_device_limits_a_compaction) {
    static const size_t limits[] = {0, 1, 20001, 40000};
    for (compaction kind = SELECT; kind < COMPACTIONS; kind++) {
        for (size_t k = 0; k < COUNT_OF(limits); k++) {
            check(queue, (trial){kind, 4, 40000, k, 2, k == 2, &limits[k]});
        }
    }
}

DEVICE_TEST(zeros_make_one_run_and_each_nan_its_own) {
    const float floats[] = {-0.0f, 0, NAN, NAN, 1, 1};
    const double doubles[] = {0, -0.0, (double)NAN, (double)NAN, 1, 1};
    float *narrow = upload(queue, floats, sizeof floats);
    double *wide = upload(queue, doubles, sizeof doubles);
    size_t *lengths = device_zeros(queue, 6 * sizeof *lengths);
    size_t *counts = host_zeros(2 * sizeof *counts);
    expect_ok(ferry_unique_f32(queue, narrow, &counts[0], narrow, 6));
    expect_ok(ferry_run_length_encode_f64(queue, wide, lengths, &counts[1], wide, 6));
    expect_elements(queue, counts, size_t, 4, 4);
    expect_elements(queue, narrow, float, -0.0f, NAN, NAN, 1);
    expect_elements(queue, wide, double, 0, (double)NAN, (double)NAN, 1);
    expect_elements(queue, lengths, size_t, 2, 1, 1, 2, 0);
}

DEVICE_TEST(bad_compactions_are_refused) {
    size_t *in = device_zeros(queue, 8 * sizeof *in);
    size_t *out = device_zeros(queue, 8 * sizeof *out);
    const bool *flags = device_zeros(queue, 7);
    size_t *count = device_zeros(queue, sizeof *count);
    const ferry_status overlap = FERRY_ERR_OVERLAP;
    expect_error(ferry_select(NULL, out, count, in, flags, 7), FERRY_ERR_ARGUMENT, "ferry_select",
                 "queue");
    expect_error(ferry_select(queue, out, NULL, in, flags, 7), FERRY_ERR_ARGUMENT, "count");
    expect_error(ferry_select_u64(queue, out, count, in, NULL, 7), FERRY_ERR_ARGUMENT, "flags");
    expect_error(ferry_partition(queue, out, count, in, flags, 8), FERRY_ERR_BOUNDS,
                 "ferry_partition", "flags");
    expect_error(ferry_unique(queue, out + 1, count, in, 8), FERRY_ERR_BOUNDS, "ferry_unique",
                 "out");
    expect_error(ferry_unique(queue, out, count, in, SIZE_MAX), FERRY_ERR_ARGUMENT, "overflows");
    expect_error(ferry_unique(queue, in + 1, count, in, 7), overlap, "out", "in");
    expect_error(ferry_unique(queue, out, in, in, 8), overlap, "count", "in");
    expect_error(ferry_select(queue, out, count, in, (bool *)out, 7), overlap, "flags");
    expect_error(ferry_unique_ex(queue, out, count, in, 8, (ferry_select_options){count}), overlap,
                 "options.count");
    expect_error(ferry_run_length_encode(queue, out, out, count, in, 8), overlap, "values",
                 "lengths");
    expect_error(ferry_run_length_encode(queue, out, in, count, in, 8), overlap, "lengths", "in");
    expect_ok(ferry_unique(queue, out, count, in, 8));
    expect_elements(queue, count, size_t, 1);
}
