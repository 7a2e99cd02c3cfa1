/* Memory that is still live, and what the checking mode prints. */
#include "planted.h"

static ferry_queue *default_queue(void) {
    return expect_made(ferry_device_queue(ferry_device_find(NULL)));
}

CHILD_PROGRAM(leaks_three) {
    static char own[64];
    ferry_queue *queue = default_queue();
    expect_ok(ferry_check_leaks());
    expect_ok(ferry_pointer_set_label(ferry_alloc(queue, 10, 4), "forgotten"));
    expect_ok(ferry_free(queue, ferry_alloc(queue, 1000, 4)));
    expect_made(ferry_alloc_pinned(queue, 8, 1));
    expect_ok(ferry_pin(own, sizeof own, 1));
}

DEVICE_TEST(live_allocations_are_listed_at_exit_only_in_the_checking_mode) {
    require_pinning();
    const char *printed = output_of_child(device, leaks_three, "FERRY_CHECK= 1 ");
    expect_words(printed, "FERRY_ERR_LEAK", "3 allocations", "112 bytes",
                 "oldest is the allocation \"forgotten\" of 40 bytes",
                 "at exit: the pinned allocation of 8 bytes", "at exit: the pinned array of 64");
    expect_child_passes_on(device, leaks_three, "FERRY_CHECK=0");
}

static void *kept;

static void free_kept(void) {
    expect_ok(ferry_free(default_queue(), kept));
}

CHILD_PROGRAM(frees_in_an_exit_handler) {
    (void)ferry_device_count();
    assert_int_equal(atexit(free_kept), 0);
    kept = expect_made(ferry_alloc(default_queue(), 10, 4));
}

DEVICE_TEST(an_exit_handler_may_still_free) {
    expect_child_passes_on(device, frees_in_an_exit_handler, "FERRY_CHECK=1");
}

CHILD_PROGRAM(asks_for_leaks) {
    ferry_queue *queue = default_queue();
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, 5, 1));
    expect_error(ferry_check_leaks(), FERRY_ERR_LEAK, "ferry_check_leaks", "buffer of 5 bytes");
    close_gate(queue);
    expect_ok(ferry_buffer_destroy(queue, buffer));
    expect_ok(ferry_check_leaks());
    open_all_gates();
}

DEVICE_TEST(a_program_can_ask_for_leaks_in_either_mode) {
    expect_child_passes_on(device, asks_for_leaks, "FERRY_CHECK=0");
    expect_words(output_of_child(device, asks_for_leaks, "FERRY_CHECK=1"),
                 "ferry: FERRY_ERR_LEAK: ferry_check_leaks");
}
