/* Tests of what src/backend/device.h and stream.h promise, on every back end. */
#ifndef TEST_BACKENDS_CONTRACT_H
#define TEST_BACKENDS_CONTRACT_H

#include "backend/openmp/backend.h"
#include "backend/run.h"
#include "device/device.h"
#include "support/test.h"

/* What a stream has told its owner, and what the owner answers. */
typedef struct stream_log {
    size_t operations, failures, in_tasks;
    uint64_t last_position;
    uint64_t stop_at, stop_through; /* after the first, it is to skip up to the second */
} stream_log;

/* Both last until the end of the test. */
ferry_stream *open_stream(const ferry_stream_backend *streams, const ferry_device *device,
                          stream_log *log);
ferry_copy_side side_on(const ferry_device *device, size_t bytes, bool pinned);

static inline ferry_copy_side pageable_side(void *pointer) {
    return (ferry_copy_side){.device = ferry_host_device(), .pointer = pointer};
}

static inline ferry_copy_side moved_by(ferry_copy_side side, size_t bytes) {
    side.pointer = (char *)side.pointer + bytes;
    return side;
}

/* Issues it if the stream accepts it, and else does as a queue would. */
void copy_in_order(ferry_stream *stream, ferry_strided_copy copy);

/* Runs on each device with a stream of its own back end, and with one of OpenMP's. */
#define STREAM_CONTRACT(name)                                                                      \
    static void name(const ferry_device *device, ferry_stream *stream, stream_log *log);           \
    DEVICE_TEST(name##_on_its_own_stream) {                                                        \
        stream_log *log = host_zeros(sizeof *log);                                                 \
        name(device, open_stream(device->backend->streams, device, log), log);                     \
    }                                                                                              \
    DEVICE_TEST(name##_on_an_openmp_stream) {                                                      \
        stream_log *log = host_zeros(sizeof *log);                                                 \
        name(device, open_stream(&ferry_openmp_streams, device, log), log);                        \
    }                                                                                              \
    static void name(const ferry_device *device, ferry_stream *stream,                             \
                     __attribute__((unused)) stream_log *log)

#endif
