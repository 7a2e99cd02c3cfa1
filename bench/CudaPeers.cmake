# Builds the peers that need nvcc. They go through custom commands, so the project needs no CUDA
# language, none of Clang's flags reach nvcc, and Clang still links the program.

set(ferry_nvcc_flags
    -std=c++17 -O3 -DNDEBUG -DCCCL_DISABLE_NVTX -Xcompiler=-fPIC,-Wall,-Wextra,-fopenmp
    "-I${PROJECT_SOURCE_DIR}/include" "-I${CMAKE_CURRENT_LIST_DIR}/harness")
foreach(arch IN LISTS FERRY_NVIDIA_ARCHS)
    string(REPLACE "sm_" "compute_" virtual_arch ${arch})
    list(APPEND ferry_nvcc_flags "-gencode=arch=${virtual_arch},code=${arch}")
endforeach()

# Sets `result` to the reason why the peers cannot be built, or to nothing.
function(ferry_find_nvcc result)
    find_program(FERRY_BENCH_NVCC nvcc PATHS /usr/local/cuda/bin DOC "nvcc, for ferry-bench's peers")
    if(NOT FERRY_BENCH_NVCC)
        set(${result} "there is no nvcc; FERRY_BENCH_NVCC names one" PARENT_SCOPE)
        return()
    endif()

    file(REAL_PATH "${FERRY_BENCH_NVCC}" nvcc)
    cmake_path(GET nvcc PARENT_PATH bin)
    find_library(FERRY_BENCH_CUDART libcudart_static.a HINTS "${bin}/../lib64" "${bin}/../lib")
    if(NOT FERRY_BENCH_CUDART)
        set(${result} "there is no libcudart_static.a; FERRY_BENCH_CUDART names one" PARENT_SCOPE)
        return()
    endif()

    # This also tries the host compiler and the architecture.
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe.cu")
    file(WRITE "${probe}" "#if !__has_include(<cub/device/device_transform.cuh>)\n"
                          "#error The peers need CUB 2.8 or later.\n#endif\n")
    execute_process(COMMAND "${FERRY_BENCH_NVCC}" ${ferry_nvcc_flags} -E "${probe}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failed)
        set(${result} "${FERRY_BENCH_NVCC} failed: ${errors}" PARENT_SCOPE)
    else()
        set(${result} "" PARENT_SCOPE)
    endif()
endfunction()

# ferry_add_cuda_peers(target sources...)
function(ferry_add_cuda_peers target)
    ferry_find_nvcc(obstacle)
    if(obstacle)
        message(STATUS "Ferry: ferry-bench gets no CUDA peers, because ${obstacle}")
        return()
    endif()
    foreach(source IN LISTS ARGN)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        string(MAKE_C_IDENTIFIER "${name}" stem)
        set(object "${CMAKE_CURRENT_BINARY_DIR}/${stem}.o")
        add_custom_command(OUTPUT "${object}" DEPENDS "${source}" DEPFILE "${object}.d"
            COMMAND "${FERRY_BENCH_NVCC}" ${ferry_nvcc_flags} -MMD -MF "${object}.d"
                    -c "${source}" -o "${object}"
            COMMENT "Building CUDA peer ${name}" VERBATIM)
        target_sources(${target} PRIVATE "${object}")
    endforeach()
    target_compile_definitions(${target} PRIVATE BENCH_HAVE_CUDA)
    target_link_libraries(${target} PRIVATE "${FERRY_BENCH_CUDART}" stdc++ rt)
endfunction()
