/* A GPU's cache gives way to OpenMP's own allocations. */
#include "gpu/support/gpu.h"

#include <omp.h>
#include <sys/mman.h>

/* Caches a fifth of the free memory, and returns a size that does not fit beside that. */
static size_t fill_cache(ferry_device *device, ferry_queue *queue) {
    expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
    size_t available = properties_of(device).memory_free;
    expect_ok(ferry_free(queue, expect_made(ferry_alloc(queue, available / 5, 1))));
    expect_ok(ferry_queue_wait(queue));
    return available / 100 * 85;
}

GPU_TEST(the_cache_gives_way_to_omp_target_alloc) {
    int number = ferry_device_omp_number(device);
    omp_target_free(expect_made(omp_target_alloc(fill_cache(device, queue), number)), number);
}

GPU_TEST(the_cache_gives_way_to_map_clauses) {
    int number = ferry_device_omp_number(device);
    size_t reserved = properties_of(device).memory_total;
    char *host =
        mmap(NULL, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(host, MAP_FAILED);

    /* NOLINTBEGIN(clang-analyzer-deadcode.DeadStores): it does not read map clauses */
    size_t bytes = fill_cache(device, queue);
#pragma omp target data map(alloc : host[ : bytes]) device(number)
    assert_true(omp_target_is_present(host, number));

    bytes = fill_cache(device, queue);
#pragma omp target enter data map(alloc : host[ : bytes]) device(number) nowait
#pragma omp taskwait
    assert_true(omp_target_is_present(host, number));
#pragma omp target exit data map(delete : host[ : bytes]) device(number)

    bytes = fill_cache(device, queue);
#pragma omp target map(alloc : host[ : bytes]) device(number)
    (void)host;
    /* NOLINTEND(clang-analyzer-deadcode.DeadStores) */
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(ferry_device_pool(device), &figures));
    assert_int_equal(figures.cached_bytes, 0);
    assert_int_equal(munmap(host, reserved), 0);
}
