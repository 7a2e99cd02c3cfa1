# Checks the compiler and finds its OpenMP runtime.
# Sets FERRY_LLVM_MAJOR, FERRY_KNOWS_LLVM, FERRY_LLVM_LIBRARY_DIR, FERRY_OPENMP_LIBRARIES,
# FERRY_HOST_TRIPLE and FERRY_TARGET_FLAGS.

if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR CMAKE_C_COMPILER_VERSION VERSION_LESS 19)
    message(FATAL_ERROR
        "Ferry needs Clang 19 or later, but the C compiler is ${CMAKE_C_COMPILER_ID} "
        "${CMAKE_C_COMPILER_VERSION} (${CMAKE_C_COMPILER}). Install Clang (Debian: clang-19), then "
        "configure again with `--fresh -DCMAKE_C_COMPILER=clang-19`.")
endif()
if(NOT "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}" MATCHES "^Linux (x86_64|aarch64)$")
    message(FATAL_ERROR "Ferry needs Linux on x86_64 or aarch64, not ${CMAKE_SYSTEM_NAME} on "
                        "${CMAKE_SYSTEM_PROCESSOR}.")
endif()
if(FERRY_GPU_ARCH AND NOT FERRY_OFFLOAD)
    message(FATAL_ERROR "FERRY_GPU_ARCH needs offload. Clear it, or set -DFERRY_OFFLOAD=ON.")
endif()
if(FERRY_SANITIZE AND FERRY_OFFLOAD)
    message(FATAL_ERROR
        "Sanitizers do not link with offload targets. Add -DFERRY_OFFLOAD=OFF, or use the asan "
        "preset.")
endif()
string(REGEX MATCH "^[0-9]+" FERRY_LLVM_MAJOR "${CMAKE_C_COMPILER_VERSION}")

set(FERRY_NEWEST_KNOWN_LLVM 23 CACHE STRING "A later LLVM gets only the openmp back end")
mark_as_advanced(FERRY_NEWEST_KNOWN_LLVM)
set(FERRY_KNOWS_LLVM ON)
if(FERRY_LLVM_MAJOR GREATER FERRY_NEWEST_KNOWN_LLVM)
    set(FERRY_KNOWS_LLVM OFF)
    message(STATUS "Ferry: LLVM ${FERRY_LLVM_MAJOR}'s private interface is not known, so GPUs get "
                   "the openmp back end")
endif()

# For the commands that run Clang themselves.
set(FERRY_TARGET_FLAGS "")
if(CMAKE_C_COMPILER_TARGET)
    set(FERRY_TARGET_FLAGS --target=${CMAKE_C_COMPILER_TARGET})
endif()
if(CMAKE_SYSROOT)
    list(APPEND FERRY_TARGET_FLAGS "--sysroot=${CMAKE_SYSROOT}")
endif()

function(ferry_ask_clang result question)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" ${FERRY_TARGET_FLAGS} ${question}
                    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ferry_ask_clang(FERRY_HOST_TRIPLE -print-target-triple)
ferry_ask_clang(resource_dir -print-resource-dir)
cmake_path(SET FERRY_LLVM_PREFIX NORMALIZE "${resource_dir}/../../..")

# Asks Clang, because another LLVM's or GCC's runtime would link and then find no devices. A cross
# build has the other machine's copy of this LLVM under one of its roots.
function(ferry_find_runtime result file)
    ferry_ask_clang(known_path -print-file-name=${file})
    set(paths "${resource_dir}/../../${file}")
    if(CMAKE_CROSSCOMPILING)
        set(paths ${CMAKE_FIND_ROOT_PATH} ${CMAKE_SYSROOT})
        list(TRANSFORM paths APPEND "${FERRY_LLVM_PREFIX}lib/${file}")
    endif()
    foreach(path IN LISTS paths known_path)
        if(IS_ABSOLUTE "${path}" AND EXISTS "${path}")
            cmake_path(NORMAL_PATH path)
            set(${result} "${path}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
    message(FATAL_ERROR
        "${CMAKE_C_COMPILER} has no ${file}. Install its OpenMP runtime (Debian: "
        "libomp-${FERRY_LLVM_MAJOR}-dev).")
endfunction()

ferry_find_runtime(FERRY_OPENMP_LIBRARIES libomp.so)
cmake_path(GET FERRY_OPENMP_LIBRARIES PARENT_PATH FERRY_LLVM_LIBRARY_DIR)
if(FERRY_OFFLOAD)
    ferry_find_runtime(offload_runtime libomptarget.so)
    list(APPEND FERRY_OPENMP_LIBRARIES "${offload_runtime}")
endif()
