/* Environment variables, each in a process of its own. */
#include "support/test.h"

enum { CELLS = 3000 };

static void expect_device_works(ferry_device *device) {
    ferry_queue *queue = expect_made(ferry_device_queue(device));
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
    expect_cells(queue, cells, CELLS, 4);
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    assert_non_null(value);
    return value;
}

CHILD_PROGRAM(use_the_default_device) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    assert_string_equal(ferry_device_name(device), setting("EXPECTED"));
    expect_device_works(device);

    ferry_device *host = expect_made(ferry_device_find("host"));
    expect_ok(ferry_device_make_default(host));
    assert_ptr_equal(ferry_device_find(NULL), host);
}

TEST(without_a_gpu_the_default_is_the_host) {
    expect_child_passes(use_the_default_device, HIDE_GPUS, "FERRY_DEVICE", "EXPECTED=host");
    expect_child_passes(use_the_default_device, HIDE_GPUS, "FERRY_DEVICE=", "EXPECTED=host");
}

TEST_ON(ON_GPU, with_a_gpu_the_default_is_the_gpu) {
    expect_child_passes(use_the_default_device, "FERRY_DEVICE", "EXPECTED=gpu:0");
}

TEST_ON(ON_CPU, ferry_device_names_the_default) {
    expect_child_passes(use_the_default_device, HIDE_GPUS, "FERRY_DEVICE= CPU:2 ",
                        "EXPECTED=cpu:2");
}

TEST_ON(ON_CPU, openmps_variables_choose_the_default) {
    expect_child_passes(use_the_default_device, HIDE_GPUS, "FERRY_DEVICE", "OMP_DEFAULT_DEVICE=2",
                        "EXPECTED=cpu:2");
    expect_child_passes(use_the_default_device, HIDE_GPUS, "FERRY_DEVICE",
                        "OMP_TARGET_OFFLOAD=mandatory", "EXPECTED=cpu:0");
}

CHILD_PROGRAM(miss_the_default) {
    expect_null(ferry_device_find(NULL), FERRY_ERR_NO_DEVICE, setting("EXPECTED"));
}

TEST(the_host_does_not_replace_what_openmps_variables_ask_for) {
    expect_child_passes(miss_the_default, HIDE_GPUS, "FERRY_DEVICE", "OMP_DEFAULT_DEVICE=9",
                        "EXPECTED=default device is 9");
    if (!TEST_HAVE_CPU_DEVICES) {
        expect_child_passes(miss_the_default, HIDE_GPUS, "FERRY_DEVICE",
                            "OMP_TARGET_OFFLOAD=MANDATORY", "EXPECTED=MANDATORY");
    }
}

CHILD_PROGRAM(miss_the_gpu) {
    const char *cause = setting("EXPECTED");
    expect_null(ferry_device_find("gpu"), FERRY_ERR_NO_DEVICE, "ferry_device_find", "gpu", cause);
    expect_null(ferry_device_find(NULL), FERRY_ERR_NO_DEVICE, "FERRY_DEVICE", cause);
    expect_device_works(ferry_device_find("host"));
}

TEST(a_missing_gpu_is_never_replaced) {
    expect_child_passes(miss_the_gpu, HIDE_GPUS, "FERRY_DEVICE=gpu", "EXPECTED=GPU");
}

TEST_ON(ON_GPU, a_hidden_gpu_is_reported_with_the_cause) {
    expect_child_passes(miss_the_gpu, HIDE_GPUS, "FERRY_DEVICE=gpu", "EXPECTED=VISIBLE_DEVICES");
}

CHILD_PROGRAM(find_only_the_host) {
    assert_int_equal(ferry_device_count(), 1);
    assert_string_equal(ferry_device_name(ferry_device_find(NULL)), "host");
    expect_device_works(ferry_device_get(0));
    const char *cause = TEST_HAVE_OFFLOAD ? "OMP_TARGET_OFFLOAD" : "ferry_device_find";
    expect_null(ferry_device_find("gpu"), FERRY_ERR_NO_DEVICE, "gpu");
    expect_null(ferry_device_find("cpu"), FERRY_ERR_NO_DEVICE, cause);
}

