option(FERRY_BENCH_CUDA "Build ferry-bench's CUDA and CUB peers, if nvcc is found" ON)

file(GLOB sources CONFIGURE_DEPENDS harness/*.c families/*/*.c)
ferry_add_executable(ferry-bench ${sources})
target_include_directories(ferry-bench PRIVATE harness)
target_compile_definitions(ferry-bench PRIVATE BENCH_FERRY_VERSION="${PROJECT_VERSION}")
# A `simd` peer that Clang cannot vectorise is a warning, except where sanitizers rule that out.
if(FERRY_SANITIZE)
    target_compile_options(ferry-bench PRIVATE -Wno-pass-failed)
endif()

if(FERRY_GPU_ARCH AND FERRY_BENCH_CUDA)
    include(CudaPeers.cmake)
    file(GLOB cuda_sources CONFIGURE_DEPENDS harness/*.cu families/*/*.cu)
    ferry_add_cuda_peers(ferry-bench ${cuda_sources})
endif()

if(FERRY_BUILD_TESTS)
    add_test(NAME bench.results COMMAND ferry-bench --quick --device all)
    add_test(NAME bench.options
             COMMAND "${CMAKE_COMMAND}" -DFERRY_BENCH=$<TARGET_FILE:ferry-bench>
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/test-options.cmake")
endif()
