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

# Suites that run again under another environment.
ferry_repeat_suite(algorithms gpu_path FERRY_CPU_ALGORITHMS=gpu)
ferry_repeat_suite(algorithms gpu_path_64 FERRY_CPU_ALGORITHMS=gpu FERRY_CPU_WARP_WIDTH=64
                   FERRY_TEST_DEVICES=host)

add_subdirectory(toolchain)
if(FERRY_GPU_ARCH)
    add_subdirectory(gpu)
endif()
