/* Adjacent differences, against serial loops. */
#include "support/test.h"

#include <ferry/adjacent.h>

/* Runs `call` from one array into another and then in place, on elements that `make` gives. */
#define DEFINE_CHECK(name, type, make, call, expected_from)                                        \
    static void name(ferry_queue *queue, size_t n, size_t offset) {                                \
        test_case(#type ", n %zu, offset %zu", n, offset);                                         \
        size_t bytes = (offset + n + 1) * sizeof(type);                                            \
        type *source = random_bytes(bytes);                                                        \
        for (size_t i = 0; i < n; i++) {                                                           \
            source[offset + i] = make;                                                             \
        }                                                                                          \
        type *in = upload(queue, source, bytes);                                                   \
        type *out = upload(queue, source, bytes);                                                  \
        expect_ok(ferry_fill(queue, out + offset, &(type){0}, n, sizeof(type)));                   \
        for (size_t i = offset + n; i-- > offset + 1;) {                                           \
            source[i] = expected_from(source[i - 1], source[i]);                                   \
        }                                                                                          \
        expect_ok(call(queue, out + offset, in + offset, n));                                      \
        expect_contents(queue, out, source, bytes);                                                \
        expect_ok(call(queue, in + offset, in + offset, n));                                       \
        expect_contents(queue, in, source, bytes);                                                 \
    }

#define WRAPPED(earlier, later) ((__typeof__(later))((uint64_t)(later) - (uint64_t)(earlier)))
#define ROUNDED(earlier, later) ((later) - (earlier))

DEFINE_CHECK(check_i8, int8_t, (int8_t)random_bits(), ferry_adjacent_difference, WRAPPED)
DEFINE_CHECK(check_u16, uint16_t, (uint16_t)random_bits(), ferry_adjacent_difference_u16, WRAPPED)
DEFINE_CHECK(check_i32, int32_t, (int32_t)random_bits(), ferry_adjacent_difference, WRAPPED)
DEFINE_CHECK(check_i64, long long, (long long)random_bits(), ferry_adjacent_difference, WRAPPED)
DEFINE_CHECK(check_f32, float, (float)random_bits(), ferry_adjacent_difference_f32, ROUNDED)
DEFINE_CHECK(check_f64, double, (double)random_bits(), ferry_adjacent_difference, ROUNDED)

typedef struct span {
    uint32_t from, to, depth;
} span;

static inline span join(span earlier, span later) {
    return (span){earlier.from, later.to, earlier.depth + later.depth + 1};
}

#define FERRY_NAME join_neighbours
#define FERRY_TYPE span
#define FERRY_OPERATOR join
#include <ferry/algo/adjacent.h>

DEFINE_CHECK(check_spans, span, ((span){(uint32_t)i, (uint32_t)i + 1, 0}), join_neighbours, join)

DEVICE_TEST(differences_are_right_at_every_length_and_in_place) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        check_i32(queue, test_length(device, i), 0);
        check_i32(queue, test_length(device, i), 1 + i % 3);
        check_spans(queue, test_length(device, i), i % 2);
    }
    lower_group_limit(device, 3);
    check_i32(queue, 20011, 0);
}

DEVICE_TEST(differences_are_right_for_every_type) {
    for (size_t offset = 0; offset < 2; offset++) {
        check_i8(queue, 20011, offset);
        check_u16(queue, 20011, offset);
        check_i64(queue, 20011, offset);
        check_f32(queue, 20011, offset);
        check_f64(queue, 20011, offset);
    }
}

DEVICE_TEST(bad_arguments_to_differences_are_refused) {
    size_t *a = device_zeros(queue, 8 * sizeof *a);
    expect_error(ferry_adjacent_difference(NULL, a, a, 8), FERRY_ERR_ARGUMENT,
                 "ferry_adjacent_difference", "queue");
    expect_error(ferry_adjacent_difference_u64(queue, a, NULL, 8), FERRY_ERR_ARGUMENT, "in");
    expect_error(ferry_adjacent_difference(queue, a, a, 9), FERRY_ERR_BOUNDS, "out");
    expect_error(ferry_adjacent_difference(queue, a + 1, a, 7), FERRY_ERR_OVERLAP, "out", "in");
    expect_error(ferry_adjacent_difference_ex(queue, a, a, 8, (ferry_adjacent_options){a + 7}),
                 FERRY_ERR_OVERLAP, "options.count");
}
