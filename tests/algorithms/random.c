/* Random numbers. */
#include "support/test.h"

#include <math.h>

static const uint64_t seed = 0x0123456789ABCDEF;

/* The known answers that Random123 publishes for philox4x32 with 10 rounds. */
TEST(philox_gives_its_known_answers) {
    const ferry_random_block found[] = {
        ferry_philox(0, 0, 0), ferry_philox(UINT64_MAX, UINT64_MAX, UINT64_MAX),
        ferry_philox(0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e)};
    const uint32_t known[][4] = {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
                                 {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
                                 {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}};
    assert_memory_equal(found, known, sizeof known);
}

static uint32_t bits_at(uint64_t key, uint64_t index) {
    return ferry_philox(key, index / 4, 0).words[index % 4];
}

#define DEFINE_CHECK(name, type, fill, element, tolerance)                                         \
    static void name(ferry_queue *queue, size_t n, size_t shift, uint64_t first) {                 \
        __typeof__(type) *out = device_zeros(queue, (shift + n + 1) * sizeof(type));               \
        expect_ok(fill(queue, out + shift, n, seed, first));                                       \
        const __typeof__(type) *made = download(queue, out, (shift + n + 1) * sizeof(type));       \
        for (size_t i = 0; i <= shift + n; i++) {                                                  \
            double expected = i - shift < n ? element(seed, first + i - shift) : 0;                \
            assert_true(fabs(made[i] - expected) <= (tolerance));                                  \
        }                                                                                          \
    }
DEFINE_CHECK(check_bits, uint32_t, ferry_random_bits, bits_at, 0)
DEFINE_CHECK(check_floats, float, ferry_random_uniform, ferry_random_uniform_f32_at, 0)
DEFINE_CHECK(check_doubles, double, ferry_random_uniform, ferry_random_uniform_f64_at, 0)
DEFINE_CHECK(check_normal_floats, float, ferry_random_normal, ferry_random_normal_f32_at, 2e-6)
DEFINE_CHECK(check_normal_doubles, double, ferry_random_normal, ferry_random_normal_f64_at, 4e-15)

DEVICE_TEST(a_fill_is_the_same_wherever_it_starts) {
    static const uint64_t firsts[] = {0, 1, 2, 7, (1ULL << 34) - 9, UINT64_MAX - 20};
    for (size_t i = 0; i + 1 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        uint64_t first = firsts[i % COUNT_OF(firsts)];
        test_case("n %zu, first %#lx", n, first);
        check_bits(queue, n, i % 4, first);
        check_floats(queue, n, first % 4, first);
        check_doubles(queue, n, i / 2 % 2, first);
        check_normal_floats(queue, n / 4, i % 4, first);
        check_normal_doubles(queue, n / 4, i % 2, first);
    }
}

TEST(numbers_follow_from_the_words_as_documented) {
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t pair = (uint64_t)bits_at(seed, 2 * i + 1) << 32 | bits_at(seed, 2 * i);
        assert_int_equal(ferry_random_bits_at(seed, i), bits_at(seed, i));
        assert_true(ferry_random_uniform_f32_at(seed, i) == ldexp(bits_at(seed, i) >> 8, -24));
        assert_true(ferry_random_uniform_f64_at(seed, i) == ldexp((double)(pair >> 11), -53));

        long double size = ferry_random_uniform_f64_at(seed, i & ~1ULL) + 0x1p-53L;
        long double angle = 2 * M_PIl * ferry_random_uniform_f64_at(seed, i | 1);
        long double normal = sqrtl(-2 * logl(size)) * (i % 2 == 0 ? cosl(angle) : sinl(angle));
        assert_true(fabsl(ferry_random_normal_f64_at(seed, i) - normal) < 3e-15);
        size = ((float)bits_at(seed, i & ~1ULL) + 0.5f) * 0x1p-32f;
        angle = 2 * M_PIl * ferry_random_uniform_f32_at(seed, i | 1);
        normal = sqrtl(-2 * logl(size)) * (i % 2 == 0 ? cosl(angle) : sinl(angle));
        assert_true(fabsl(ferry_random_normal_f32_at(seed, i) - normal) < 2e-6);
    }
}

TEST(extreme_words_give_finite_normal_numbers) {
    assert_true(fabs(ferry_detail_normal_of_words(0, 0, false) - sqrt(66 * M_LN2)) < 1e-5);
    assert_true(ferry_detail_normal_of_words(UINT32_MAX, UINT32_MAX, false) == 0);
    assert_true(fabs(ferry_detail_normal_of_pairs(0, 0, false) - sqrt(106 * M_LN2)) < 1e-14);
    assert_true(ferry_detail_normal_of_pairs(UINT64_MAX, UINT64_MAX, true) == 0);
}

typedef struct draws {
    double uniform, normal;
    uint32_t bits, fifth;
} draws;

static inline draws draws_for(uint64_t key, uint64_t stream) {
    ferry_generator generator = ferry_generator_for(key, stream);
    draws own = {.bits = ferry_next_bits(&generator)};
    own.uniform = ferry_next_uniform_f32(&generator);
    own.uniform += ferry_next_uniform_f64(&generator);
    own.fifth = ferry_next_bits(&generator);
    own.normal = ferry_next_normal_f32(&generator);
    own.normal += ferry_next_normal_f64(&generator);
    return own;
}

static inline void draw(ferry_item it, draws *out, uint64_t key) {
    out[ferry_global_id(it, 0)] = draws_for(key, ferry_global_id(it, 0));
}
FERRY_KERNEL(draw, draws *, uint64_t);

DEVICE_TEST(generators_work_in_kernels_and_in_target_loops) {
    enum { N = 20000 };
    draws *out = device_zeros(queue, N * sizeof *out);
    expect_ok(draw_launch(queue, ferry_range_1d(N / 2), out, seed));
    expect_ok(ferry_queue_wait(queue));
    uint64_t key = seed;
#pragma omp target teams distribute parallel for is_device_ptr(out)                                \
    device(ferry_device_omp_number(device))
    for (uint64_t stream = N / 2; stream < N; stream++) {
        out[stream] = draws_for(key, stream);
    }
    const draws *made = download(queue, out, N * sizeof *out);
    double sum = 0, squares = 0;
    for (uint64_t stream = 0; stream < N; stream++) {
        assert_int_equal(made[stream].bits, ferry_philox(seed, 0, stream).words[0]);
        assert_int_equal(made[stream].fifth, ferry_philox(seed, 1, stream).words[0]);
        assert_true(made[stream].uniform == draws_for(seed, stream).uniform);
        sum += made[stream].normal;
        squares += made[stream].normal * made[stream].normal;
    }
    assert_true(fabs(sum / (double)N) < 0.05 && fabs(squares / (double)N - 2) < 0.1);
}

DEVICE_TEST(bad_arguments_to_random_fills_are_refused) {
    float *out = device_zeros(queue, 2 * sizeof *out);
    expect_error(ferry_random_bits(queue, NULL, 1, 0, 0), FERRY_ERR_ARGUMENT, "ferry_random_bits");
    expect_error(ferry_random_normal(queue, out, 3, 0, 0), FERRY_ERR_BOUNDS, "ferry_random_normal");
    expect_error(ferry_random_uniform(queue, out, SIZE_MAX, 0, 3), FERRY_ERR_ARGUMENT, "negative");
    expect_elements(queue, out, float, 0, 0);
}
