/* The stream table. */
#include "backends/contract.h"
#include "core/fill.h"
#include "launch/geometry.h"
#include "launch/kernel.h"

enum { BYTES = 4096 };

static ferry_strided_copy flat(ferry_copy_side dst, ferry_copy_side src, size_t bytes) {
    return (ferry_strided_copy){dst, src, bytes, 1, 1};
}

static ferry_copy_side pinned_random(const ferry_device *device, size_t bytes) {
    ferry_copy_side side = side_on(device, bytes, true);
    memcpy(side.pointer, random_bytes(bytes), bytes);
    return side;
}

/* Each copy takes a word one place on, so the last has it only if all ran in order. There are more
 * than a stream holds at once. */
STREAM_CONTRACT(copies_run_in_order) {
    enum { STEPS = 2500, WORD = 8 };
    ferry_copy_side first = pinned_random(device, WORD);
    ferry_copy_side last = pinned_random(device, WORD);
    ferry_copy_side row = side_on(device, (size_t)(STEPS + 1) * WORD, false);
    copy_in_order(stream, flat(row, first, WORD));
    for (size_t step = 0; step < STEPS; step++) {
        copy_in_order(stream,
                      flat(moved_by(row, (step + 1) * WORD), moved_by(row, step * WORD), WORD));
    }
    copy_in_order(stream, flat(last, moved_by(row, (size_t)STEPS * WORD), WORD));
    assert_null(ferry_stream_wait(stream));
    assert_false(ferry_stream_is_busy(stream));
    assert_memory_equal(last.pointer, first.pointer, WORD);
    assert_int_equal(log->failures, 0);
}

STREAM_CONTRACT(a_copy_with_gaps_moves_only_its_runs) {
    enum { RUN = 24, ROWS = 30, PITCH = 100 };
    ferry_copy_side from = pinned_random(device, BYTES);
    ferry_copy_side back = pinned_random(device, BYTES);
    ferry_copy_side packed = side_on(device, BYTES, false);
    uint8_t *expected = memcpy(host_zeros(BYTES), back.pointer, BYTES);
    from.pitch = back.pitch = PITCH;
    packed.pitch = RUN;
    copy_in_order(stream, (ferry_strided_copy){packed, from, RUN, ROWS, 1});
    copy_in_order(stream, (ferry_strided_copy){back, packed, RUN, ROWS, 1});
    assert_null(ferry_stream_wait(stream));
    for (size_t row = 0; row < ROWS; row++) {
        memcpy(expected + (row * PITCH), moved_by(from, row * PITCH).pointer, RUN);
    }
    assert_memory_equal(back.pointer, expected, BYTES);
}

STREAM_CONTRACT(a_source_that_is_taken_may_change_at_once) {
    uint64_t value = 7;
    const ferry_strided_copy store =
        flat(side_on(device, sizeof value, false), pageable_side(&value), sizeof value);
    if (!stream->backend->accepts_copy(stream, &store)) {
        assert_ptr_not_equal(stream->backend, &ferry_openmp_streams);
        return;
    }
    stream->position++;
    assert_null(stream->backend->copy(stream, "a store", &store, true));
    value = 8;
    assert_null(ferry_stream_wait(stream));
    assert_true(ferry_copy_now(store.src, store.dst, sizeof value));
    assert_int_equal(value, 7);
}

STREAM_CONTRACT(an_event_passes_after_the_work_before_it) {
    ferry_copy_side from = pinned_random(device, BYTES);
    ferry_copy_side back = pinned_random(device, BYTES);
    ferry_copy_side own = side_on(device, BYTES, false);
    ferry_stream_event start;
    ferry_stream_event end;
    assert_null(ferry_record_event(stream, &start, false));
    copy_in_order(stream, flat(own, from, BYTES));
    copy_in_order(stream, flat(back, own, BYTES));
    assert_null(ferry_record_event(stream, &end, true));
    assert_null(ferry_wait_for_event(end));
    assert_memory_equal(back.pointer, from.pointer, BYTES);
    assert_false(ferry_event_is_pending(start) || ferry_event_is_pending(end));
    double seconds = -1;
    assert_null(stream->backend->time_between(&seconds, start, end));
    assert_true(seconds >= 0);
    ferry_release_event(&start);
    ferry_release_event(&end);
    assert_null(end.handle);
}

