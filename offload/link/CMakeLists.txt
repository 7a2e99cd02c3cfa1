# Builds the plugin that Clang loads when it links GPU code. plugin/plugin.cpp says why there is one.

find_path(FERRY_LLVM_INCLUDE_DIR llvm/Passes/PassBuilder.h
          PATHS "${FERRY_LLVM_LIBRARY_DIR}/../include" "${FERRY_LLVM_LIBRARY_DIR}/../../include"
          NO_DEFAULT_PATH)
if(NOT FERRY_LLVM_INCLUDE_DIR)
    message(FATAL_ERROR
        "A GPU build needs the headers of LLVM ${FERRY_LLVM_MAJOR}. Install them (Debian: "
        "llvm-${FERRY_LLVM_MAJOR}-dev), or set FERRY_LLVM_INCLUDE_DIR.")
endif()

# These are commands of their own, since the project's flags are for neither: the first code is the
# GPU's, and the second runs inside the compiler.
set(warnings -Wall -Wextra -Wno-unused-parameter $<$<BOOL:${FERRY_WERROR}>:-Werror>)
set(bitcode "")
foreach(name IN ITEMS complex real region team_of_one)
    add_custom_command(OUTPUT ${name}.bc DEPFILE ${name}.d COMMAND_EXPAND_LISTS VERBATIM
        COMMAND "${CMAKE_C_COMPILER}" -std=gnu17 -D_GNU_SOURCE -O2 ${warnings} -fopenmp
                --offload-arch=${FERRY_GPU_ARCH} "--cuda-path=${FERRY_CUDA_ROOT}"
                -Wno-unknown-cuda-version -fopenmp-cuda-mode -foffload-lto --offload-device-only
                "-I${PROJECT_SOURCE_DIR}/offload" -emit-llvm -c -MD -MF ${name}.d -o ${name}.bc
                "${CMAKE_CURRENT_SOURCE_DIR}/support/${name}.c"
        DEPENDS support/${name}.c
        COMMENT "Compiling ${name}.c for the GPU")
    list(APPEND bitcode ${name}.bc)
endforeach()

# LLVM's symbols come from the program that loads it.
add_custom_command(OUTPUT "${FERRY_PLUGIN}" DEPFILE plugin.d COMMAND_EXPAND_LISTS VERBATIM
    COMMAND "${CMAKE_C_COMPILER}" --driver-mode=g++ -std=c++17 -O1 -DNDEBUG ${warnings} -fno-rtti
            -fno-exceptions -fPIC -fvisibility-inlines-hidden -shared -Wl,-z,relro,-z,nodelete
            "-I${PROJECT_SOURCE_DIR}/offload" -isystem "${FERRY_LLVM_INCLUDE_DIR}"
            -MD -MF plugin.d -o "${FERRY_PLUGIN}"
            "${CMAKE_CURRENT_SOURCE_DIR}/plugin/plugin.cpp"
    DEPENDS plugin/plugin.cpp ${bitcode}
    COMMENT "Building the plugin for GPU links")
add_custom_target(ferry-plugin DEPENDS "${FERRY_PLUGIN}")
