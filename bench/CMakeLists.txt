option(FERRY_BENCH_CUDA "Build ferry-bench's CUDA and CUB peers, if nvcc is found" ON)
option(FERRY_BENCH_SWEEPS "Add the sweeps that fill the tuning tables to ferry-bench" OFF)
option(FERRY_BENCH_OPENCL "Build ferry-bench's PoCL peer, if OpenCL's headers are found" ON)
set(FERRY_BENCH_CPU_PEERS "" CACHE PATH
    "A prefix with oneDPL, oneTBB and Highway, for ferry-bench's peers on a CPU; empty for none")

file(GLOB sources CONFIGURE_DEPENDS harness/*.c families/*/*.c)
if(FERRY_BENCH_SWEEPS)
    file(GLOB sweeps CONFIGURE_DEPENDS sweeps/*.c)
    list(APPEND sources ${sweeps})
endif()
ferry_add_executable(ferry-bench ${sources})
# Some families time the kernels in examples/.
target_include_directories(ferry-bench PRIVATE harness "${PROJECT_SOURCE_DIR}")
target_compile_definitions(ferry-bench PRIVATE BENCH_FERRY_VERSION="${PROJECT_VERSION}")
# A `simd` peer that Clang cannot vectorise is a warning, except where sanitizers rule that out.
if(FERRY_SANITIZE)
    target_compile_options(ferry-bench PRIVATE -Wno-pass-failed)
endif()

if(FERRY_NVIDIA_ARCHS AND FERRY_BENCH_CUDA)
    include(CudaPeers.cmake)
    file(GLOB cuda_sources CONFIGURE_DEPENDS harness/*.cu families/*/*.cu)
    ferry_add_cuda_peers(ferry-bench ${cuda_sources})
endif()

if(FERRY_BENCH_CPU_PEERS)
    include(CpuPeers.cmake)
endif()

# The peer opens the library when it runs, so only the headers are needed. PoCL keeps memory at
# exit, which a sanitizer would report.
if(FERRY_BENCH_OPENCL AND NOT FERRY_SANITIZE)
    find_path(FERRY_BENCH_OPENCL_HEADERS CL/cl.h DOC "OpenCL's headers, for ferry-bench's PoCL peer")
    if(FERRY_BENCH_OPENCL_HEADERS)
        target_include_directories(ferry-bench SYSTEM PRIVATE "${FERRY_BENCH_OPENCL_HEADERS}")
        target_compile_definitions(ferry-bench PRIVATE BENCH_HAVE_OPENCL)
    else()
        message(STATUS "Ferry: ferry-bench gets no PoCL peer, because there is no CL/cl.h")
    endif()
endif()

if(FERRY_BUILD_TESTS)
    add_test(NAME bench.results COMMAND ferry-bench --quick --device all)
    add_test(NAME bench.options
             COMMAND "${CMAKE_COMMAND}" -DFERRY_BENCH=$<TARGET_FILE:ferry-bench>
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/test-options.cmake")
endif()

# Its peers need an offload device.
if(TARGET ferry-mpi AND FERRY_OFFLOAD)
    add_subdirectory(mpi)
endif()