STREAM_CONTRACT(a_launch_comes_between_the_copies_around_it) {
    ferry_detail_kernel *kernel = ferry_pattern_kernel();
    const ferry_loaded_kernel *loaded = device->kind == FERRY_DEVICE_GPU
                                            ? &ferry_kernel_on("a fill", kernel, device)->loaded
                                            : NULL;
    assert_int_equal(stream->backend->accepts_launch(stream, loaded),
                     device->kind == FERRY_DEVICE_GPU);
    if (loaded == NULL) {
        return;
    }
    ferry_copy_side back = pinned_random(device, BYTES);
    ferry_copy_side own = side_on(device, BYTES, false);
    uint8_t *expected = memcpy(host_zeros(BYTES), back.pointer, BYTES);
    memset(expected, 0xFF, BYTES / 2);
    const ferry_pattern_job job = {
        (uintptr_t)own.pointer, (uintptr_t)own.pointer + (BYTES / 2), {UINT64_MAX, UINT64_MAX}};
    ferry_range range = ferry_range_1d(BYTES / 2 / sizeof job.value);
    range.offset[0] = job.begin / sizeof job.value;
    ferry_shape shape;
    ferry_geometry geometry;
    expect_ok(ferry_read_range(&shape, "a fill", device, &range, ferry_safe_group_size));
    assert_true(ferry_plan_pieces(&geometry, &shape, device, false));
    const ferry_detail_grid grid = ferry_first_piece(&geometry);

    copy_in_order(stream, flat(own, back, BYTES));
    stream->position++;
    assert_null(stream->backend->launch(stream, &(ferry_gpu_launch){.call = "a fill",
                                                                    .kernel = kernel,
                                                                    .loaded = loaded,
                                                                    .grid = &grid,
                                                                    .arguments = &job}));
    copy_in_order(stream, flat(back, own, BYTES));
    assert_null(ferry_stream_wait(stream));
    assert_memory_equal(back.pointer, expected, BYTES);
}

/* Copy i moves byte i. A stream that cannot skip must be able to set a stop flag instead. */
STREAM_CONTRACT(later_work_can_be_stopped) {
    enum { COPIES = 6 };
    static const uint8_t none[COPIES] = {0};
    static const uint8_t all[COPIES] = {1, 2, 3, 4, 5, 6};
    ferry_copy_side from = side_on(device, COPIES, true);
    ferry_copy_side own = side_on(device, COPIES, false);
    memcpy(from.pointer, all, COPIES);
    assert_true(device->backend->set(device, own.pointer, 0, COPIES));
    *log = (stream_log){.stop_at = 2, .stop_through = 4};
    for (size_t i = 0; i < COPIES; i++) {
        copy_in_order(stream, flat(moved_by(own, i), moved_by(from, i), 1));
    }
    const uint8_t *expected =
        stream->backend->copy != NULL ? (const uint8_t[]){1, 2, 0, 0, 5, 6} : all;
    if (!stream->backend->reports_failures) {
        assert_null(stream->backend->set(stream, own.pointer, 0, COPIES));
        expected = none;
    }
    assert_null(ferry_stream_wait(stream));
    assert_true(ferry_copy_now(from, own, COPIES));
    assert_memory_equal(from.pointer, expected, COPIES);
}

STREAM_CONTRACT(work_that_has_begun_is_not_stopped) {
    enum { PIECES = 3 };
    static const uint8_t given[PIECES + 1] = {1, 2, 3, 4};
    ferry_copy_side from = side_on(device, sizeof given, true);
    ferry_copy_side own = side_on(device, sizeof given, false);
    memcpy(from.pointer, given, sizeof given);
    assert_true(device->backend->set(device, own.pointer, 0, sizeof given));
    *log = (stream_log){.stop_at = 1, .stop_through = 2};
    for (size_t i = 0; i <= PIECES; i++) {
        stream->position = i / PIECES;
        copy_in_order(stream, flat(moved_by(own, i), moved_by(from, i), 1));
    }
    assert_null(ferry_stream_wait(stream));
    assert_true(ferry_copy_now(from, own, sizeof given));
    bool skips = stream->backend->copy != NULL && stream->backend->reports_failures;
    assert_memory_equal(from.pointer, ((const uint8_t[]){1, 2, 3, skips ? 0 : 4}), sizeof given);
}

STREAM_CONTRACT(graphs_and_waits_for_events_work_where_they_are_offered) {
    const ferry_stream_backend *streams = stream->backend;
    assert_int_equal(streams->begin_graph != NULL, streams->launch_graph != NULL);
    if (streams->begin_graph == NULL || streams->launch_graph == NULL ||
        streams->follow_event == NULL) {
        return;
    }
    ferry_copy_side from = pinned_random(device, BYTES);
    ferry_copy_side back = pinned_random(device, BYTES);
    ferry_copy_side own = side_on(device, BYTES, false);
    ferry_stream *recording = expect_made(streams->begin_graph(device));
    copy_in_order(recording, flat(own, from, BYTES));
    ferry_stream_graph *graph = expect_made(streams->end_graph(recording, true));
    assert_null(streams->launch_graph(stream, graph));
    streams->destroy_graph(device, graph);

    ferry_stream *other = open_stream(streams, device, log);
    ferry_stream_event uploaded;
    assert_null(ferry_record_event(stream, &uploaded, false));
    assert_null(streams->follow_event(other, uploaded));
    ferry_release_event(&uploaded);
    copy_in_order(other, flat(back, own, BYTES));
    assert_null(ferry_stream_wait(other));
    assert_memory_equal(back.pointer, from.pointer, BYTES);
}
