# support/runner.h says how to write a test, and Suites.cmake how files become CTest tests.
include(Suites.cmake)
add_subdirectory(support)

ferry_add_suite(runtime)
ferry_add_suite(memory)
ferry_add_suite(kernels)
ferry_add_suite(algorithms)
ferry_add_suite(process)

# Suites that run again under another environment.
ferry_repeat_suite(algorithms gpu_path FERRY_CPU_ALGORITHMS=gpu)

add_subdirectory(toolchain)
