# Checks the compiler and finds its OpenMP runtime.
# Sets FERRY_LLVM_MAJOR, FERRY_LLVM_LIBRARY_DIR and FERRY_OPENMP_LIBRARIES.

if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR CMAKE_C_COMPILER_VERSION VERSION_LESS 19)
    message(FATAL_ERROR
        "Ferry needs Clang 19 or later, but the C compiler is ${CMAKE_C_COMPILER_ID} "
        "${CMAKE_C_COMPILER_VERSION} (${CMAKE_C_COMPILER}). Install Clang (Debian: clang-19), then "
        "configure again with `--fresh -DCMAKE_C_COMPILER=clang-19`.")
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    message(FATAL_ERROR
        "Ferry needs Linux on x86-64, not ${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}.")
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

# Asks Clang, because another LLVM's or GCC's runtime would link and then find no devices.
function(ferry_find_runtime result file)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-resource-dir
                    OUTPUT_VARIABLE resource_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=${file}
                    OUTPUT_VARIABLE known_path OUTPUT_STRIP_TRAILING_WHITESPACE)
    foreach(path IN ITEMS "${resource_dir}/../../${file}" "${known_path}")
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
