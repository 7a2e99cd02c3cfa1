# Builds the peers that need nvcc. They go through custom commands, so the project needs no CUDA
# language, none of Clang's flags reach nvcc, and Clang still links the program.

set(ferry_nvcc_flags
    -std=c++17 -O3 -DNDEBUG -DCCCL_DISABLE_NVTX -Xcompiler=-fPIC,-Wall,-Wextra,-fopenmp
    "-I${PROJECT_SOURCE_DIR}/include" "-I${CMAKE_CURRENT_LIST_DIR}/harness")
foreach(arch IN LISTS FERRY_NVIDIA_ARCHS)
    string(REPLACE "sm_" "compute_" virtual_arch ${arch})
    list(APPEND ferry_nvcc_flags "-gencode=arch=${virtual_arch},code=${arch}")
endforeach()

# The glob makes a build that is configured already notice what ./dev fetches later.
file(GLOB fetched_cccl CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/build/cccl")
find_path(FERRY_BENCH_CCCL cub/version.cuh PATHS ${fetched_cccl}
          NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          DOC "The include folder of a CCCL for ferry-bench's peers, in place of the toolkit's")
if(FERRY_BENCH_CCCL)
    if(NOT EXISTS "${FERRY_BENCH_CCCL}/cub/version.cuh")
        message(FATAL_ERROR "FERRY_BENCH_CCCL is '${FERRY_BENCH_CCCL}', which has no "
                            "cub/version.cuh. Name the folder that does, or pass -UFERRY_BENCH_CCCL.")
    endif()
    list(APPEND ferry_nvcc_flags "-I${FERRY_BENCH_CCCL}")
endif()

# Sets `result` to nvcc's errors if it cannot find one of the headers, or to nothing. This also
# tries the host compiler and the architecture.
function(ferry_nvcc_lacks result)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe.cu")
    file(WRITE "${probe}" "")
    foreach(header IN LISTS ARGN)
        file(APPEND "${probe}" "#if !__has_include(<${header}>)\n#error No ${header}\n#endif\n")
    endforeach()
    execute_process(COMMAND "${FERRY_BENCH_NVCC}" ${ferry_nvcc_flags} -E "${probe}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failed)
        set(${result} "${FERRY_BENCH_NVCC} failed: ${errors}" PARENT_SCOPE)
    else()
        set(${result} "" PARENT_SCOPE)
    endif()
endfunction()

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

    ferry_nvcc_lacks(errors cub/device/device_transform.cuh)
    if(errors)
        set(${result} "they need a working nvcc with CUB 2.8 or later, and ${errors}" PARENT_SCOPE)
    else()
        set(${result} "" PARENT_SCOPE)
    endif()
endfunction()

# Sets `result` to cuBLAS, cuSPARSE and cuRAND, or to nothing if one of them is missing.
function(ferry_find_cuda_libraries result)
    set(${result} "" PARENT_SCOPE)
    ferry_nvcc_lacks(errors cublas_v2.h cusparse.h curand.h)
    # The path as given comes first: /usr/local/cuda holds on more machines than what it links to.
    file(REAL_PATH "${FERRY_BENCH_NVCC}" nvcc)
    set(toolkits "${FERRY_BENCH_NVCC}" "${nvcc}")
    list(TRANSFORM toolkits REPLACE "/bin/[^/]*$" "")
    set(libraries "")
    foreach(name IN ITEMS cublas cusparse curand)
        string(TOUPPER "FERRY_BENCH_${name}" library)
        find_library(${library} ${name} HINTS ${toolkits} PATH_SUFFIXES lib64 lib
                     DOC "lib${name}, for ferry-bench's peers")
        if(errors OR NOT ${library})
            return()
        endif()
        list(APPEND libraries "${${library}}")
    endforeach()
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

# ferry_add_cuda_peers(target sources...)
function(ferry_add_cuda_peers target)
    ferry_find_nvcc(obstacle)
    if(obstacle)
        message(STATUS "Ferry: ferry-bench gets no CUDA peers, because ${obstacle}")
        return()
    endif()
    set(sources ${ARGN})

    ferry_find_cuda_libraries(libraries)
    if(libraries)
        target_compile_definitions(${target} PRIVATE BENCH_HAVE_CUDA_LIBRARIES)
        target_link_libraries(${target} PRIVATE ${libraries})
    else()
        message(STATUS "Ferry: ferry-bench gets no cuBLAS, cuSPARSE or cuRAND peers, because the "
                       "toolkit lacks one of them")
        list(FILTER sources EXCLUDE REGEX "/(cublas|cusparse|curand)\\.cu$")
    endif()

    ferry_nvcc_lacks(errors cub/device/device_topk.cuh)
    if(errors)
        message(STATUS "Ferry: ferry-bench gets no peers for top-k and reproducible sums, because "
                       "this CUB is too old; FERRY_BENCH_CCCL names a newer one")
        list(FILTER sources EXCLUDE REGEX "/(top_k/cub|exact/reproducible)\\.cu$")
    else()
        target_compile_definitions(${target} PRIVATE BENCH_HAVE_NEW_CUB)
    endif()

    foreach(source IN LISTS sources)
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
