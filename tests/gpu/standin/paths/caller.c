/* Ferry leaves the caller's context and captures alone, and passes on what the driver says. */
#include "watch.h"

#include <cuda.h>

static CUcontext current_context(void) {
    CUcontext context = NULL;
    assert_int_equal(DRIVER(cuCtxGetCurrent)(&context), CUDA_SUCCESS);
    return context;
}

#define expect_context_kept(call)                                                                  \
    do {                                                                                           \
        CUcontext before = current_context();                                                      \
        call;                                                                                      \
        assert_ptr_equal(current_context(), before);                                               \
    } while (0)

static void use_gpu(const char *name) {
    static uint32_t host[CELLS];
    ferry_queue *queue = NULL;
    ferry_buffer *buffer = NULL;
    expect_context_kept(queue = expect_made(ferry_device_queue(ferry_device_find(name))));
    expect_context_kept(buffer = expect_made(ferry_buffer_create(queue, host, CELLS, 4)));
    uint32_t *cells = ferry_buffer_device(buffer);
    expect_context_kept(expect_ok(ferry_reduce(queue, host, cells, CELLS, FERRY_SUM)));
    expect_context_kept(expect_ok(enqueue_step(queue, cells, CELLS, 1)));
    expect_context_kept(expect_ok(ferry_buffer_destroy(queue, buffer)));
    expect_context_kept(expect_ok(ferry_queue_wait(queue)));
}

CHILD_PROGRAM(use_both_gpus) {
    CUcontext first = NULL;
    assert_int_equal(DRIVER(cuDevicePrimaryCtxRetain)(&first, 0), CUDA_SUCCESS);
    assert_int_equal(DRIVER(cuCtxSetCurrent)(getenv("NONE") ? NULL : first), CUDA_SUCCESS);
    use_gpu("gpu:1");
    use_gpu("gpu:0");
}

TEST(no_call_changes_the_context) {
    expect_child_passes(use_both_gpus, "NONE");
    expect_child_passes(use_both_gpus, "NONE=1");
}

static ferry_status note_context(void *context) {
    return DRIVER(cuCtxGetCurrent)(context) == CUDA_SUCCESS ? FERRY_OK : FERRY_ERR_DEVICE;
}

TEST(a_host_function_has_the_context_of_its_queue) {
    CUcontext second = NULL;
    CUcontext seen = NULL;
    assert_int_equal(DRIVER(cuDevicePrimaryCtxRetain)(&second, 1), CUDA_SUCCESS);
    ferry_queue *own = test_queue(expect_made(ferry_device_find("gpu:1")), 0);
    expect_ok(status_in_host_function(own, note_context, (void *)&seen));
    assert_ptr_equal(seen, second);
}

STREAM_TEST(a_capture_of_the_programs_survives) {
    (void)DRIVER(standin_capture)(true);
    uint32_t *cells = ferry_alloc(queue, 3 << 20, 1);
    uint32_t *pinned = ferry_alloc_pinned(queue, 3 << 20, 1);
    bool works = cells && pinned && !ferry_reduce(queue, pinned, cells, 1, FERRY_SUM) &&
                 !ferry_free(queue, cells) && !ferry_free(queue, pinned) &&
                 !ferry_queue_wait(queue);
    assert_false(DRIVER(standin_capture)(false));
    assert_true(works);
}

GPU_TEST(a_refusal_is_not_taken_for_a_shortage_nor_the_reverse) {
    refuse_calls("cuMemAlloc");
    expect_null(ferry_alloc(queue, 5 << 20, 1), FERRY_ERR_DEVICE, "the stand-in declines");
    refuse_calls("cuMemHostRegister");
    DRIVER(standin_refuse_with)(CUDA_ERROR_OUT_OF_MEMORY);
    expect_error(ferry_pin(host_zeros(BYTES), BYTES, 1), FERRY_ERR_NO_MEMORY, "out of memory");
}

CHILD_PROGRAM(meet_an_error) {
    ferry_queue *queue =
        test_queue(expect_made(ferry_device_find("gpu")), FERRY_QUEUE_STREAM_ENGINE);
    refuse_calls("cuStreamSynchronize");
    DRIVER(standin_refuse_with)((int)strtol(expect_made(getenv("RESULT")), NULL, 10));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "cannot be used again");
}

TEST(each_error_that_ruins_a_context_is_a_fault) {
    static const char *const results[] = {"RESULT=226", "RESULT=721", "RESULT=810", "RESULT=911"};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        expect_child_passes(meet_an_error, results[i]);
    }
}
