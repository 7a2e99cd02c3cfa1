/* The stacks of items on a CPU, and what AddressSanitizer sees there. */
#include "command.h"
#include "shapes.h"

#include <signal.h>
#include <sys/wait.h>

/* More than the default stack, and less than that and its guard. No GPU runs it, and AMD's cannot
 * link it. */
enum { FRAME_WORDS = FERRY_DETAIL_ON_GPU ? 1 : 20000, ITEMS = 8 };

/* Every item's frame is live across the barrier, so stacks that overlapped would show. */
static inline void use_stack(ferry_item it, uint32_t *intact) {
    volatile uint64_t frame[FRAME_WORDS];
    for (size_t i = 0; i < FRAME_WORDS; i++) {
        frame[i] = i * ITEMS + ferry_global_id(it, 0);
    }
    ferry_barrier(it);
    uint32_t count = 0;
    for (size_t i = 0; i < FRAME_WORDS; i++) {
        count += frame[i] == i * ITEMS + ferry_global_id(it, 0);
    }
    ferry_atomic_add(intact, count);
}
FERRY_GROUP_KERNEL(use_stack, uint32_t *);

static void expect_frames_intact(void) {
    ferry_queue *queue = default_queue();
    uint32_t *intact = device_zeros(queue, sizeof *intact);
    expect_ok(use_stack_launch(queue, groups_of(ITEMS / 2, 2), intact));
    expect_elements(queue, intact, uint32_t, ITEMS *FRAME_WORDS);
    clean_up();
}

CHILD_PROGRAM(uses_large_frames) {
    expect_frames_intact();
}

CHILD_PROGRAM(changes_the_stack_size) {
    ferry_device *device = ferry_device_find(NULL);
    expect_ok(ferry_device_set_stack_bytes(device, 200001));
    expect_frames_intact();
    expect_ok(ferry_device_set_stack_bytes(device, 1 << 20));
    expect_frames_intact();
}

TEST_ON(ON_CPU | ON_HOST, the_user_sets_the_stack_size) {
    expect_child_passes_on(device, changes_the_stack_size, "FERRY_CPU_STACK_BYTES");
    expect_child_passes_on(device, uses_large_frames, "FERRY_CPU_STACK_BYTES=262144");
}

TEST_ON(ON_CPU | ON_HOST, an_overflow_hits_the_guard_and_not_another_stack) {
    outcome ended = run_wrapped(device, "env -u FERRY_CPU_STACK_BYTES", &uses_large_frames);
#if __has_feature(address_sanitizer)
    expect_printed(ended, "AddressSanitizer: stack-overflow");
#else
    assert_true(WIFSIGNALED(ended.status));
    assert_int_equal(WTERMSIG(ended.status), SIGSEGV);
#endif
}

#if __has_feature(address_sanitizer)
enum { IN_STATIC, IN_DYNAMIC, ON_STACK };

/* Out of line and unchecked by UBSan, so that the report can only be AddressSanitizer's. */
__attribute__((noinline, no_sanitize("undefined"))) static void store_at(volatile int *array,
                                                                         size_t index) {
    array[index] = 1;
}

/* The last item writes one element too far. */
static inline void overrun(ferry_item it, int where) {
    FERRY_SHARED int tile[ITEMS];
    int own[ITEMS];
    int *arrays[] = {(int *)tile, ferry_dynamic_shared(it), own};
    ferry_barrier(it);
    store_at(arrays[where], ferry_local_rank(it) + 1);
}
FERRY_GROUP_KERNEL(overrun, int);

static void run_overrun(int where) {
    ferry_range range = groups_of(ITEMS, 1);
    range.shared_bytes = ITEMS * sizeof(int);
    expect_ok(overrun_launch(default_queue(), range, where));
    expect_ok(ferry_queue_wait(default_queue()));
}

CHILD_PROGRAM(overruns_static_shared) {
    run_overrun(IN_STATIC);
}

CHILD_PROGRAM(overruns_dynamic_shared) {
    run_overrun(IN_DYNAMIC);
}

CHILD_PROGRAM(overruns_a_local) {
    run_overrun(ON_STACK);
}

TEST_ON(ON_HOST, address_sanitizer_catches_overruns_inside_a_kernel) {
    const child_program *programs[] = {&overruns_static_shared, &overruns_dynamic_shared,
                                       &overruns_a_local};
    const char *reports[] = {"global-buffer-overflow", "heap-buffer-overflow",
                             "stack-buffer-overflow"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        outcome ended = run_wrapped(device, "", programs[i]);
        expect_printed(ended, reports[i]);
        expect_printed(ended, " in overrun ");
    }
}
#endif
