/* The default device, with two GPUs and with GPUs that cannot be used. */
#include "watch.h"

#include <omp.h>

CHILD_PROGRAM(follow_openmp) {
    assert_string_equal(ferry_device_name(ferry_device_find(NULL)), "gpu:1");
    omp_set_default_device(0);
    assert_string_equal(ferry_device_name(ferry_device_find(NULL)), "gpu:0");
}

TEST(the_default_is_openmps_and_gpus_have_its_first_numbers) {
    expect_child_passes(follow_openmp, "FERRY_DEVICE", "OMP_DEFAULT_DEVICE=1");
    assert_int_equal(omp_get_num_devices(), TEST_HAVE_CPU_DEVICES ? 6 : 2);
}

CHILD_PROGRAM(miss_the_default) {
    expect_null(ferry_device_find(NULL), FERRY_ERR_NO_DEVICE, getenv("EXPECTED"));
    expect_made(ferry_device_queue(ferry_device_find("host")));
}

TEST(a_gpu_that_cannot_be_used_is_an_error_and_not_the_host) {
    expect_child_passes(miss_the_default, "FERRY_DEVICE", "STANDIN_ARCHITECTURE_0=60",
                        "STANDIN_ARCHITECTURE_1=60", "EXPECTED=code only for");
    expect_child_passes(miss_the_default, "FERRY_DEVICE", "STANDIN_STATE=broken",
                        "EXPECTED=the stand-in declines");
}

CHILD_PROGRAM(miss_the_first_gpu) {
    expect_null(ferry_device_find("gpu:0"), FERRY_ERR_NO_DEVICE, "gpu:0", "was full");
    assert_int_equal(ferry_device_omp_number(ferry_device_find("gpu:1")), 1);
    assert_string_equal(ferry_device_name(ferry_device_find("gpu")), "gpu:1");
}

TEST(a_full_gpu_keeps_its_number) {
    (void)output_of_child(NULL, miss_the_first_gpu, "STANDIN_STATE=full");
}

/* libomptarget prints lines of its own. */
TEST(a_full_gpu_is_an_error_and_not_an_abort) {
    (void)output_of_child(NULL, miss_the_default, "FERRY_DEVICE", "STANDIN_STATE=full",
                          "EXPECTED=memory is full");
}
