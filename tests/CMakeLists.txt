# support/runner.h says how to write a test, and Suites.cmake how files become CTest tests.
include(Suites.cmake)
add_subdirectory(support)

ferry_add_suite(runtime)
ferry_add_suite(memory)
ferry_add_suite(kernels)
ferry_add_suite(algorithms)
ferry_add_suite(graphs)
ferry_add_suite(process)
include(groups/Groups.cmake)

# The reference for exact sums. It is static, so the tests also run on a machine that lacks it.
find_library(FERRY_MPFR_ARCHIVE libmpfr.a)
find_library(FERRY_GMP_ARCHIVE libgmp.a)
if(NOT FERRY_MPFR_ARCHIVE OR NOT FERRY_GMP_ARCHIVE)
    message(FATAL_ERROR
        "The tests need MPFR. Install it (Debian: libmpfr-dev), or set FERRY_BUILD_TESTS=OFF.")
endif()
target_link_libraries(test-algorithms PRIVATE "${FERRY_MPFR_ARCHIVE}" "${FERRY_GMP_ARCHIVE}" m)

# Suites that run again under another environment.
ferry_repeat_suite(algorithms gpu_path FERRY_CPU_ALGORITHMS=gpu)
ferry_repeat_suite(algorithms gpu_path_64 FERRY_CPU_ALGORITHMS=gpu FERRY_CPU_WARP_WIDTH=64
                   FERRY_TEST_DEVICES=host)

add_subdirectory(toolchain)
if(FERRY_GPU_ARCH)
    add_subdirectory(gpu)
endif()
