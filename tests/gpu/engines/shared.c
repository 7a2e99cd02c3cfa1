/* How much dynamic shared memory each engine gives. */
#include "gpu/support/gpu.h"
#include "gpu/support/variables.h"
#include "graphs/recording.h"

#include <cuda.h>

enum { GROUP = 256, OWN_BYTES = GROUP * sizeof(uint32_t) };

/* Each word passes from one item to another, through shared memory. */
static inline void reverse_words(ferry_item it, uint32_t *words, size_t count) {
    uint32_t *shared = ferry_dynamic_shared(it);
    for (size_t i = ferry_local_rank(it); i < count; i += GROUP) {
        shared[i] = words[i];
    }
    ferry_barrier(it);
    for (size_t i = ferry_local_rank(it); i < count; i += GROUP) {
        words[i] = shared[count - 1 - i];
    }
}
FERRY_GROUP_KERNEL(reverse_words, uint32_t *, size_t);

static inline void reverse_beside_own(ferry_item it, uint32_t *words, size_t count) {
    FERRY_SHARED uint32_t own[GROUP];
    own[ferry_local_rank(it)] = (uint32_t)count;
    ferry_barrier(it);
    reverse_words(it, words, own[GROUP - 1 - ferry_local_rank(it)]);
}
FERRY_GROUP_KERNEL(reverse_beside_own, uint32_t *, size_t);

static inline void reverse_with_variable(ferry_item it, uint32_t *words, size_t count) {
    reverse_words(it, words, count);
    if (ferry_local_rank(it) == 0) {
        external_digit++;
    }
}
FERRY_GROUP_KERNEL(reverse_with_variable, uint32_t *, size_t);

typedef ferry_status launcher(ferry_queue *, ferry_range, uint32_t *, size_t);

static size_t limit_of(ferry_engine engine) {
    int bytes = 0;
    assert_int_equal(
        DRIVER(cuDeviceGetAttribute)(&bytes,
                                     engine == FERRY_ENGINE_STREAM
                                         ? CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
                                         : CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK,
                                     0),
        CUDA_SUCCESS);
    return (size_t)bytes;
}

/* The kernel works with `bytes`, directly and in a graph, and is refused one more. */
static void check_limit(ferry_queue *queue, launcher *launch, size_t bytes) {
    size_t count = bytes / sizeof(uint32_t);
    const uint32_t *start = random_bytes(bytes);
    uint32_t *reversed = host_zeros(bytes);
    for (size_t i = 0; i < count; i++) {
        reversed[i] = start[count - 1 - i];
    }
    uint32_t *words = upload(queue, start, bytes);
    ferry_range range = ferry_range_groups(ferry_range_1d(1), ferry_range_1d(GROUP));
    range.shared_bytes = bytes;
    expect_ok(launch(queue, range, words, count));
    expect_contents(queue, words, reversed, bytes);

    expect_ok(ferry_graph_begin(queue));
    for (int i = 0; i < 3; i++) {
        expect_ok(launch(queue, range, words, count));
    }
    expect_ok(ferry_graph_replay(queue, end_graph(queue)));
    expect_contents(queue, words, start, bytes);

    range.shared_bytes++;
    expect_error(launch(queue, range, words, count), FERRY_ERR_LIMIT, "shared_bytes");
}

ENGINE_TEST(a_group_gets_all_that_its_engine_allows) {
    size_t limit = limit_of(ferry_queue_engine(queue));
    check_limit(queue, reverse_words_launch, limit);
    check_limit(queue, reverse_beside_own_launch, limit - OWN_BYTES);
    expect_no_fallback(queue);
}

STREAM_TEST(a_kernel_that_falls_back_has_the_limit_of_the_task_engine) {
    check_limit(queue, reverse_with_variable_launch, limit_of(FERRY_ENGINE_TASKS));
    assert_non_null(strstr(ferry_last_error(), "external_digit"));
}

GPU_TEST(the_property_is_the_limit_of_the_default_engine) {
    assert_int_equal(properties_of(device).max_shared_bytes, limit_of(ferry_queue_engine(queue)));
}
