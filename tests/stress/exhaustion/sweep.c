#include "sweep.h"

#include "resources.h"

static ferry_status make_queues_and_run(holdings *held, scenario *run) {
    for (size_t i = 0; i < COUNT_OF(held->queues); i++) {
        if (!held->queues[i]) {
            TRY_MAKING(held->queues[i], ferry_queue_create(held->device, 0));
        }
    }
    return run(held);
}

/* Work that was enqueued before a refusal may have met one of its own. */
static void settle(holdings *held) {
    if (held->is_recording) {
        ferry_graph_destroy(ferry_graph_end(held->queues[0]));
        held->is_recording = false;
    }
    for (size_t i = 0; i < COUNT_OF(held->queues) && held->queues[i]; i++) {
        (void)ferry_queue_wait(held->queues[i]);
    }
}

static void release_all_but_queues(holdings *held) {
    ferry_queue *queue = held->queues[0];
    ferry_graph_destroy(held->graph);
    ferry_event_destroy(held->event);
    for (size_t i = 0; i < COUNT_OF(held->arrays); i++) {
        expect_ok(ferry_free(queue, held->arrays[i]));
    }
    for (size_t i = 0; i < COUNT_OF(held->buffers); i++) {
        expect_ok(ferry_buffer_destroy(queue, held->buffers[i]));
    }
    if (held->pinned_by_hand) {
        expect_ok(ferry_unpin(queue, held->pinned_by_hand));
    }
    if (held->registered) {
        expect_ok(ferry_unregister(held->registered));
    }
    settle(held);
    *held = (holdings){.device = held->device, .queues = {queue, held->queues[1]}};
}

/* With empty caches, the next run has to ask for every block again. */
static void release(holdings *held) {
    release_all_but_queues(held);
    for (size_t i = 0; i < COUNT_OF(held->queues); i++) {
        expect_ok(ferry_queue_destroy(held->queues[i]));
    }
    expect_ok(ferry_check_leaks());
    expect_ok(ferry_pool_trim(ferry_device_pool(held->device), 0));
    expect_ok(ferry_pool_trim(ferry_pinned_pool(), 0));
}

typedef struct trial {
    ferry_device *device;
    scenario *run;
    bool for_good, runs_again;
    size_t errors;
} trial;

/* Returns whether the scenario got as far as the refusal. */
static bool try_refusing(trial *own, size_t granted) {
    holdings held = {.device = own->device};
    test_case("request %zu", granted);
    refuse_after(granted, own->for_good);
    ferry_status status = make_queues_and_run(&held, own->run);
    const char *refused = stop_refusing();
    test_case("request %zu, to %s%s", granted, refused ? refused : "nothing",
              own->for_good ? ", and those after it" : "");
    if (status != FERRY_OK) {
        bool by_driver = strstr(ferry_last_error(), "the driver of") ||
                         strstr(ferry_last_error(), "cannot be pinned");
        if (!refused || !(status == FERRY_ERR_NO_MEMORY || by_driver)) {
            expect_ok(status);
        }
        assert_int_equal(ferry_last_status(), status);
        assert_non_null(strstr(ferry_last_error(), ": "));
        own->errors++;
    }
    settle(&held);
    if (own->runs_again) {
        release_all_but_queues(&held);
        expect_ok(make_queues_and_run(&held, own->run));
    }
    release(&held);
    return refused != NULL;
}

/* A refusal at a kernel's first launch must not keep it off the stream ever after. */
static void expect_full_speed(const trial *own) {
    holdings held = {.device = own->device};
    expect_ok(make_queues_and_run(&held, own->run));
    const char *reason = ferry_queue_fallback_reason(held.queues[0]);
    release(&held);
    assert_string_equal(reason ? reason : "", "");
}

static void end_refusals(void *unused) {
    (void)unused;
    stop_refusing();
}

void sweep(ferry_device *device, scenario *run) {
    after_test(end_refusals, NULL);
    /* What is made once and kept is asked for only until it is granted, and later requests then
     * move up. So the first pass stops at each refusal, and makes it twice. */
    trial own = {.device = device, .run = run, .for_good = true};
    for (size_t turn = 0; try_refusing(&own, turn / 2); turn++) {
    }
    expect_full_speed(&own);
    own.runs_again = true;
    let_others_run();
    long at_rest = resources_held();
    for (int pass = 0; pass < 2; pass++) {
        own.for_good = pass == 1;
        own.errors = 0;
        for (size_t granted = 0; try_refusing(&own, granted); granted++) {
            assert_true(resources_fall_to(at_rest));
        }
        assert_true(own.errors > COUNT_OF(((holdings *)NULL)->queues));
    }
}
