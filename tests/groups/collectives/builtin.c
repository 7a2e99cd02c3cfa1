/* The generic reductions and scans. */
#include "forms.h"

#define EACH_FORM(out, it, value, op)                                                              \
    ((out)[WARP_REDUCE] = ferry_warp_reduce(it, value, op),                                        \
     (out)[WARP_INCLUSIVE] = ferry_warp_scan_inclusive(it, value, op),                             \
     (out)[WARP_EXCLUSIVE] = ferry_warp_scan_exclusive(it, value, op),                             \
     (out)[GROUP_REDUCE] = ferry_group_reduce(it, value, op),                                      \
     (out)[GROUP_INCLUSIVE] = ferry_group_scan_inclusive(it, value, op),                           \
     (out)[GROUP_EXCLUSIVE] = ferry_group_scan_exclusive(it, value, op))

#define TYPED_TESTS "groups/collectives/builtin_typed.h"
#include "groups/each_type.h"

static const float *collect_floats(ferry_queue *queue, shape at, ferry_op op, const float *in) {
    size_t bytes = at.slots * sizeof *in;
    float *out = device_zeros(queue, FORMS * bytes);
    expect_ok(collect_f32_launch(queue, at.range, at.firsts, op, upload(queue, in, bytes), out));
    return download(queue, out, FORMS * bytes);
}

/* These sums round, so a different bracketing would show. */
static void check_bits(ferry_queue *queue, shape at) {
    float *in = host_zeros(at.slots * sizeof *in);
    for (size_t i = 0; i < at.slots; i++) {
        in[i] = ldexpf((float)(int32_t)random_bits(), -(int)(random_bits() % 12));
    }
    const float *out = collect_floats(queue, at, FERRY_SUM, in);
    ferry_device *host = ferry_device_find("host");
    ferry_queue *host_queue = ferry_device_queue(host);
    restore_warp_width(host);
    const float *expected =
        collect_floats(host_queue, shape_of(host_queue, at.range, 32), FERRY_SUM, in);
    for (size_t i = GROUP_REDUCE; i < FORMS * at.slots; i += FORMS) {
        assert_memory_equal(out + i, expected + i, (FORMS - GROUP_REDUCE) * sizeof *out);
    }
}

DEVICE_TEST(a_groups_sums_have_the_same_bits_on_every_device_and_warp_width) {
    for_each_shape(device, queue, check_bits);
}

static void expect_extreme(float actual, ferry_op op, bool met_special, float special) {
    if (met_special && isnan(special)) {
        assert_true(isnan(actual));
    } else {
        assert_true(actual == 0);
        assert_true((signbit(actual) != 0) == (met_special == (op == FERRY_MIN)));
    }
}

/* Among zeros of the losing sign, one item has a NaN or the other zero. */
static void check_special_values(ferry_queue *queue, shape at) {
    const float specials[] = {NAN, -NAN, -0.0f, NAN, -NAN, 0.0f};
    for (size_t round = 0; round < COUNT_OF(specials); round++) {
        ferry_op op = round < 3 ? FERRY_MIN : FERRY_MAX;
        size_t place = random_bits() % at.group_of[0].count;
        float *in = host_zeros(at.slots * sizeof *in);
        for (size_t i = 0; i < at.slots; i++) {
            in[i] = op == FERRY_MIN ? 0.0f : -0.0f;
        }
        in[place] = specials[round];
        const float *out = collect_floats(queue, at, op, in);
        for (size_t i = 0; i < FORMS * at.slots; i++) {
            span inputs = inputs_of(at, i % FORMS, i / FORMS);
            if (inputs.count > 0) {
                expect_extreme(out[i], op, place - inputs.first < inputs.count, specials[round]);
            }
        }
    }
}

DEVICE_TEST(min_and_max_pick_a_nan_and_tell_the_zeros_apart) {
    for_each_shape(device, queue, check_special_values);
}
