/* Which strided copies reach omp_target_memcpy_rect(). */
#include "support/test.h"

#include <dlfcn.h>
#include <omp.h>

static atomic_size_t rect_calls;

#if TEST_HAVE_OFFLOAD
/* The runtime's calls bind to this. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int omp_target_memcpy_rect(void *dst, const void *src, size_t size, int dims, const size_t *volume,
                           const size_t *dst_origin, const size_t *src_origin,
                           const size_t *dst_shape, const size_t *src_shape, int to, int from) {
    __typeof__(omp_target_memcpy_rect) *real = NULL;
    void *symbol = dlsym(RTLD_NEXT, __func__);
    memcpy((void *)&real, (void *)&symbol, sizeof symbol);
    rect_calls++;
    return real(dst, src, size, dims, volume, dst_origin, src_origin, dst_shape, src_shape, to,
                from);
}
#endif

/* Copies two columns of bytes with a gap between them. */
static bool goes_through_rect(ferry_queue *queue, memory_kind to, size_t rows) {
    size_t bytes = (2 * rows) + 1;
    const char *data = random_bytes(bytes);
    char *expected = memcpy(host_zeros(bytes), data, bytes);
    expected[rows] = 0;
    const char *src = upload(queue, data, bytes);
    char *dst = place(queue, to, host_zeros(bytes), bytes);
    size_t before = rect_calls;
    expect_ok(ferry_copy_matrix(queue, dst, rows + 1, src, rows + 1, rows, 2, 1, 0));
    expect_contents(queue, dst, expected, bytes);
    return rect_calls > before;
}

OFFLOAD_TEST(only_long_runs_go_through_it_by_default) {
    ferry_queue *tasks = test_queue(device, FERRY_QUEUE_TASK_ENGINE);
    size_t long_run = properties_of(device).kind == FERRY_DEVICE_GPU ? 16 << 20 : 64 << 10;
    assert_true(goes_through_rect(tasks, MEMORY_PINNED, long_run));
    assert_false(goes_through_rect(tasks, MEMORY_PINNED, 64));
}

CHILD_PROGRAM(copy_short_runs) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
        assert_int_equal(goes_through_rect(queue, to, 64), TEST_HAVE_OFFLOAD);
    }
    clean_up();
}

DEVICE_TEST(ferry_copy_sends_every_one_through_it) {
    expect_child_passes_on(device, copy_short_runs, "FERRY_COPY= OpenMP");
}
