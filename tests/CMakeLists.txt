# support/runner.h says how to write a test, and Suites.cmake how files become CTest tests.
include(Suites.cmake)
add_subdirectory(support)

ferry_add_suite(runtime)
foreach(run IN ITEMS "is_skipped;77" "matches_nothing;1" "has_a_host;0")
    list(GET run 0 pattern)
    add_test(NAME runner.${pattern}
             COMMAND sh -c [["$0" runner "$1"; test $? = "$2"]] $<TARGET_FILE:test-runtime> ${run})
endforeach()
ferry_add_suite(memory)
ferry_add_suite(graphs)
ferry_add_suite(checking)
include(trace/Trace.cmake)
include(stress/Stress.cmake)
include(backends/Backends.cmake)
# Those suites need few of the library's kernels, and are all that the tsan preset runs.
if(NOT FERRY_HAVE_ALL_ALGORITHMS)
    return()
endif()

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

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
set(python "${Python3_EXECUTABLE}" -B) # leaves no cache in the source tree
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
if(FERRY_GPU_ARCH)
    add_subdirectory(gpu)
endif()
if(FERRY_HAVE_CUDA)
    ferry_translate(test-constructs)
    foreach(topic IN ITEMS default_queue tokens)
        ferry_register_topic(constructs ${topic} constructs.${topic}.simulated)
        ferry_use_simulator(constructs.${topic}.simulated test-constructs FERRY_REGIONS=stream)
    endforeach()
    add_subdirectory(regions)
endif()
if(TARGET ferry-mpi)
    add_subdirectory(mpi)
endif()
