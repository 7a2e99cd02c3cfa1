# Finds a CUDA toolkit whose code LLVM ${FERRY_LLVM_MAJOR} can load.
#
# As a script it only says, by its exit status, whether there is one:
#   cmake -DFERRY_LLVM_MAJOR=19 -P FerryCudaRoot.cmake

cmake_policy(VERSION 3.25)

# Sets `result` to why `root` cannot be used, or to nothing.
function(ferry_cuda_root_fault result root)
    set(${result} "" PARENT_SCOPE)
    foreach(file IN ITEMS include/cuda.h bin/ptxas bin/nvlink nvvm/libdevice/libdevice.10.bc)
        if(NOT EXISTS "${root}/${file}")
            set(${result} "${root} has no ${file}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
    file(STRINGS "${root}/include/cuda.h" definition REGEX "^#define CUDA_VERSION +[0-9]+")
    if(NOT definition MATCHES "([0-9]+)[0-9][0-9][0-9]")
        set(${result} "${root}/include/cuda.h does not define CUDA_VERSION" PARENT_SCOPE)
    elseif(CMAKE_MATCH_1 LESS 12)
        set(${result} "${root} is CUDA ${CMAKE_MATCH_1}, which is too old" PARENT_SCOPE)
    elseif(CMAKE_MATCH_1 GREATER 12 AND FERRY_LLVM_MAJOR LESS 21)
        # The build would succeed, and the program would then see no GPU.
        set(${result}
            "${root} is CUDA ${CMAKE_MATCH_1}, whose code LLVM ${FERRY_LLVM_MAJOR} cannot load"
            PARENT_SCOPE)
    endif()
endfunction()

function(ferry_cuda_root_candidates result)
    set(roots ${CUDAToolkit_ROOT} $ENV{CUDAToolkit_ROOT} $ENV{CUDA_HOME} $ENV{CUDA_PATH})
    find_program(ptxas_on_path ptxas NO_CACHE)
    if(ptxas_on_path)
        file(REAL_PATH "${ptxas_on_path}" ptxas_on_path)
        get_filename_component(root "${ptxas_on_path}/../.." ABSOLUTE)
        list(APPEND roots "${root}")
    endif()
    file(GLOB usual /usr/local/cuda* /opt/cuda* /usr/lib/cuda)
    # `./dev cuda` puts one in build/cuda12 or build/cuda13.
    file(GLOB fetched "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../build/cuda1[23]")
    list(REVERSE fetched)
    list(APPEND roots ${usual} ${fetched})
    list(REMOVE_DUPLICATES roots)
    set(${result} "${roots}" PARENT_SCOPE)
endfunction()

# Sets `result` to FERRY_CUDA_ROOT, or without one to the first usable toolkit; else stops.
function(ferry_resolve_cuda_root result)
    if(FERRY_CUDA_ROOT)
        set(roots "${FERRY_CUDA_ROOT}")
    elseif(NOT "$ENV{FERRY_CUDA_ROOT}" STREQUAL "")
        set(roots "$ENV{FERRY_CUDA_ROOT}")
    else()
        ferry_cuda_root_candidates(roots)
    endif()
    set(faults "")
    foreach(root IN LISTS roots)
        get_filename_component(root "${root}" ABSOLUTE)
        ferry_cuda_root_fault(fault "${root}")
        if(NOT fault)
            set(${result} "${root}" PARENT_SCOPE)
            return()
        endif()
        string(APPEND faults "  ${fault}\n")
    endforeach()
    message(FATAL_ERROR
        "Ferry has no usable CUDA toolkit.\n${faults}"
        "Set FERRY_CUDA_ROOT to a CUDA 12 toolkit, or from LLVM 21 on to CUDA 13; `./dev cuda` "
        "fetches one. It works with a newer driver, and beside a newer toolkit.")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    ferry_resolve_cuda_root(root)
endif()
