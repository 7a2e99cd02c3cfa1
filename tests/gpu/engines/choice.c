/* Which engine a queue gets. */
#include "gpu/support/gpu.h"

static void expect_engines(ferry_device *gpu, ferry_engine by_default) {
    assert_int_equal(ferry_queue_engine(expect_made(ferry_device_queue(gpu))), by_default);
    assert_int_equal(ferry_queue_engine(test_queue(gpu, 0)), by_default);
    assert_int_equal(ferry_queue_engine(test_queue(gpu, FERRY_QUEUE_BLOCKING)), by_default);
    assert_int_equal(ferry_queue_engine(test_queue(gpu, FERRY_QUEUE_TASK_ENGINE)),
                     FERRY_ENGINE_TASKS);
    assert_int_equal(
        ferry_queue_engine(test_queue(gpu, FERRY_QUEUE_STREAM_ENGINE | FERRY_QUEUE_BLOCKING)),
        FERRY_ENGINE_STREAM);
    assert_int_equal(ferry_queue_engine(test_queue(ferry_device_find("host"), 0)),
                     FERRY_ENGINE_TASKS);
}

CHILD_PROGRAM(prefers_streams) {
    expect_engines(ferry_device_find(NULL), FERRY_ENGINE_STREAM);
}

CHILD_PROGRAM(prefers_tasks) {
    expect_engines(ferry_device_find(NULL), FERRY_ENGINE_TASKS);
}

GPU_TEST(a_flag_comes_before_the_environment_and_that_before_the_stream_engine) {
    expect_child_passes_on(device, prefers_streams, "FERRY_ENGINE");
    expect_child_passes_on(device, prefers_streams, "FERRY_ENGINE=stream");
    expect_child_passes_on(device, prefers_tasks, "FERRY_ENGINE=tasks");
}

CHILD_PROGRAM(refuses_the_setting) {
    expect_null(ferry_queue_create(ferry_device_find("host"), 0), FERRY_ERR_ARGUMENT,
                "FERRY_ENGINE", "turbo", "stream or tasks");
}

TEST(an_unknown_engine_in_the_environment_is_refused) {
    expect_child_passes(refuses_the_setting, "FERRY_ENGINE=turbo", HIDE_GPUS);
}

TEST(only_a_gpu_has_the_stream_engine) {
    const char *const names[] = {TEST_OTHER_DEVICE, "host"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ferry_device *other = expect_made(ferry_device_find(names[i]));
        expect_null(ferry_queue_create(other, FERRY_QUEUE_STREAM_ENGINE), FERRY_ERR_LIMIT,
                    "FERRY_QUEUE_STREAM_ENGINE", names[i]);
        assert_int_equal(ferry_queue_engine(test_queue(other, FERRY_QUEUE_TASK_ENGINE)),
                         FERRY_ENGINE_TASKS);
    }
}

GPU_TEST(engine_calls_refuse_or_accept_bad_arguments_as_stated) {
    expect_null(ferry_queue_create(device, FERRY_QUEUE_STREAM_ENGINE | FERRY_QUEUE_TASK_ENGINE),
                FERRY_ERR_ARGUMENT, "flags");
    assert_int_equal(ferry_queue_engine(NULL), FERRY_ENGINE_TASKS);
    assert_null(ferry_queue_fallback_reason(NULL));
}
