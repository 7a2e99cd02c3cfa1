/* The limits that the OpenMP back end reads from a kernel's image, which needs no GPU. */
#include "backends/contract.h"
#include "launch/abi.h"
#include "launch/kernel.h"

enum { LIVE_VALUES = 48, SHARED_BYTES = 20000 };

static inline void light(ferry_item it, uint32_t *out) {
    FERRY_SHARED uint8_t bytes[SHARED_BYTES];
    bytes[*out] = 1;
    ferry_barrier(it);
    *out = bytes[ferry_local_rank(it)];
}
FERRY_GROUP_KERNEL(light, uint32_t *);

/* Its values take more than the 64 registers that a group of 1,024 leaves an item. */
static inline void heavy(ferry_item it, uint64_t *out, unsigned rounds) {
    uint64_t values[LIVE_VALUES];
#pragma unroll
    for (unsigned i = 0; i < LIVE_VALUES; i++) {
        values[i] = ferry_local_rank(it) + i;
    }
    for (unsigned round = 0; round < rounds; round++) {
#pragma unroll
        for (unsigned i = 0; i < LIVE_VALUES; i++) {
            values[i] = values[i] * values[(i + 1) % LIVE_VALUES] + 1;
        }
    }
    *out = values[0];
}
FERRY_GROUP_KERNEL(heavy, uint64_t *, unsigned);

static ferry_loaded_kernel read_limits(const ferry_detail_kernel *kernel) {
    const ferry_entry_point entry = ferry_find_entry_point(kernel);
    ferry_loaded_kernel loaded;
    assert_true(ferry_openmp_backend.load_kernel(&loaded, NULL, &entry));
    return loaded;
}

TEST(an_image_gives_the_limits_of_its_kernels) {
    ferry_loaded_kernel small = read_limits(ferry_detail_light_kernel());
    ferry_loaded_kernel large = read_limits(ferry_detail_heavy_kernel());
    if (!TEST_HAVE_GPU_CODE) {
        assert_non_null(small.obstacle);
        assert_int_equal(small.max_group_size, 0);
        return;
    }
    assert_int_equal(small.max_group_size, 1024);
    assert_int_equal(small.static_shared_bytes, SHARED_BYTES);
    assert_in_range(large.max_group_size, 256, 640);
    assert_int_equal(large.static_shared_bytes, 0);
}

TEST_ON(ON_GPU, the_devices_own_back_end_agrees_with_the_image) {
    ferry_detail_kernel *kernels[] = {ferry_detail_light_kernel(), ferry_detail_heavy_kernel()};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        const ferry_loaded_kernel *own = &ferry_kernel_on("a launch", kernels[i], device)->loaded;
        assert_int_equal(own->max_group_size, read_limits(kernels[i]).max_group_size);
        assert_int_equal(own->static_shared_bytes, read_limits(kernels[i]).static_shared_bytes);
    }
}
