/* Kernel arguments of every shape arrive by value. */
#include "support/test.h"

enum { ITEMS = 1000 };

static inline void nothing(ferry_item it) {
    (void)it;
}
FERRY_KERNEL(nothing);

DEVICE_TEST(a_kernel_needs_no_arguments) {
    expect_ok(nothing_launch(queue, ferry_range_1d(ITEMS)));
    expect_ok(ferry_queue_wait(queue));
}

/* The order of the parameters leaves padding between them. */
static inline void list_scalars(ferry_item it, signed char tiny, double wide, bool truth,
                                double *out, unsigned short small, float narrow, int64_t large) {
    const double values[] = {tiny, wide, truth, small, narrow, (double)large};
    out[ferry_global_id(it, 0)] = values[ferry_global_id(it, 0)];
}
FERRY_KERNEL(list_scalars, signed char, double, bool, double *, unsigned short, float, int64_t);

DEVICE_TEST(scalars_of_mixed_sizes_arrive) {
    double *out = device_zeros(queue, 6 * sizeof *out);
    expect_ok(list_scalars_launch(queue, ferry_range_1d(6), -7, 1e300, true, out, 65535, 0.375f,
                                  -5000000000));
    expect_elements(queue, out, double, -7, 1e300, 1, 65535, 0.375, -5000000000.0);
}

#define TEN(prefix, name)                                                                          \
    prefix name##0, prefix name##1, prefix name##2, prefix name##3, prefix name##4,                \
        prefix name##5, prefix name##6, prefix name##7, prefix name##8, prefix name##9
#define TEN_INTS int, int, int, int, int, int, int, int, int, int

static inline void list_many(ferry_item it, int *out, TEN(int, a), TEN(int, b), TEN(int, c),
                             int last) {
    const int values[] = {TEN(, a), TEN(, b), TEN(, c), last};
    out[ferry_global_id(it, 0)] = values[ferry_global_id(it, 0)];
}
FERRY_KERNEL(list_many, int *, TEN_INTS, TEN_INTS, TEN_INTS, int);

DEVICE_TEST(thirty_two_arguments_arrive_in_order) {
    int *out = device_zeros(queue, 31 * sizeof *out);
    expect_ok(list_many_launch(queue, ferry_range_1d(31), out, TEN(, 1), TEN(, 2), TEN(, 3), 40));
    expect_elements(queue, out, int, TEN(, 1), TEN(, 2), TEN(, 3), 40);
}

/* A GPU launch has three sizes of parameter block. These fill each one, and just overflow two. */
#define STRUCT_TEST(size)                                                                          \
    typedef struct {                                                                               \
        unsigned char bytes[(size) - sizeof(void *)];                                              \
        unsigned char *out;                                                                        \
    } parcel_##size;                                                                               \
    static inline void unpack_##size(ferry_item it, parcel_##size parcel) {                        \
        parcel.out[ferry_global_id(it, 0)] = parcel.bytes[ferry_global_id(it, 0)];                 \
    }                                                                                              \
    FERRY_KERNEL(unpack_##size, parcel_##size);                                                    \
    DEVICE_TEST(a_struct_of_##size##_bytes_is_taken_at_the_call) {                                 \
        parcel_##size parcel;                                                                      \
        const void *expected = random_bytes(sizeof parcel.bytes);                                  \
        unsigned char *out = device_zeros(queue, sizeof parcel.bytes);                             \
        memcpy(parcel.bytes, expected, sizeof parcel.bytes);                                       \
        parcel.out = out;                                                                          \
        gate *held = close_gate(queue);                                                            \
        expect_ok(unpack_##size##_launch(queue, ferry_range_1d(sizeof parcel.bytes), parcel));     \
        explicit_bzero(&parcel, sizeof parcel);                                                    \
        open_gate(held);                                                                           \
        expect_contents(queue, out, expected, sizeof parcel.bytes);                                \
    }

STRUCT_TEST(64)
STRUCT_TEST(72)
STRUCT_TEST(320)
STRUCT_TEST(328)
STRUCT_TEST(1024)

typedef struct tally {
    _Alignas(32) uint32_t counts[4];
} tally;

static inline uint32_t mix_privately(size_t i, tally own) {
    uint32_t scratch[8] = {0};
    for (uint32_t k = 0; k < 8; k++) {
        scratch[(i + k) % 8] = (uint32_t)i * k;
    }
    own.counts[i % 4] += scratch[i / 8 % 8];
    return own.counts[0] + 2 * own.counts[1] + 3 * own.counts[2] + 4 * own.counts[3];
}

static inline void mix(ferry_item it, uint32_t *out, tally own) {
    own.counts[0]++;
    out[ferry_global_id(it, 0)] = mix_privately(ferry_global_id(it, 0), own);
}
FERRY_KERNEL(mix, uint32_t *, tally);

DEVICE_TEST(each_item_has_its_own_arguments_and_local_arrays) {
    uint32_t *expected = host_zeros(ITEMS * sizeof *expected);
    uint32_t *out = upload(queue, expected, ITEMS * sizeof *out);
    expect_ok(mix_launch(queue, ferry_range_1d(ITEMS), out, (tally){{1, 20, 300, 4000}}));
    for (size_t i = 0; i < ITEMS; i++) {
        expected[i] = mix_privately(i, (tally){{2, 20, 300, 4000}});
    }
    expect_contents(queue, out, expected, ITEMS * sizeof *out);
}
