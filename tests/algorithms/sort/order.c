/* Seeded sorts against qsort(). */
#include "graphs/recording.h"
#include "trial.h"

/* For one group, and for several tiles of most types. */
static const size_t lengths[] = {301, 13001};

static bool coin(void) {
    return random_bits() % 2 == 0;
}

static trial any_way(key_type type, sort_form form, size_t n) {
    trial what = {.type = type, .form = form, .n = n};
    what.descending = coin();
    what.keys_in_place = coin();
    what.values_in_place = coin();
    return what;
}

DEVICE_TEST(every_type_sorts_in_every_form_and_direction) {
    for (key_type type = 0; type < KEY_TYPES; type++) {
        for (sort_form form = 0; form < SORT_FORMS; form++) {
            for (size_t i = 0; i < COUNT_OF(lengths); i++) {
                trial what = any_way(type, form, lengths[i]);
                what.descending = (form + i) % 2 == 1;
                run_trial(queue, what);
            }
        }
    }
}

DEVICE_TEST(every_length_sorts) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        sort_form form = i + 1 == TEST_LENGTHS ? KEYS_ALONE : (sort_form)(i % SORT_FORMS);
        run_trial(queue, any_way(KEY_u32, form, test_length(device, i)));
    }
}

/* A tile is a multiple of 1,024 keys. */
DEVICE_TEST(lengths_round_every_tile_size_sort) {
    for (size_t edge = 1024; edge <= 16384; edge += 1024) {
        for (size_t n = edge - 1; n <= edge + 1; n++) {
            trial what = any_way(KEY_i32, (sort_form)(random_bits() % SORT_FORMS), n);
            what.fixed_bits = 0x00FFFF00;
            run_trial(queue, what);
        }
    }
}

TEST_ON(ON_GPU, every_tile_shape_fills_a_gpu) {
    const key_type widths[] = {KEY_u8, KEY_i16, KEY_f32, KEY_f64};
    const size_t lengths_by_width[] = {1100001, 900001, 4400003, 2700003};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        for (sort_form form = 0; form < ARGSORT; form++) {
            run_trial(queue, any_way(widths[i], form, lengths_by_width[i]));
        }
    }
}

DEVICE_TEST(constant_digits_in_any_position_are_passed_over) {
    for (unsigned constant = 0; constant < 16; constant++) {
        for (unsigned way = 0; way < 3; way++) {
            trial what = {.type = KEY_u32,
                          .form = way == 2 ? ARGSORT : NARROW_PAIRS,
                          .n = 2500,
                          .keys_in_place = way == 1 && constant % 3 != 0,
                          .values_in_place = way == 1 && constant % 3 != 1};
            for (unsigned digit = 0; digit < 4; digit++) {
                what.fixed_bits |= (constant >> digit & 1) * (0xFFULL << 8 * digit);
            }
            run_trial(queue, what);
        }
    }
}

DEVICE_TEST(keys_of_few_values_stay_stable) {
    for (sort_form form = 0; form < SORT_FORMS; form++) {
        trial what = any_way(KEY_u64, form, lengths[1]);
        what.fixed_bits = ~0x8000000100000300;
        run_trial(queue, what);
    }
}

DEVICE_TEST(only_the_given_bits_are_compared) {
    const unsigned ranges[][2] = {{0, 0}, {64, 64}, {0, 1}, {3, 12}, {5, 28}, {32, 64}, {63, 64}};
    for (size_t i = 0; i < COUNT_OF(ranges) * 4; i++) {
        trial what = any_way(coin() ? KEY_i64 : KEY_u64, (sort_form)(random_bits() % SORT_FORMS),
                             lengths[i % 2]);
        what.has_bits = true;
        what.begin_bit = ranges[i / 4][0];
        what.end_bit = ranges[i / 4][1];
        run_trial(queue, what);
    }
}

DEVICE_TEST(a_count_on_the_device_limits_what_is_read_and_written) {
    const size_t counts[] = {0, 1, 200, 6144, 13001};
    for (size_t i = 0; i < COUNT_OF(counts) * 2; i++) {
        for (sort_form form = 0; form < SORT_FORMS; form++) {
            trial what = any_way(KEY_f32, form, lengths[i % 2]);
            what.has_count = true;
            what.count = counts[i / 2] < what.n ? counts[i / 2] : what.n;
            run_trial(queue, what);
        }
    }
}

DEVICE_TEST(a_count_above_the_capacity_fails_the_queue) {
    for (size_t i = 0; i < 2 * (size_t)SORT_FORMS; i++) {
        trial what = any_way(KEY_u16, (sort_form)(i / 2), lengths[i % 2]);
        what.has_count = true;
        what.count = i < SORT_FORMS ? what.n + 1 : SIZE_MAX;
        staged_trial staged = stage_trial(queue, what);
        enqueue_trial(queue, &staged);
        expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "*options.count is more than n");
    }
}

DEVICE_TEST(values_need_no_alignment) {
    for (size_t i = 0; i < 8; i++) {
        trial what = any_way(KEY_i16, i % 2 == 0 ? NARROW_PAIRS : WIDE_PAIRS, 2500);
        what.value_skew = i % 2 == 0 ? 1 : 4;
        what.values_in_place = i / 2 % 2 == 0;
        what.has_count = i >= 4;
        what.count = 2100;
        run_trial(queue, what);
    }
}

DEVICE_TEST(a_pass_may_take_several_launches) {
    lower_group_limit(device, 2);
    run_trial(queue, any_way(KEY_u32, NARROW_PAIRS, 40001));
}

DEVICE_TEST(a_recorded_sort_replays) {
    for (sort_form form = 0; form < SORT_FORMS; form++) {
        trial what = any_way(KEY_u32, form, lengths[1]);
        what.fixed_bits = 0xFF00;
        staged_trial staged = stage_trial(queue, what);
        expect_ok(ferry_graph_begin(queue));
        enqueue_trial(queue, &staged);
        ferry_graph *graph = end_graph(queue);
        for (int replay = 0; replay < 2; replay++) {
            expect_ok(ferry_graph_replay(queue, graph));
            check_trial(queue, &staged);
        }
    }
}

DEVICE_TEST(eight_queues_sort_at_once) {
    enum { queues = 8 };
    ferry_queue *on[queues];
    staged_trial staged[queues];
    for (size_t i = 0; i < queues; i++) {
        on[i] = test_queue(device, 0);
        staged[i] = stage_trial(
            on[i], any_way(KEY_i32, (sort_form)(i % SORT_FORMS), long_length(device) / queues));
    }
    for (size_t i = 0; i < queues; i++) {
        enqueue_trial(on[i], &staged[i]);
    }
    for (size_t i = 0; i < queues; i++) {
        check_trial(on[i], &staged[i]);
    }
}
