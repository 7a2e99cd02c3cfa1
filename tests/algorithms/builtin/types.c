/* Every built-in type and operator, against a serial loop. */
#include "numbers.h"
#include "support/test.h"

typedef ferry_status reduce_function(ferry_queue *queue, void *out, const void *in, size_t n,
                                     ferry_op op);
typedef ferry_status find_function(ferry_queue *queue, size_t *index, void *value, const void *in,
                                   size_t n, ferry_op op);

typedef struct instance {
    const char *name;
    number_type out, in;
    reduce_function *reduce;
    find_function *find;
} instance;

// clang-format off
#define EACH_SUFFIX(apply)                                                                         \
    apply(i8, int8_t) apply(i16, int16_t) apply(i32, int32_t) apply(i64, int64_t)                  \
    apply(u8, uint8_t) apply(u16, uint16_t) apply(u32, uint32_t) apply(u64, uint64_t)              \
    apply(f32, float) apply(f64, double)

#define EACH_STANDARD_TYPE(apply)                                                                  \
    apply(plain_char, char) apply(signed_char, signed char) apply(byte, unsigned char)             \
    apply(signed_short, short) apply(unsigned_short, unsigned short)                               \
    apply(signed_int, int) apply(unsigned_int, unsigned)                                           \
    apply(signed_long, long) apply(unsigned_long, unsigned long)                                   \
    apply(long_long, long long) apply(unsigned_long_long, unsigned long long)                      \
    apply(single, float) apply(twice, double)

#define EACH_WIDENING(apply)                                                                       \
    apply(int16_t, int8_t) apply(int32_t, int8_t) apply(int64_t, int8_t)                           \
    apply(int32_t, int16_t) apply(int64_t, int16_t) apply(int64_t, int32_t)                        \
    apply(uint16_t, uint8_t) apply(uint32_t, uint8_t) apply(uint64_t, uint8_t)                     \
    apply(uint32_t, uint16_t) apply(uint64_t, uint16_t) apply(uint64_t, uint32_t)                  \
    apply(int16_t, uint8_t) apply(int32_t, uint8_t) apply(int64_t, uint8_t)                        \
    apply(int32_t, uint16_t) apply(int64_t, uint16_t) apply(int64_t, uint32_t)                     \
    apply(double, float)
// clang-format on

#define DEFINE_REDUCE(name, out_type, in_type, call)                                               \
    static ferry_status reduce_##name(ferry_queue *queue, void *out, const void *in, size_t n,     \
                                      ferry_op op) {                                               \
        return call(queue, (out_type *)out, (const in_type *)in, n, op);                           \
    }

#define DEFINE_FIND(name, type, argmin, argmax)                                                    \
    static ferry_status find_##name(ferry_queue *queue, size_t *index, void *value,                \
                                    const void *in, size_t n, ferry_op op) {                       \
        return op == FERRY_MIN ? argmin(queue, index, (type *)value, (const type *)in, n)          \
                               : argmax(queue, index, (type *)value, (const type *)in, n);         \
    }

