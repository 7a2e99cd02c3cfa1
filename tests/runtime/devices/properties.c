/* Device properties, and the limits that a program can change. */
#include "support/test.h"

static void expect_group_limit(const ferry_device *device, size_t x, size_t y, size_t z) {
    ferry_device_properties properties = properties_of(device);
    assert_int_equal(properties.max_group_count[0], x);
    assert_int_equal(properties.max_group_count[1], y);
    assert_int_equal(properties.max_group_count[2], z);
}

DEVICE_TEST(properties_describe_a_usable_device) {
    ferry_device_properties properties = properties_of(device);
    assert_true(strlen(properties.model) > 0);
    if (TEST_HAVE_CUDA || properties.kind != FERRY_DEVICE_GPU) {
        assert_in_range(properties.memory_free, 1, properties.memory_total);
    } else {
        assert_int_equal(properties.memory_free + properties.memory_total, 0);
    }
    assert_true(properties.compute_units >= 1);
    assert_true(properties.warp_width == 32 || properties.warp_width == 64);
    assert_in_range(properties.max_group_size, 256, 2047);
    assert_in_range(properties.max_shared_bytes, 32 << 10, (1 << 20) - 1);
    for (size_t dim = 0; dim < 3; dim++) {
        assert_true(properties.max_group_count[dim] >= 65535);
    }
}

DEVICE_TEST(properties_need_both_pointers) {
    ferry_device_properties properties = {.compute_units = 12345};
    expect_error(ferry_device_get_properties(NULL, &properties), FERRY_ERR_ARGUMENT,
                 "ferry_device_get_properties", "device");
    assert_int_equal(properties.compute_units, 12345);
    expect_error(ferry_device_get_properties(device, NULL), FERRY_ERR_ARGUMENT,
                 "ferry_device_get_properties", "NULL");
}

DEVICE_TEST(the_group_limit_can_be_lowered_and_restored) {
    ferry_device_properties own = properties_of(device);
    const size_t *limit = own.max_group_count;
    lower_group_limit(device, 4);
    expect_group_limit(device, 4, 4, 4);
    expect_ok(ferry_device_set_max_group_count(device, 7, 0, 9));
    expect_group_limit(device, 7, limit[1], 9);
    expect_ok(ferry_device_set_max_group_count(device, limit[0], 1, 0));
    expect_group_limit(device, limit[0], 1, limit[2]);
    expect_ok(ferry_device_set_max_group_count(device, 0, 0, 0));
    expect_group_limit(device, limit[0], limit[1], limit[2]);
}

DEVICE_TEST(the_group_limit_cannot_be_raised) {
    size_t too_many = properties_of(device).max_group_count[2] + 1;
    lower_group_limit(device, 4);
    expect_error(ferry_device_set_max_group_count(device, 5, 5, too_many), FERRY_ERR_LIMIT,
                 "ferry_device_set_max_group_count", "z");
    expect_group_limit(device, 4, 4, 4);
}

TEST_ON(ON_CPU | ON_HOST, a_cpu_takes_either_warp_width) {
    size_t own = properties_of(device).warp_width;
    size_t other = own == 32 ? 64 : 32;
    expect_ok(ferry_device_set_warp_width(device, other));
    size_t changed = properties_of(device).warp_width;
    expect_ok(ferry_device_set_warp_width(device, own));
    assert_int_equal(changed, other);
    assert_int_equal(properties_of(device).warp_width, own);
}

TEST_ON(ON_GPU, a_gpu_keeps_its_warp_width) {
    size_t own = properties_of(device).warp_width;
    expect_ok(ferry_device_set_warp_width(device, own));
    expect_error(ferry_device_set_warp_width(device, own == 32 ? 64 : 32), FERRY_ERR_LIMIT,
                 "ferry_device_set_warp_width", "width");
    assert_int_equal(properties_of(device).warp_width, own);
}

DEVICE_TEST(other_warp_widths_are_refused) {
    expect_error(ferry_device_set_warp_width(device, 48), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_warp_width", "width", "48");
}

DEVICE_TEST(the_stack_size_has_bounds) {
    const size_t least = (size_t)16 << 10;
    const size_t most = (size_t)64 << 20;
    expect_error(ferry_device_set_stack_bytes(device, least - 1), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_stack_bytes", "bytes", "16383");
    expect_error(ferry_device_set_stack_bytes(device, most + 1), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_stack_bytes", "bytes");
    expect_ok(ferry_device_set_stack_bytes(device, least));
    expect_ok(ferry_device_set_stack_bytes(device, most));
    expect_ok(ferry_device_set_stack_bytes(device, (size_t)128 << 10));
}

TEST(settings_need_a_device) {
    expect_error(ferry_device_set_max_group_count(NULL, 1, 1, 1), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_max_group_count", "NULL");
    expect_error(ferry_device_set_warp_width(NULL, 32), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_warp_width", "NULL");
    expect_error(ferry_device_set_stack_bytes(NULL, 65536), FERRY_ERR_ARGUMENT,
                 "ferry_device_set_stack_bytes", "NULL");
}
