# Links one target region with Ferry's flags, so that a toolchain which cannot stops the configure.

separate_arguments(trial_flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
list(APPEND trial_flags ${FERRY_TARGET_FLAGS} ${FERRY_OFFLOAD_FLAGS} ${FERRY_COMPILE_FLAGS}
     "-L${FERRY_LLVM_LIBRARY_DIR}")
if(NOT FERRY_OFFLOAD OR FERRY_TRIED_FLAGS STREQUAL "${trial_flags}")
    return()
endif()

set(trial "${PROJECT_BINARY_DIR}/CMakeFiles/ferry-trial")
file(WRITE "${trial}.c" "int main(void) {\n#pragma omp target\n    ;\n}\n")
execute_process(COMMAND "${CMAKE_C_COMPILER}" -O2 -w ${trial_flags} "${trial}.c" -o "${trial}"
                RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(failed)
    string(SUBSTRING "${output}" 0 1000 output)
    string(REPLACE "\n" "\n  " output "  ${output}")
    message(FATAL_ERROR
        "${CMAKE_C_COMPILER} cannot link a target region:\n${output}\n"
        "If it lacks a program, install that (Debian: clang-tools-${FERRY_LLVM_MAJOR} and "
        "lld-${FERRY_LLVM_MAJOR}). If it refuses an architecture, take that out of FERRY_GPU_ARCH, "
        "or set FERRY_CUDA_ROOT to a toolkit that has it: sm_70 needs CUDA 12, and sm_100 and "
        "later need 12.8 or 13. The newest GPUs may also need a newer Clang.")
endif()
set(FERRY_TRIED_FLAGS "${trial_flags}" CACHE INTERNAL "")