#define DEFINE_BY_SUFFIX(suffix, type)                                                             \
    DEFINE_REDUCE(suffix, type, type, ferry_reduce_##suffix)                                       \
    DEFINE_FIND(suffix, type, ferry_argmin_##suffix, ferry_argmax_##suffix)
#define DEFINE_BY_FRONT(name, type)                                                                \
    DEFINE_REDUCE(name, type, type, ferry_reduce)                                                  \
    DEFINE_FIND(name, type, ferry_argmin, ferry_argmax)
#define DEFINE_WIDENING(wide, type) DEFINE_REDUCE(wide##_##type, wide, type, ferry_reduce)

EACH_SUFFIX(DEFINE_BY_SUFFIX)
EACH_STANDARD_TYPE(DEFINE_BY_FRONT)
EACH_WIDENING(DEFINE_WIDENING)

#define LIST(name, type) {#type, NUMBER_TYPE(type), NUMBER_TYPE(type), reduce_##name, find_##name},
#define LIST_WIDENING(wide, type)                                                                  \
    {#type " to " #wide, NUMBER_TYPE(wide), NUMBER_TYPE(type), reduce_##wide##_##type, NULL},

static const instance by_suffix[] = {EACH_SUFFIX(LIST)};
static const instance by_front[] = {EACH_STANDARD_TYPE(LIST)};
static const instance widenings[] = {EACH_WIDENING(LIST_WIDENING)};

/* What the calls of one case write. */
typedef struct results {
    number reduced, found;
    size_t index;
} results;

static void expect_serial_results(ferry_queue *queue, const instance *under_test, ferry_op op,
                                  const char *values, const char *in, size_t n, results *out) {
    results expected = {blank_number(), blank_number(), SIZE_MAX};
    expect_ok(ferry_fill(queue, out, &expected, 1, sizeof expected));
    expect_ok(under_test->reduce(queue, out->reduced.bytes, in, n, op));
    expected.reduced = reduce_serially(under_test->out, under_test->in, values, n, op);
    if (under_test->find && (op == FERRY_MIN || op == FERRY_MAX)) {
        expect_ok(under_test->find(queue, &out->index, out->found.bytes, in, n, op));
        expected.found = expected.reduced;
        expected.index = first_extreme(under_test->in, values, n, op);
    }
    expect_contents(queue, out, &expected, sizeof expected);
}

/* The lengths rise. Every other one starts at an address that vector loads cannot use. */
static void expect_every_operator_works(ferry_queue *queue, const instance *under_test,
                                        const size_t *lengths, size_t count) {
    size_t size = under_test->in.size;
    size_t elements = lengths[count - 1] + 1;
    results *out = device_array(queue, sizeof *out);
    ferry_op last = under_test->out.family == under_test->in.family ? FERRY_MAX : FERRY_PRODUCT;
    for (ferry_op op = FERRY_SUM; op <= last; op++) {
        const char *values = operands_for(under_test->in, op, elements);
        const char *in = upload(queue, values, elements * size);
        for (size_t i = 0; i < count; i++) {
            size_t offset = i % 2 * size;
            test_case("%zu of %s at byte %zu, operator %d", lengths[i], under_test->name, offset,
                      op);
            expect_serial_results(queue, under_test, op, values + offset, in + offset, lengths[i],
                                  out);
        }
    }
}

DEVICE_TEST(every_type_and_operator_works_at_every_length) {
    size_t lengths[TEST_LENGTHS - 1];
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        lengths[i] = test_length(device, i);
    }
    for (size_t i = 0; i < COUNT_OF(by_suffix); i++) {
        expect_every_operator_works(queue, &by_suffix[i], lengths, COUNT_OF(lengths));
    }
}

DEVICE_TEST(every_type_and_operator_works_on_a_long_input) {
    for (size_t i = 0; i < COUNT_OF(by_suffix); i++) {
        size_t length = long_length(device) * 4 / by_suffix[i].in.size;
        expect_every_operator_works(queue, &by_suffix[i], &length, 1);
    }
}

DEVICE_TEST(the_generic_fronts_take_every_standard_type) {
    for (size_t i = 0; i < COUNT_OF(by_front); i++) {
        expect_every_operator_works(queue, &by_front[i], (size_t[]){0, 300}, 2);
    }
}

DEVICE_TEST(a_wider_output_is_the_accumulator) {
    static const size_t lengths[] = {0, 1, 300, 20011, 70001};
    for (size_t i = 0; i < COUNT_OF(widenings); i++) {
        expect_every_operator_works(queue, &widenings[i], lengths, COUNT_OF(lengths));
    }
}

/* Random narrow integers reach their limits at once, so this puts the extreme further on. */
DEVICE_TEST(a_lone_extreme_is_found_anywhere) {
    const size_t n = 40009;
    static const size_t positions[] = {0, 16383, 25000, 40008};
    results *out = device_array(queue, sizeof *out);
    for (const instance *each = by_suffix; each < by_suffix + COUNT_OF(by_suffix); each++) {
        size_t bytes = n * each->in.size;
        char *values = host_zeros(bytes);
        char *in = device_array(queue, bytes);
        for (size_t i = 0; i < COUNT_OF(positions) * 2; i++) {
            ferry_op op = i % 2 ? FERRY_MAX : FERRY_MIN;
            test_case("%s, operator %d, position %zu", each->name, op, positions[i / 2]);
            memset(values, 0x20, bytes);
            values[positions[i / 2] * each->in.size] = op == FERRY_MAX ? 0x21 : 0x1F;
            expect_ok(ferry_copy(queue, in, values, bytes));
            expect_serial_results(queue, each, op, values, in, n, out);
        }
    }
}
