/* A CPU splits a long sort into buckets by its highest digits, and splits long buckets again. */
#include "trial.h"

#include <ferry/detail/arch/tuning/sort.h>

static const size_t length = FERRY_DETAIL_RADIX_LEVELS_FROM_KEYS + 1001;

/* A CPU that runs the GPU path has no buckets, and takes long. */
static void run_in_buckets(ferry_queue *queue, trial what) {
    what.n = what.n == 0 ? length : what.n;
    if (long_length(ferry_queue_device(queue)) < what.n) {
        skip();
    }
    run_trial(queue, what);
}

TEST_ON(ON_CPU | ON_HOST, even_and_skewed_buckets_stay_stable) {
    const key_type types[] = {KEY_i32, KEY_f32, KEY_u64, KEY_f64};
    for (unsigned i = 0; i < 3 * COUNT_OF(types); i++) {
        run_in_buckets(queue, (trial){.type = types[i % 4],
                                      .form = (sort_form)(i % 3),
                                      .thinnings = i / 4 * 3,
                                      .descending = i % 5 < 2,
                                      .keys_in_place = random_bits() % 2 == 0,
                                      .values_in_place = random_bits() % 2 == 0});
    }
}

TEST_ON(ON_CPU | ON_HOST, any_number_of_levels_ends_in_the_output) {
    const uint32_t varying[] = {0, 0x00000100, 0x01000001, 0x00010103};
    for (size_t i = 0; i < 2 * COUNT_OF(varying); i++) {
        run_in_buckets(queue, (trial){.type = KEY_u32,
                                      .form = NARROW_PAIRS,
                                      .fixed_bits = ~varying[i / 2],
                                      .thinnings = 3,
                                      .keys_in_place = i % 2 == 1});
    }
}

TEST_ON(ON_CPU | ON_HOST, buckets_go_by_the_given_bits) {
    run_in_buckets(queue, (trial){.type = KEY_i64,
                                  .form = NARROW_PAIRS,
                                  .has_bits = true,
                                  .begin_bit = 5,
                                  .end_bit = 58});
    run_in_buckets(queue, (trial){.type = KEY_i32,
                                  .has_bits = true,
                                  .begin_bit = 13,
                                  .end_bit = 32,
                                  .keys_in_place = true});
}

TEST_ON(ON_CPU | ON_HOST, a_count_may_leave_buckets_short_or_empty) {
    const size_t counts[] = {0, 1, 7, 9001};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        run_in_buckets(
            queue,
            (trial){.type = KEY_u64, .form = NARROW_PAIRS, .has_count = true, .count = counts[i]});
    }
}

/* Where there are few threads, each of the eight buckets goes to one. */
TEST_ON(ON_CPU | ON_HOST, a_bucket_may_outgrow_the_cache) {
    run_in_buckets(queue, (trial){.type = KEY_u64,
                                  .form = WIDE_PAIRS,
                                  .n = 10 * (size_t)FERRY_DETAIL_RADIX_CACHED_BYTES / 16,
                                  .fixed_bits = 0xF8ULL << 56});
}
