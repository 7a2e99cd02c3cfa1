/* ferry_load_cached(). */
#include "support/test.h"

enum { ITEMS = 1024 };

typedef struct int_pair {
    int x, y;
} int_pair;

typedef struct float_pair {
    float x, y;
} float_pair;

/* Three bytes with no alignment, and sixteen with the most. */
typedef struct colour {
    unsigned char red, green, blue;
} colour;

typedef struct quad {
    _Alignas(16) uint32_t a;
    uint32_t b, c, d;
} quad;

/* Arrays of all the types in one block, so that one comparison covers them. */
typedef struct table {
    int ints[ITEMS];
    unsigned unsigneds[ITEMS];
    unsigned char bytes[ITEMS];
    float floats[ITEMS];
    unsigned long long longs[ITEMS];
    int_pair int_pairs[ITEMS];
    float_pair float_pairs[ITEMS];
} table;

static inline void add_five(ferry_item it, table *out, const table *in) {
    size_t i = ferry_global_id(it, 0);
    out->ints[i] = ferry_load_cached(&in->ints[i]) + 5;
    out->unsigneds[i] = ferry_load_cached(&in->unsigneds[i]) + 5;
    out->bytes[i] = (unsigned char)(ferry_load_cached(&in->bytes[i]) + 5);
    out->floats[i] = ferry_load_cached(&in->floats[i]) + 5;
    out->longs[i] = ferry_load_cached(&in->longs[i]) + 5;
    int_pair ints = ferry_load_cached(&in->int_pairs[i]);
    out->int_pairs[i] = (int_pair){ints.x + 5, ints.y + 5};
    float_pair floats = ferry_load_cached(&in->float_pairs[i]);
    out->float_pairs[i] = (float_pair){floats.x + 5, floats.y + 5};
}
FERRY_KERNEL(add_five, table *, const table *);

static int random_int(void) {
    return (int)(random_bits() % 2000000001) - 1000000000;
}

static float random_float(void) {
    return (float)random_int() / 4096;
}

DEVICE_TEST(five_is_added_to_cached_loads_of_every_type) {
    table *in = random_bytes(sizeof *in);
    table *expected = host_zeros(sizeof *expected);
    for (size_t i = 0; i < ITEMS; i++) {
        in->ints[i] = random_int();
        in->floats[i] = random_float();
        in->int_pairs[i] = (int_pair){random_int(), random_int()};
        in->float_pairs[i] = (float_pair){random_float(), random_float()};
        expected->ints[i] = in->ints[i] + 5;
        expected->unsigneds[i] = in->unsigneds[i] + 5;
        expected->bytes[i] = (unsigned char)(in->bytes[i] + 5);
        expected->floats[i] = in->floats[i] + 5;
        expected->longs[i] = in->longs[i] + 5;
        expected->int_pairs[i] = (int_pair){in->int_pairs[i].x + 5, in->int_pairs[i].y + 5};
        expected->float_pairs[i] = (float_pair){in->float_pairs[i].x + 5, in->float_pairs[i].y + 5};
    }
    for (memory_kind kind = MEMORY_PINNED; kind < MEMORY_KINDS; kind++) {
        test_case("from %s memory", memory_kind_name(kind));
        table *out = device_zeros(queue, sizeof *out);
        expect_ok(
            add_five_launch(queue, ferry_range_1d(ITEMS), out, place(queue, kind, in, sizeof *in)));
        expect_contents(queue, out, expected, sizeof *out);
    }
}

typedef struct odd_sizes {
    quad quads[ITEMS];
    colour colours[ITEMS];
    uint16_t order[ITEMS];
} odd_sizes;

static inline void gather(ferry_item it, odd_sizes *out, const odd_sizes *in) {
    size_t i = ferry_global_id(it, 0);
    const uint16_t *next = &in->order[i];
    out->colours[i] = ferry_load_cached(&in->colours[ferry_load_cached(next++) % ITEMS]);
    out->quads[i] = ferry_load_cached(&in->quads[i]);
    out->order[i] = (uint16_t)(next - in->order);
}
FERRY_KERNEL(gather, odd_sizes *, const odd_sizes *);

DEVICE_TEST(cached_loads_nest_and_evaluate_their_argument_once) {
    const odd_sizes *in = random_bytes(sizeof *in);
    odd_sizes *expected = host_zeros(sizeof *expected);
    for (size_t i = 0; i < ITEMS; i++) {
        expected->colours[i] = in->colours[in->order[i] % ITEMS];
        expected->quads[i] = in->quads[i];
        expected->order[i] = (uint16_t)(i + 1);
    }
    odd_sizes *out = device_zeros(queue, sizeof *out);
    expect_ok(gather_launch(queue, ferry_range_1d(ITEMS), out, upload(queue, in, sizeof *in)));
    expect_contents(queue, out, expected, sizeof *out);
}
