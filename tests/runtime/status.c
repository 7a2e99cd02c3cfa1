/* Status names, and the last error of each thread. */
#include "support/test.h"

typedef struct last_failure {
    ferry_status before, after;
    bool had_message;
} last_failure;

TEST(statuses_have_their_own_names) {
    assert_string_equal(ferry_status_name(FERRY_OK), "FERRY_OK");
    assert_string_equal(ferry_status_name(FERRY_ERR_ARGUMENT), "FERRY_ERR_ARGUMENT");
    assert_string_equal(ferry_status_name(FERRY_ERR_BOUNDS), "FERRY_ERR_BOUNDS");
    assert_string_equal(ferry_status_name(FERRY_ERR_OVERLAP), "FERRY_ERR_OVERLAP");
    assert_string_equal(ferry_status_name(FERRY_ERR_LIMIT), "FERRY_ERR_LIMIT");
    assert_string_equal(ferry_status_name(FERRY_ERR_NO_DEVICE), "FERRY_ERR_NO_DEVICE");
    assert_string_equal(ferry_status_name(FERRY_ERR_NO_MEMORY), "FERRY_ERR_NO_MEMORY");
    assert_string_equal(ferry_status_name(FERRY_ERR_DEVICE), "FERRY_ERR_DEVICE");
    assert_string_equal(ferry_status_name(FERRY_ERR_MPI), "FERRY_ERR_MPI");
}

TEST(an_unknown_status_has_a_name_too) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    assert_non_null(ferry_status_name((ferry_status)1000));
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    assert_non_null(ferry_status_name((ferry_status)-1));
}

TEST(only_the_next_failure_replaces_the_last_error) {
    assert_null(ferry_device_get(99));
    expect_made(ferry_device_find("host"));
    expect_error(ferry_last_status(), FERRY_ERR_NO_DEVICE, "ferry_device_get", "99");

    expect_null(ferry_device_find("abacus"), FERRY_ERR_ARGUMENT, "ferry_device_find");
    assert_null(strstr(ferry_last_error(), "ferry_device_get"));
}

static void *fail_on_a_new_thread(void *argument) {
    last_failure *seen = argument;
    seen->before = ferry_last_status();
    seen->had_message = ferry_last_error()[0] != '\0';
    (void)ferry_queue_wait(NULL);
    seen->after = ferry_last_status();
    return NULL;
}

TEST(each_thread_has_its_own_last_error) {
    assert_null(ferry_device_get(99));
    last_failure seen;
    join_thread(start_thread(fail_on_a_new_thread, &seen));
    assert_int_equal(seen.before, FERRY_OK);
    assert_false(seen.had_message);
    assert_int_equal(seen.after, FERRY_ERR_ARGUMENT);
    expect_error(ferry_last_status(), FERRY_ERR_NO_DEVICE, "ferry_device_get", "99");
}

TEST(a_null_from_a_failed_call_keeps_the_cause_in_the_message) {
    ferry_queue *none = ferry_device_queue(ferry_device_find("gpu:99"));
    expect_null(ferry_alloc(none, 1, 1), FERRY_ERR_ARGUMENT, "ferry_alloc: queue is NULL",
                "ferry_device_find", "gpu:99");
}
