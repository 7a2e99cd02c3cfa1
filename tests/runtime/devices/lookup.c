/* Listing devices, finding them, and the default device. */
#include "support/test.h"

#include <omp.h>

typedef struct default_change {
    ferry_device *wanted, *found;
    ferry_status status;
    int omp_default;
} default_change;

TEST(gpus_come_first_and_the_host_last) {
    size_t count = ferry_device_count();
    assert_true(count >= 1);
    assert_ptr_equal(ferry_device_get(count - 1), ferry_device_find("host"));
    for (size_t i = 0; i + 1 < count; i++) {
        ferry_device_kind kind = properties_of(ferry_device_get(i)).kind;
        ferry_device_kind next = properties_of(ferry_device_get(i + 1)).kind;
        assert_int_not_equal(kind, FERRY_DEVICE_HOST);
        assert_true(kind == FERRY_DEVICE_GPU || next != FERRY_DEVICE_GPU);
    }
}

TEST(names_and_openmp_numbers_lead_back_to_their_device) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_device *listed = expect_made(ferry_device_get(i));
        assert_ptr_equal(ferry_device_find(ferry_device_name(listed)), listed);
        assert_ptr_equal(ferry_device_from_omp(ferry_device_omp_number(listed)), listed);
        assert_string_equal(properties_of(listed).name, ferry_device_name(listed));
    }
}

DEVICE_TEST(a_bare_kind_is_its_first_device) {
    static const char *const names[][2] = {[FERRY_DEVICE_HOST] = {"host", "  HoSt "},
                                           [FERRY_DEVICE_CPU] = {"cpu:0", " CPU:0  "},
                                           [FERRY_DEVICE_GPU] = {"gpu:0", " Gpu "}};
    ferry_device_kind kind = properties_of(device).kind;
    assert_string_equal(ferry_device_name(device), names[kind][0]);
    assert_ptr_equal(ferry_device_find(names[kind][1]), device);
}

static ferry_device_kind kind_of_this_code(void) {
#if defined(__NVPTX__) || defined(__AMDGCN__)
    return FERRY_DEVICE_GPU;
#else
    return omp_is_initial_device() ? FERRY_DEVICE_HOST : FERRY_DEVICE_CPU;
#endif
}

DEVICE_TEST(the_openmp_number_selects_that_kind_of_device) {
    int kind = -1;
#pragma omp target device(ferry_device_omp_number(device)) map(from : kind)
    kind = (int)kind_of_this_code();
    assert_int_equal(kind, properties_of(device).kind);
}

OFFLOAD_TEST(every_openmp_device_is_listed) {
    assert_int_equal(ferry_device_count(), omp_get_num_devices() + 1);
    assert_ptr_equal(ferry_device_from_omp(omp_get_initial_device()), ferry_device_find("host"));
}

TEST(an_absent_device_is_an_error) {
    expect_null(ferry_device_get(99), FERRY_ERR_NO_DEVICE, "ferry_device_get", "index", "99");
    expect_null(ferry_device_get(ferry_device_count()), FERRY_ERR_NO_DEVICE, "ferry_device_get");
    expect_null(ferry_device_find("gpu:99"), FERRY_ERR_NO_DEVICE, "ferry_device_find", "gpu:99");
    expect_null(ferry_device_find("cpu:99"), FERRY_ERR_NO_DEVICE, "ferry_device_find", "cpu:99");
    expect_null(ferry_device_from_omp(99), FERRY_ERR_NO_DEVICE, "ferry_device_from_omp", "99");
    expect_null(ferry_device_from_omp(-7), FERRY_ERR_NO_DEVICE, "ferry_device_from_omp", "-7");
}

TEST(a_huge_device_number_does_not_wrap_round) {
    assert_null(ferry_device_find("cpu:4294967296"));
    assert_null(ferry_device_find("cpu:18446744073709551616"));
}

TEST(a_malformed_name_is_an_error) {
    static const char *const names[] = {"fpga",   "gpus",    "gpu:",  "gpu:x", "cpu:-1",
                                        "cpu:1x", "cpu:0:0", "cpu 0", "0",     "hostile"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_case("\"%s\"", names[i]);
        expect_null(ferry_device_find(names[i]), FERRY_ERR_ARGUMENT, "ferry_device_find", names[i]);
    }
}

TEST(a_null_device_has_no_name_or_number) {
    assert_null(ferry_device_name(NULL));
    assert_int_equal(ferry_device_omp_number(NULL), -2);
    expect_error(ferry_device_make_default(NULL), FERRY_ERR_ARGUMENT, "ferry_device_make_default",
                 "device");
}

TEST(the_default_is_the_named_device_or_a_gpu_or_the_host) {
    const char *name = getenv("FERRY_DEVICE");
    ferry_device *first = ferry_device_get(0);
    ferry_device *expected = ferry_device_find("host");
    if (name && *name != '\0') {
        expected = expect_made(ferry_device_find(name));
    } else if (properties_of(first).kind == FERRY_DEVICE_GPU) {
        expected = first;
    }
    assert_ptr_equal(ferry_device_find(NULL), expected);
}

static void *change_default(void *argument) {
    default_change *change = argument;
    change->status = ferry_device_make_default(change->wanted);
    change->found = ferry_device_find(NULL);
    change->omp_default = omp_get_default_device();
    return NULL;
}

TEST(make_default_changes_only_its_own_thread) {
    ferry_device *before = ferry_device_find(NULL);
    for (size_t i = 0; i < ferry_device_count(); i++) {
        default_change change = {.wanted = ferry_device_get(i)};
        join_thread(start_thread(change_default, &change));
        assert_int_equal(change.status, FERRY_OK);
        assert_ptr_equal(change.found, change.wanted);
        assert_int_equal(change.omp_default, ferry_device_omp_number(change.wanted));
        assert_ptr_equal(ferry_device_find(NULL), before);
    }
}