TEST(with_offload_disabled_the_host_still_works) {
    expect_child_passes(find_only_the_host, "OMP_TARGET_OFFLOAD=DISABLED", "FERRY_DEVICE");
}

CHILD_PROGRAM(refuse_the_default_device) {
    expect_null(ferry_device_find(NULL), FERRY_ERR_ARGUMENT, "FERRY_DEVICE", "abacus");
    expect_made(ferry_device_find("host"));
}

TEST(a_malformed_default_device_is_an_error) {
    expect_child_passes(refuse_the_default_device, HIDE_GPUS, "FERRY_DEVICE=abacus");
}

CHILD_PROGRAM(refuse_a_queue) {
    const char *variable = setting("EXPECTED");
    ferry_device *host = expect_made(ferry_device_find("host"));
    expect_null(ferry_queue_create(host, 0), FERRY_ERR_ARGUMENT, "ferry_queue_create", variable,
                setting(variable));
    expect_null(ferry_device_queue(host), FERRY_ERR_ARGUMENT, "ferry_device_queue", variable);
}

TEST(a_bad_value_is_reported_when_a_queue_is_made) {
    static const char *const settings[][2] = {
        {"FERRY_WAIT=doze", "EXPECTED=FERRY_WAIT"},
        {"FERRY_CPU_WARP_WIDTH=48", "EXPECTED=FERRY_CPU_WARP_WIDTH"},
        {"FERRY_CPU_STACK_BYTES=100", "EXPECTED=FERRY_CPU_STACK_BYTES"},
        {"FERRY_CPU_STACK_BYTES=65536x", "EXPECTED=FERRY_CPU_STACK_BYTES"},
        {"FERRY_CPU_ALGORITHMS=fast", "EXPECTED=FERRY_CPU_ALGORITHMS"}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        test_case("%s", settings[i][0]);
        expect_child_passes(refuse_a_queue, HIDE_GPUS, settings[i][0], settings[i][1]);
    }
}

CHILD_PROGRAM(report_the_warp_width) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    assert_int_equal(properties_of(device).warp_width, strtoul(setting("EXPECTED"), NULL, 10));
    expect_device_works(device);
}

TEST_ON(ON_CPU | ON_HOST, the_warp_width_of_a_cpu_is_32_unless_it_is_set) {
    expect_child_passes_on(device, report_the_warp_width, "FERRY_CPU_WARP_WIDTH", "EXPECTED=32");
    expect_child_passes_on(device, report_the_warp_width, "FERRY_CPU_WARP_WIDTH=64",
                           "FERRY_CPU_STACK_BYTES=65536", "EXPECTED=64");
}

CHILD_PROGRAM(run_a_kernel) {
    expect_device_works(ferry_device_find(NULL));
}

TEST_ON(ON_CPU, queues_work_under_openmps_own_settings) {
    static const char *const settings[] = {"OMP_NUM_THREADS=1", "OMP_NUM_THREADS=7",
                                           "OMP_TARGET_OFFLOAD=MANDATORY",
                                           "LIBOMP_USE_HIDDEN_HELPER_TASK=0"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        test_case("%s", settings[i]);
        expect_child_passes_on(device, run_a_kernel, settings[i]);
    }
}

/* Each host function's thread becomes one of OpenMP's, whose table has to grow. */
CHILD_PROGRAM(block_many_host_functions) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    size_t queues = 64 + 4 * properties_of(device).compute_units;
    for (size_t i = 0; i < queues; i++) {
        await_gate(close_gate(test_queue(device, 0)));
    }
    expect_device_works(device);
    open_all_gates();
    expect_ok(ferry_device_wait(device));
}

TEST_ON(ON_CPU | ON_HOST, many_threads_work_with_hidden_helpers_off) {
    expect_child_passes_on(device, block_many_host_functions, "LIBOMP_USE_HIDDEN_HELPER_TASK=0");
    expect_child_passes_on(device, block_many_host_functions, "LIBOMP_USE_HIDDEN_HELPER_TASK=Off");
}
