# The suites that need all the built-in algorithms, or that a build without them need not repeat.

ferry_add_suite(constructs)
ferry_add_suite(kernels)
ferry_add_suite(algorithms)
ferry_add_suite(process)
# It counts the CPU time of the GPU driver's threads too, so it has the GPU to itself.
set_tests_properties(process.idle PROPERTIES RUN_SERIAL ON)
include(groups/Groups.cmake)

set_property(SOURCE kernels/locals/escaping.c APPEND PROPERTY COMPILE_DEFINITIONS
             TEST_HAVE_NVPTX=$<BOOL:${FERRY_NVIDIA_ARCHS}>)

# MPFR is the reference for exact sums.
ferry_link_archives(test-algorithms libmpfr-dev mpfr gmp)

# Suites that run again under another environment.
ferry_repeat_suite(algorithms gpu_path FERRY_CPU_ALGORITHMS=gpu)
ferry_repeat_suite(algorithms gpu_path_64 FERRY_CPU_ALGORITHMS=gpu FERRY_CPU_WARP_WIDTH=64
                   FERRY_TEST_DEVICES=host)
foreach(suite IN ITEMS runtime constructs kernels groups algorithms graphs)
    ferry_repeat_suite_checked(${suite})
endforeach()
# That mode reuses no block, which is what the pool's tests look for.
ferry_repeat_suite_checked(memory pool)
if(FERRY_HAVE_CPU_DEVICES)
    ferry_register_topic(memory copies memory.copies.gpu_path)
    set_tests_properties(memory.copies.gpu_path PROPERTIES
        ENVIRONMENT "FERRY_CPU_ALGORITHMS=gpu;FERRY_TEST_DEVICES=cpu" LABELS gpu_path)
endif()

add_subdirectory(docs)
add_test(NAME tools.reports
         COMMAND ${python} -m unittest discover "${CMAKE_CURRENT_SOURCE_DIR}/tools")
set_tests_properties(tools.reports PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools")

add_test(NAME layers COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/layers/layers.py")
add_test(NAME layers.checks COMMAND ${python} -m unittest discover "${CMAKE_CURRENT_SOURCE_DIR}/layers")

add_subdirectory(toolchain)
if(NOT FERRY_SANITIZE) # whose runtime the loader lacks
    add_subdirectory(plugins)
endif()
if(FERRY_FORTRAN)
    add_subdirectory(fortran)
endif()
