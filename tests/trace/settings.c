/* FERRY_SYNC, and bad values of the variables for debugging. */
#include "support/test.h"

static ferry_status count_slowly(void *counter) {
    sleep_milliseconds(5);
    return count_call(counter);
}

static ferry_status enqueue_another(void *queue) {
    static atomic_int calls;
    return ferry_enqueue(queue, count_call, &calls, 0);
}

static ferry_status refuse(void *unused) {
    (void)unused;
    return FERRY_ERR_LIMIT;
}

CHILD_PROGRAM(finishes_each_call) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    atomic_int calls = 0;
    expect_ok(ferry_enqueue(queue, count_slowly, &calls, 0));
    assert_int_equal(calls, 1);
    uint32_t *cells = memset(expect_made(ferry_alloc_pinned(queue, 1, sizeof *cells)), 0, 4);
    expect_ok(enqueue_step(queue, cells, 1, 7));
    assert_int_equal(*cells, 7);
    expect_error(ferry_enqueue(queue, refuse, NULL, 0), FERRY_ERR_LIMIT, "a host function");
    expect_ok(ferry_enqueue(queue, enqueue_another, queue, 0));
    expect_ok(ferry_free(queue, cells));
}

DEVICE_TEST(with_sync_each_call_waits_and_returns_its_own_failure) {
    expect_child_passes_on(device, finishes_each_call, "FERRY_SYNC=1");
}

CHILD_PROGRAM(has_no_queue) {
    expect_null(ferry_device_queue(ferry_device_find("host")), FERRY_ERR_ARGUMENT,
                getenv("EXPECTED_WORDS"));
}

TEST(a_bad_value_lists_the_good_ones) {
    static const char *const cases[][2] = {
        {"FERRY_CHECK=yes", "EXPECTED_WORDS=FERRY_CHECK is \"yes\"; set it to 0 or 1"},
        {"FERRY_SYNC=2", "EXPECTED_WORDS=FERRY_SYNC is \"2\"; set it to 0 or 1"},
        {"FERRY_TRACE=sumary", "EXPECTED_WORDS=ends in .json, summary or 0"},
        {"FERRY_TRACE=/dev/null/x.json", "EXPECTED_WORDS=cannot be written"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_child_passes(has_no_queue, HIDE_GPUS, cases[i][0], cases[i][1]);
    }
}
