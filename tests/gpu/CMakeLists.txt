# Tests for a build with NVIDIA code. Those that need a real GPU are skipped where there is none.

function(ferry_require_gpu test)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT FERRY_TEST_DEVICES=gpu)
    set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION "No gpu to test")
endfunction()

function(ferry_require_gpu_for_suite suite suffix)
    get_target_property(topics test-${suite} FERRY_REPEATED_TOPICS)
    foreach(topic IN LISTS topics)
        ferry_require_gpu(${suite}.${topic}${suffix})
    endforeach()
endfunction()

if(FERRY_PLUGIN_COMPILE_OPTIONS)
    list(GET FERRY_NVIDIA_ARCHS 0 arch)
    add_test(NAME toolchain.struct_by_value
             COMMAND "${CMAKE_C_COMPILER}" ${FERRY_TARGET_FLAGS} -O2 -fopenmp --offload-arch=${arch}
                     -nogpulib -foffload-lto ${FERRY_PLUGIN_COMPILE_OPTIONS}${FERRY_PLUGIN}
                     --offload-device-only -S -emit-llvm -o - "${CMAKE_CURRENT_SOURCE_DIR}/by_value.c")
    set_tests_properties(toolchain.struct_by_value PROPERTIES LABELS toolchain
        PASS_REGULAR_EXPRESSION "@total_of_kept" FAIL_REGULAR_EXPRESSION [[addrspace\(5\)]])
endif()

# Without the CUDA back end, the other suites are the tests of a GPU.
if(NOT FERRY_HAVE_CUDA)
    if(FERRY_NVIDIA_ARCHS)
        add_subdirectory(standin)
    endif()
    return()
endif()

add_library(test-gpu-support OBJECT
    support/busy.c support/driver.c support/remote.c support/stateless.c support/variables.c)
target_include_directories(test-gpu-support SYSTEM PUBLIC "${FERRY_CUDA_ROOT}/include")
target_link_libraries(test-gpu-support PUBLIC test-support)
ferry_enable_warnings(test-gpu-support)

ferry_add_suite(engines)
target_link_libraries(test-engines PRIVATE test-gpu-support)
ferry_require_gpu_for_suite(engines "")
# Kernels that use variables fall back only with this setting.
set_property(TEST engines.fallback engines.shared APPEND PROPERTY ENVIRONMENT FERRY_REGIONS=openmp)
ferry_register_topic(engines results engines.results.llvm)
set_property(TEST engines.results.llvm PROPERTY ENVIRONMENT FERRY_REGIONS=openmp)
ferry_require_gpu(engines.results.llvm)
set_tests_properties(engines.room PROPERTIES RUN_SERIAL ON) # it takes most of the GPU

foreach(suite IN ITEMS runtime memory constructs kernels groups algorithms graphs checking trace stress)
    if(TARGET test-${suite})
        ferry_repeat_suite(${suite} tasks FERRY_ENGINE=tasks)
        ferry_require_gpu_for_suite(${suite} .tasks)
    endif()
endforeach()

add_subdirectory(standin)
if(NOT FERRY_HAVE_ALL_ALGORITHMS)
    return()
endif()
add_subdirectory(simulator)
add_subdirectory(linking)

# With Ferry's launches of the program's own regions.
ferry_add_suite(streamed)
target_sources(test-streamed PRIVATE support/driver.c support/remote.c support/variables.c)
target_include_directories(test-streamed SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
add_library(test-unwrapped MODULE support/unwrapped.c)
target_link_libraries(test-unwrapped PRIVATE ferry-kernel-flags ${FERRY_LINK_LIBRARIES})
# Clang adds -lomp and its device runtime, which a cross build has only beside the libraries.
list(GET FERRY_LINK_LIBRARIES 0 libomp)
cmake_path(GET libomp PARENT_PATH folder)
target_link_directories(test-unwrapped PRIVATE "${folder}")
target_compile_definitions(test-streamed PRIVATE
    TEST_UNWRAPPED_LIBRARY="$<TARGET_FILE:test-unwrapped>")
add_dependencies(test-streamed test-unwrapped)
ferry_require_gpu_for_suite(streamed "")
ferry_translate(test-streamed)
get_target_property(topics test-streamed FERRY_REPEATED_TOPICS)
foreach(topic IN LISTS topics)
    ferry_register_topic(streamed ${topic} streamed.${topic}.simulated)
    ferry_use_simulator(streamed.${topic}.simulated test-streamed)
endforeach()
foreach(suite IN ITEMS constructs trace)
    ferry_repeat_suite(${suite} llvm FERRY_REGIONS=openmp)
    ferry_require_gpu_for_suite(${suite} .llvm)
endforeach()
