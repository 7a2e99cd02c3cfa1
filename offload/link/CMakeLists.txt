# Builds the plugin that Clang loads when it links GPU code. plugin/plugin.cpp says why there is one.

find_path(FERRY_LLVM_INCLUDE_DIR llvm/Passes/PassBuilder.h PATHS "${FERRY_LLVM_PREFIX}include"
          NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT FERRY_LLVM_INCLUDE_DIR)
    message(FATAL_ERROR
        "A GPU build needs the headers of LLVM ${FERRY_LLVM_MAJOR}. Install them (Debian: "
        "llvm-${FERRY_LLVM_MAJOR}-dev), or set FERRY_LLVM_INCLUDE_DIR.")
endif()

# These are commands of their own, since the project's flags are for neither: the first code is the
# GPU's, and the second runs inside the compiler.
set(warnings -Wall -Wextra -Wno-unused-parameter $<$<BOOL:${FERRY_WERROR}>:-Werror>)
set(bitcode "")
foreach(arch IN LISTS FERRY_GPU_ARCH)
    foreach(name IN ITEMS complex real region team_of_one)
        set(output ${name}_${arch}.bc)
        add_custom_command(OUTPUT ${output} DEPFILE ${output}.d COMMAND_EXPAND_LISTS VERBATIM
            COMMAND "${CMAKE_C_COMPILER}" ${FERRY_TARGET_FLAGS} -std=gnu17 -D_GNU_SOURCE -O2
                    ${warnings} -fopenmp --offload-arch=${arch} ${FERRY_GPU_LIBRARY_FLAGS}
                    -Wno-unknown-cuda-version -Wno-unused-command-line-argument -fopenmp-cuda-mode
                    -foffload-lto --offload-device-only "-I${PROJECT_SOURCE_DIR}/offload"
                    -emit-llvm -c -MD -MF ${output}.d -o ${output}
                    "${CMAKE_CURRENT_SOURCE_DIR}/support/${name}.c"
            DEPENDS support/${name}.c
            COMMENT "Compiling ${name}.c for ${arch}")
        list(APPEND bitcode ${output})
    endforeach()
endforeach()

set(archs ${FERRY_GPU_ARCH})
list(TRANSFORM archs REPLACE ".+" "apply(name,\\0)")
list(JOIN archs "" archs)

# LLVM's symbols come from the program that loads it.
add_custom_command(OUTPUT "${FERRY_PLUGIN}" DEPFILE plugin.d COMMAND_EXPAND_LISTS VERBATIM
    COMMAND "${CMAKE_C_COMPILER}" --driver-mode=g++ -std=c++17 -O1 -DNDEBUG ${warnings} -fno-rtti
            -fno-exceptions -fPIC -fvisibility-inlines-hidden -shared -Wl,-z,relro,-z,nodelete
            "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/offload"
            -isystem "${FERRY_LLVM_INCLUDE_DIR}"
            "-DFERRY_EACH_ARCH(apply,name)=${archs}" -DFERRY_HAVE_CUDA=$<BOOL:${FERRY_HAVE_CUDA}>
            -MD -MF plugin.d -o "${FERRY_PLUGIN}"
            "${CMAKE_CURRENT_SOURCE_DIR}/plugin/plugin.cpp"
    DEPENDS plugin/plugin.cpp ${bitcode}
    COMMENT "Building the plugin for GPU code")
add_custom_target(ferry-plugin DEPENDS "${FERRY_PLUGIN}")
