/* All that a test of NVIDIA GPUs needs. */
#ifndef TEST_GPU_SUPPORT_GPU_H
#define TEST_GPU_SUPPORT_GPU_H

#include "busy.h"
#include "driver.h"
#include "support/test.h"

#include <ferry/cuda.h>

#define GPU_TEST(name) TEST_ON(ON_GPU, name)

/* Runs on a GPU with a queue of the stream engine, whatever $FERRY_ENGINE says. */
#define STREAM_TEST(name)                                                                          \
    TEST_FUNCTION(name##_body);                                                                    \
    GPU_TEST(name) {                                                                               \
        name##_body(device, test_queue(device, FERRY_QUEUE_STREAM_ENGINE));                        \
    }                                                                                              \
    TEST_FUNCTION(name##_body)

/* Runs on a GPU, once with a queue of each engine. */
#define ENGINE_TEST(name)                                                                          \
    TEST_FUNCTION(name);                                                                           \
    STREAM_TEST(name##_on_a_stream) {                                                              \
        name(device, queue);                                                                       \
    }                                                                                              \
    GPU_TEST(name##_through_tasks) {                                                               \
        name(device, test_queue(device, FERRY_QUEUE_TASK_ENGINE));                                 \
    }                                                                                              \
    TEST_FUNCTION(name)

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

static inline uint32_t *pinned_zeros(ferry_queue *queue, size_t bytes) {
    return place(queue, MEMORY_PINNED, host_zeros(bytes), bytes);
}

/* The reason for the queue's fallback must hold each of the words. */
#define expect_fallback(queue, ...) expect_words(ferry_queue_fallback_reason(queue), __VA_ARGS__)

static inline void expect_no_fallback(const ferry_queue *queue) {
    const char *reason = ferry_queue_fallback_reason(queue);
    assert_string_equal(reason ? reason : "", "");
}

#endif
