#include "backends/contract.h"

#include <omp.h>

static uint64_t after_operation(void *context, uint64_t position, const ferry_failure *failure) {
    stream_log *log = context;
    log->operations++;
    log->failures += failure != NULL;
    log->in_tasks += omp_in_explicit_task() != 0;
    log->last_position = position;
    return position >= log->stop_at ? log->stop_through : 0;
}

static void close_stream(void *stream) {
    (void)ferry_stream_wait(stream);
    ((ferry_stream *)stream)->backend->destroy(stream);
}

ferry_stream *open_stream(const ferry_stream_backend *streams, const ferry_device *device,
                          stream_log *log) {
    ferry_stream *stream = NULL;
    assert_null(streams->create(&stream, device, (ferry_stream_owner){after_operation, log}));
    assert_ptr_equal(stream->backend, streams);
    assert_ptr_equal(stream->device, device);
    after_test(close_stream, stream);
    return stream;
}

static void free_side(void *argument) {
    const ferry_copy_side *side = argument;
    side->device->backend->free(side->device, side->pointer, side->pinned);
}

ferry_copy_side side_on(const ferry_device *device, size_t bytes, bool pinned) {
    ferry_copy_side *side = host_zeros(sizeof *side);
    *side = (ferry_copy_side){.device = device, .pinned = pinned};
    assert_null(device->backend->allocate(&side->pointer, device, bytes, pinned));
    after_test(free_side, side);
    return (ferry_copy_side){.device = pinned ? ferry_host_device() : device,
                             .pointer = side->pointer,
                             .pinned = pinned};
}

void copy_in_order(ferry_stream *stream, ferry_strided_copy copy) {
    stream->position++;
    if (stream->backend->accepts_copy(stream, &copy)) {
        assert_null(stream->backend->copy(stream, "a copy", &copy, false));
    } else {
        assert_null(ferry_stream_wait(stream));
        expect_ok(ferry_run_copy("a copy", &copy));
    }
}
