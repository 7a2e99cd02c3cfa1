/* The limits that the OpenMP back end reads from a kernel's image, which needs no GPU. */
#include "backend/image.h"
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

static ferry_loaded_kernel read_limits(const ferry_detail_kernel *kernel, uint32_t architecture) {
    const ferry_device gpu = {.architecture = architecture};
    const ferry_entry_point entry = ferry_find_entry_point(kernel, &gpu);
    ferry_loaded_kernel loaded;
    assert_true(ferry_openmp_backend.load_kernel(&loaded, &gpu, &entry));
    return loaded;
}

TEST(each_image_gives_the_limits_of_its_kernels) {
    static const uint32_t built[] = {TEST_ARCHITECTURES 0};
    for (const uint32_t *each = built; *each != 0; each++) {
        ferry_loaded_kernel small = read_limits(ferry_detail_light_kernel(), *each);
        ferry_loaded_kernel large = read_limits(ferry_detail_heavy_kernel(), *each);
        assert_int_equal(small.max_group_size, 1024);
        assert_int_equal(small.static_shared_bytes, SHARED_BYTES);
        if (ferry_is_amd(*each)) {
            assert_int_equal(large.max_group_size, 1024);
        } else {
            assert_in_range(large.max_group_size, 256, 640);
        }
        assert_int_equal(large.static_shared_bytes, 0);
    }
}

TEST(an_architecture_that_was_not_built_has_no_limits) {
    ferry_loaded_kernel loaded = read_limits(ferry_detail_light_kernel(), 60);
    assert_non_null(loaded.obstacle);
    assert_int_equal(loaded.max_group_size, 0);
}

TEST_ON(ON_GPU, the_devices_own_back_end_agrees_with_the_image) {
    ferry_detail_kernel *kernels[] = {ferry_detail_light_kernel(), ferry_detail_heavy_kernel()};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        const ferry_loaded_kernel *own = &ferry_kernel_on("a launch", kernels[i], device)->loaded;
        assert_int_equal(own->max_group_size,
                         read_limits(kernels[i], device->architecture).max_group_size);
        assert_int_equal(own->static_shared_bytes,
                         read_limits(kernels[i], device->architecture).static_shared_bytes);
    }
}
