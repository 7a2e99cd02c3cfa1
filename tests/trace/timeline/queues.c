/* What FERRY_TRACE shows of queues. */
#include "reading.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CELLS = 1 << 18, BYTES = CELLS * sizeof(uint32_t), STEPS = 1500 };

static const char odd_label[] = "a\"b\\c\n\u00e9\xff";

static inline void add_one(ferry_item it, uint32_t *cells) {
    cells[ferry_global_id(it, 0)]++;
}
FERRY_KERNEL(add_one, uint32_t *);

CHILD_PROGRAM(works_on_two_queues) {
    ferry_device *device = expect_made(ferry_device_find(NULL));
    ferry_queue *first = expect_made(ferry_queue_create(device, 0));
    ferry_queue *second = expect_made(ferry_device_queue(device));
    expect_ok(ferry_queue_set_label(first, odd_label));
    uint32_t *pinned = memset(expect_made(ferry_alloc_pinned(first, BYTES, 1)), 0, BYTES);
    uint32_t *cells = expect_made(ferry_alloc(first, BYTES, 1));
    expect_ok(ferry_copy(first, cells, pinned, BYTES));
    for (int step = 0; step < STEPS; step++) {
        expect_ok(add_one_launch(first, ferry_range_1d(1), cells));
    }
    ferry_event *event = expect_made(ferry_event_record(first));
    expect_ok(ferry_queue_wait_event(second, event));
    ferry_event_destroy(event);
    expect_ok(ferry_copy(second, pinned, cells, BYTES));
    expect_ok(ferry_queue_wait(second));
    assert_int_equal(pinned[0], STEPS);
    expect_ok(ferry_free(second, cells));
    expect_ok(ferry_queue_destroy(first));
}

static void expect_inside(const json_t *arrow, const json_t *slice) {
    assert_true(number_of(arrow, "tid") == number_of(slice, "tid"));
    assert_true(number_of(arrow, "ts") >= number_of(slice, "ts"));
    assert_true(number_of(arrow, "ts") <= end_of(slice));
}

static void expect_arrow(const json_t *events) {
    const json_t *from = get(events, "s", "event", 0);
    const json_t *to = get(events, "f", "event", 0);
    assert_string_equal(text_of(from, "id"), text_of(to, "id"));
    expect_inside(from, get(events, "X", "ferry_event_record", 0));
    expect_inside(to, get(events, "X", "ferry_queue_wait_event", 0));
    assert_true(number_of(from, "tid") != number_of(to, "tid"));
    assert_true(number_of(from, "ts") <= number_of(to, "ts"));
}

static void expect_pool(const json_t *events, const ferry_device *device) {
    char name[64];
    (void)snprintf(name, sizeof name, "pool of %s", ferry_device_name(device));
    const json_t *taken = json_object_get(get(events, "C", name, 0), "args");
    const json_t *freed = json_object_get(get(events, "C", name, 1), "args");
    assert_true(number_of(taken, "live") == (double)BYTES && number_of(taken, "cached") == 0);
    assert_true(number_of(freed, "live") == 0 && number_of(freed, "cached") == (double)BYTES);
}

DEVICE_TEST(a_trace_has_tracks_kernels_bandwidth_arrows_and_the_pool) {
    const folder *own = new_folder();
    expect_child_passes_on(device, works_on_two_queues, own->setting);
    const json_t *events = read_traces(own, 1);

    const json_t *track = get(events, "M", "thread_name", 2);
    expect_words(text_of(json_object_get(track, "args"), "name"), "\"a\"b\\c\n\u00e9?\"",
                 ferry_device_name(device));
    const json_t *upload = get(events, "X", "ferry_copy", 0);
    const json_t *figures = json_object_get(upload, "args");
    assert_true(number_of(upload, "tid") == number_of(track, "tid"));
    assert_true(number_of(figures, "bytes") == (double)BYTES);
    assert_float_equal(number_of(figures, "GB/s"), (double)BYTES / number_of(upload, "dur") / 1000,
                       0.01);

    const json_t *last = get(events, "X", "add_one", STEPS - 1);
    assert_null(find(events, "X", "add_one", STEPS));
    assert_true(end_of(upload) <= number_of(get(events, "X", "add_one", 0), "ts") + 0.001);
    assert_true(end_of(last) <= number_of(get(events, "X", "ferry_copy", 1), "ts"));
    expect_arrow(events);
    expect_pool(events, device);
}

CHILD_PROGRAM(forks_and_works) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    expect_ok(ferry_free(queue, ferry_alloc(queue, 1, 1)));
    pid_t child = fork();
    if (child == 0) {
        exit(EXIT_SUCCESS);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
}

TEST(no_process_overwrites_another_ones_trace) {
    const folder *own = new_folder();
    const char *quiet = "ASAN_OPTIONS=detect_leaks=0"; /* of the threads that a fork leaves out */
    expect_child_passes(forks_and_works, HIDE_GPUS, own->setting, quiet);
    expect_words(output_of_child(NULL, forks_and_works, HIDE_GPUS, own->setting, quiet),
                 "Run.JSON is taken", "/Run.");
    const json_t *events = read_traces(own, 2);
    assert_null(find(events, "C", "pool of host", 2));
}

CHILD_PROGRAM(works_and_never_exits_properly) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find("host")));
    for (int step = 0; step < STEPS; step++) {
        expect_ok(ferry_free(queue, ferry_alloc(queue, 1, 1)));
    }
    _exit(EXIT_SUCCESS);
}

TEST(a_trace_is_written_as_it_goes_and_in_whole_events) {
    const folder *own = new_folder();
    expect_child_passes(works_and_never_exits_properly, HIDE_GPUS, own->setting);
    char path[2 * PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/Run.JSON", own->path);
    FILE *file = expect_made(fopen(path, "a"));
    assert_int_equal(fputc(']', file), ']'); /* which the format lets a trace lack */
    assert_int_equal(fclose(file), 0);
    get(read_traces(own, 1), "C", "pool of host", STEPS / 2);
}

DEVICE_TEST(a_summary_gives_the_time_of_each_operation) {
    const char *printed = output_of_child(device, works_on_two_queues, "FERRY_TRACE=Summary");
    expect_words(printed, "time by operation", "total ms", "\nadd_one ", "\nferry_copy ");
    assert_int_equal(strtol(strstr(printed, "\nadd_one") + strlen("\nadd_one"), NULL, 10), STEPS);
}
