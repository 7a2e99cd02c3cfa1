/* What FERRY_TRACE shows of the program's own constructs, and of its named ranges. */
#include "reading.h"

#include <stdio.h>

enum { CELLS = 1000, LOOPS = 3 };

static int cells[CELLS];

static const int loop_line = __LINE__ + 3;
static void plain_loops(void) {
    for (int loop = 0; loop < LOOPS; loop++) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < CELLS; i++) {
            cells[i]++;
        }
    }
}

/* It makes no call of Ferry's. */
CHILD_PROGRAM(runs_plain_loops) {
#pragma omp target data map(to : cells)
    {
        plain_loops();
#pragma omp target update from(cells)
    }
    assert_int_equal(cells[0], LOOPS);
}

static const char *only_on(const ferry_device *device) {
    static char setting[32];
    (void)snprintf(setting, sizeof setting, "OMP_DEFAULT_DEVICE=%d",
                   ferry_device_omp_number(device));
    return setting;
}

/* This file is compiled with line tables. */
static const char *name_of(const char *function, int line) {
    static char name[128];
    (void)snprintf(name, sizeof name, "target in %s (regions.c:%d)", function, line);
    return name;
}

OFFLOAD_TEST(an_unchanged_program_gets_a_summary) {
    const char *printed =
        output_of_child(NULL, runs_plain_loops, only_on(device), "FERRY_TRACE=summary");
    const char *name = name_of("plain_loops", loop_line);
    expect_words(printed, name, "\ntarget enter data in ", "\ntarget update in ",
                 "\ntarget exit data in ");
    assert_int_equal(strtol(strstr(printed, name) + strlen(name), NULL, 10), LOOPS);
}

OFFLOAD_TEST(and_a_timeline) {
    const folder *own = new_folder();
    expect_child_passes(runs_plain_loops, only_on(device), own->setting);
    const json_t *events = read_traces(own, 1);
    const json_t *track = get(events, "M", "thread_name", 0);
    const json_t *last = get(events, "X", name_of("plain_loops", loop_line), LOOPS - 1);
    assert_true(number_of(last, "tid") == number_of(track, "tid"));
    expect_words(text_of(json_object_get(track, "args"), "name"), "thread ");
}

OFFLOAD_TEST(or_is_told_why_not) {
    expect_words(
        output_of_child(NULL, runs_plain_loops, only_on(device), "FERRY_TRACE=/no/such/run.json"),
        "no trace", "/no/such/run.json");
    expect_words(output_of_child(NULL, runs_plain_loops, only_on(device), "FERRY_TRACE=yes"),
                 "no trace", "FERRY_TRACE", "summary");
}

static const int token_line = __LINE__ + 3;
static void loop_in_order(ferry_queue *queue) {
    __attribute__((unused)) char *order = ferry_queue_token(queue);
#pragma omp target map(tofrom : cells) nowait depend(inout : *order)
    cells[0]++;
}

static const char odd_name[] = "a\"b\\c\n\u00e9\xff_launch";

CHILD_PROGRAM(works_in_ranges) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    ferry_queue *queue = expect_made(ferry_device_queue(device));
    expect_ok(ferry_device_make_default(device));
    expect_ok(ferry_trace_push("outer"));
    expect_ok(ferry_trace_push(odd_name));
    loop_in_order(queue);
    expect_ok(ferry_fill(queue, cells, &(int){1}, CELLS, sizeof *cells));
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_trace_pop());
    expect_ok(ferry_trace_pop());
}

OFFLOAD_TEST(a_loop_with_a_token_is_on_its_queues_track_once) {
    const folder *own = new_folder();
    expect_child_passes_on(device, works_in_ranges, own->setting);
    const json_t *events = read_traces(own, 1);
    const char *name = name_of("loop_in_order", token_line);
    assert_true(number_of(get(events, "X", name, 0), "tid") ==
                number_of(get(events, "X", "ferry_fill", 0), "tid"));
    assert_null(find(events, "X", name, 1));
}

DEVICE_TEST(ranges_nest_and_keep_their_names) {
    const folder *own = new_folder();
    expect_child_passes_on(device, works_in_ranges, own->setting);
    const json_t *events = read_traces(own, 1);
    const json_t *outer = get(events, "X", "outer", 0);
    const json_t *inner = get(events, "X", "a\"b\\c\n\u00e9?_launch", 0);
    assert_true(number_of(outer, "tid") == number_of(inner, "tid"));
    assert_true(number_of(outer, "ts") <= number_of(inner, "ts"));
    assert_true(end_of(inner) <= end_of(outer));
    expect_words(output_of_child(device, works_in_ranges, "FERRY_TRACE=summary"), "time by range",
                 "\nouter ", "\na\"b\\c?\u00e9?_launch ");
}

TEST(a_range_needs_a_name_and_must_be_open_to_be_closed) {
    expect_error(ferry_trace_push(NULL), FERRY_ERR_ARGUMENT, "ferry_trace_push", "name");
    expect_ok(ferry_trace_push(""));
    expect_ok(ferry_trace_pop());
    expect_error(ferry_trace_pop(), FERRY_ERR_ARGUMENT, "ferry_trace_pop", "no open range");
}

#ifdef TEST_PROFILER
DEVICE_TEST(a_profiler_sees_ranges_and_operations) {
    const char *printed =
        output_of_child(device, works_in_ranges, "NVTX_INJECTION64_PATH=" TEST_PROFILER);
    expect_words(printed, "push outer\n", "push ferry_fill\n", "pop\npop\n");
    if (properties_of(device).kind != FERRY_DEVICE_HOST) {
        expect_words(printed, name_of("loop_in_order", token_line));
    }
}
#endif
