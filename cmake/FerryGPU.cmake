# Resolves FERRY_GPU_ARCH and FERRY_CUDA_ROOT, and checks that this LLVM can use them.

function(ferry_detect_gpu_arch result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities ERROR_QUIET)
    if(capabilities MATCHES "^([0-9]+)\\.([0-9])")
        set(${result} "sm_${CMAKE_MATCH_1}${CMAKE_MATCH_2}" PARENT_SCOPE)
    else()
        message(STATUS "Ferry: no GPU found, so assuming sm_90; FERRY_GPU_ARCH chooses another")
        set(${result} sm_90 PARENT_SCOPE)
    endif()
endfunction()

function(ferry_check_device_runtime)
    # LLVM 19 has one for each architecture. Later versions have one for all, under other names.
    foreach(file IN ITEMS libomptarget-nvptx-${FERRY_GPU_ARCH}.bc libomptarget-nvptx.bc
                          nvptx64-nvidia-cuda/libompdevice.a ../nvptx64-nvidia-cuda/libompdevice.a)
        if(EXISTS "${FERRY_LLVM_LIBRARY_DIR}/${file}")
            return()
        endif()
    endforeach()
    file(GLOB runtimes "${FERRY_LLVM_LIBRARY_DIR}/libomptarget-nvptx-sm_*.bc")
    if(runtimes)
        list(TRANSFORM runtimes REPLACE "^.*-(sm_[0-9a-z]+)\\.bc$" "\\1")
        list(JOIN runtimes ", " known)
        set(remedy "Set FERRY_GPU_ARCH to one of ${known}")
    else()
        set(remedy "Use an LLVM that has one (Debian: clang-19 and libomp-19-dev)")
    endif()
    message(FATAL_ERROR
        "LLVM ${FERRY_LLVM_MAJOR} has no OpenMP device runtime for ${FERRY_GPU_ARCH} in "
        "${FERRY_LLVM_LIBRARY_DIR}. ${remedy}, or build without a GPU: the cpu preset.")
endfunction()

if(FERRY_GPU_ARCH STREQUAL "auto")
    ferry_detect_gpu_arch(FERRY_GPU_ARCH)
elseif(NOT FERRY_GPU_ARCH MATCHES "^sm_[0-9]+$")
    message(FATAL_ERROR
        "FERRY_GPU_ARCH is '${FERRY_GPU_ARCH}'. Give one NVIDIA architecture, such as sm_90, or "
        "auto, or leave it empty for no GPU.")
endif()
ferry_check_device_runtime()

include("${CMAKE_CURRENT_LIST_DIR}/FerryCudaRoot.cmake")
# A later build may configure again, in a shell that lacks the variable.
if(NOT FERRY_CUDA_ROOT AND NOT "$ENV{FERRY_CUDA_ROOT}" STREQUAL "")
    ferry_resolve_cuda_root(root)
    set_property(CACHE FERRY_CUDA_ROOT PROPERTY VALUE "${root}")
endif()
ferry_resolve_cuda_root(FERRY_CUDA_ROOT)
message(STATUS "Ferry: building for ${FERRY_GPU_ARCH} with the CUDA toolkit in ${FERRY_CUDA_ROOT}")
