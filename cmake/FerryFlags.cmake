# Every flag that the library and its users are built with.

# Each target adds devices to the program's own OpenMP, so a GPU build has only the GPU's by default.
set(FERRY_HAVE_CPU_DEVICES OFF)
if(FERRY_OFFLOAD AND (FERRY_CPU_DEVICES OR NOT FERRY_GPU_ARCH))
    set(FERRY_HAVE_CPU_DEVICES ON)
endif()
set(FERRY_HAVE_CUDA OFF)
if(FERRY_NVIDIA_ARCHS AND FERRY_CUDA_BACKEND AND FERRY_KNOWS_LLVM)
    set(FERRY_HAVE_CUDA ON)
endif()
# Whether the OpenMP back end serves a GPU, with no vendor's driver to ask.
set(FERRY_HAVE_PLAIN_GPUS OFF)
if(FERRY_AMD_ARCHS OR (FERRY_NVIDIA_ARCHS AND NOT FERRY_HAVE_CUDA))
    set(FERRY_HAVE_PLAIN_GPUS ON)
endif()

# FERRY_OFFLOAD_FLAGS are for Clang's compile and link lines alike.
set(triples "")
set(FERRY_OFFLOAD_FLAGS "")
macro(ferry_add_offload_target triple archs)
    string(REPLACE ";" "," joined "${archs}")
    list(APPEND triples ${triple})
    list(APPEND FERRY_OFFLOAD_FLAGS -Xopenmp-target=${triple} --offload-arch=${joined})
endmacro()

set(FERRY_GPU_LIBRARY_FLAGS "")
if(FERRY_NVIDIA_ARCHS)
    ferry_add_offload_target(nvptx64-nvidia-cuda "${FERRY_NVIDIA_ARCHS}")
    list(APPEND FERRY_GPU_LIBRARY_FLAGS "--cuda-path=${FERRY_CUDA_ROOT}")
endif()
if(FERRY_AMD_ARCHS)
    ferry_add_offload_target(amdgcn-amd-amdhsa "${FERRY_AMD_ARCHS}")
    list(APPEND FERRY_GPU_LIBRARY_FLAGS "--rocm-device-lib-path=${FERRY_ROCM_BITCODE}")
endif()
set(FERRY_GPU_TRIPLES ${triples})
if(FERRY_GPU_ARCH)
    list(APPEND FERRY_OFFLOAD_FLAGS -foffload-lto ${FERRY_GPU_LIBRARY_FLAGS})
endif()

# Otherwise each -march among the objects makes an image of its own, which lacks the others' code.
# The code itself is still compiled for that -march.
set(cpu_triple ${FERRY_HOST_TRIPLE})
if(FERRY_HAVE_CPU_DEVICES AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    ferry_add_offload_target(${cpu_triple} x86-64)
elseif(FERRY_HAVE_CPU_DEVICES)
    ferry_add_offload_target(${cpu_triple} armv8-a)
endif()

if(triples)
    list(JOIN triples , triples)
    list(PREPEND FERRY_OFFLOAD_FLAGS -fopenmp-targets=${triples})
endif()
if(triples AND FERRY_LLVM_MAJOR GREATER_EQUAL 21) # which use the architectures, and say they do not
    list(PREPEND FERRY_OFFLOAD_FLAGS --start-no-unused-arguments)
    list(APPEND FERRY_OFFLOAD_FLAGS --end-no-unused-arguments)
endif()
list(PREPEND FERRY_OFFLOAD_FLAGS -fopenmp)

# For Clang's compile lines alone.
set(FERRY_COMPILE_FLAGS "")
foreach(triple IN LISTS FERRY_GPU_TRIPLES)
    # Hardening that a GPU lacks the instructions or the library for. Through -Xclang these win,
    # wherever the host's flags stand.
    foreach(flag IN ITEMS -fcf-protection=none -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
        list(APPEND FERRY_COMPILE_FLAGS -Xopenmp-target=${triple} -Xclang=${flag})
    endforeach()
endforeach()
if(FERRY_AMD_ARCHS AND FERRY_LLVM_MAJOR EQUAL 22)
    # That pass crashes on a short array of bytes. The link runs it later, on simpler code.
    list(APPEND FERRY_COMPILE_FLAGS
         -Xopenmp-target=amdgcn-amd-amdhsa -mllvm=-disable-promote-alloca-to-vector)
endif()
if(FERRY_NVIDIA_ARCHS AND FERRY_LLVM_MAJOR GREATER 19)
    # These refuse to link an object that flushes subnormals with one that does not.
    list(APPEND FERRY_COMPILE_FLAGS
         -Xopenmp-target=nvptx64-nvidia-cuda -Xclang=-fdenormal-fp-math-f32=ieee)
endif()

# The plugin of offload/link, and the options that its path completes. LLVM 19's wrapper optimises
# device code itself, and later ones leave that to each device's linker.
set(FERRY_PLUGIN "${PROJECT_BINARY_DIR}/offload/link/llvm-plugin.so")
set(FERRY_PLUGIN_OPTIONS "")
if(FERRY_GPU_ARCH AND FERRY_LLVM_MAJOR EQUAL 19)
    set(FERRY_PLUGIN_OPTIONS -Wl,--offload-opt=-load-pass-plugin=)
else()
    if(FERRY_NVIDIA_ARCHS)
        list(APPEND FERRY_PLUGIN_OPTIONS
             -Wl,--device-linker=nvptx64-nvidia-cuda=--plugin-opt=-load-pass-plugin=)
    endif()
    if(FERRY_AMD_ARCHS)
        list(APPEND FERRY_PLUGIN_OPTIONS -Wl,--device-linker=amdgcn-amd-amdhsa=--load-pass-plugin=)
    endif()
endif()
set(FERRY_PLUGIN_COMPILE_OPTIONS "")
if(FERRY_NVIDIA_ARCHS AND FERRY_LLVM_MAJOR GREATER_EQUAL 21) # plugin/local_casts.h says why
    set(FERRY_PLUGIN_COMPILE_OPTIONS -Xopenmp-target=nvptx64-nvidia-cuda -Xclang=-fpass-plugin=)
endif()

# `clang -r` leaves out the libraries that the device images need.
set(FERRY_PRELINK_FLAGS ${FERRY_TARGET_FLAGS} ${FERRY_OFFLOAD_FLAGS})
if(FERRY_HAVE_CPU_DEVICES)
    foreach(flag IN ITEMS "-L${FERRY_LLVM_LIBRARY_DIR}" -lomp -lm)
        list(APPEND FERRY_PRELINK_FLAGS -Xoffload-linker-${cpu_triple} "${flag}")
    endforeach()
endif()
set(gpu_runtime "${FERRY_LLVM_LIBRARY_DIR}/libomptarget.devicertl.a")
if(FERRY_GPU_ARCH AND EXISTS "${gpu_runtime}")
    list(APPEND FERRY_PRELINK_FLAGS "${gpu_runtime}")
endif()

# For every program's link line, whichever compiler drives it.
set(FERRY_LINK_OPTIONS "LINKER:-rpath,${FERRY_LLVM_LIBRARY_DIR}")
if(CMAKE_CROSSCOMPILING OR FERRY_HAVE_FLANG) # whose -fopenmp would look beside the compiler
    list(APPEND FERRY_LINK_OPTIONS "-L${FERRY_LLVM_LIBRARY_DIR}")
endif()
# LLVM's runtime serves GCC's OpenMP code too, so that a process has one pool of threads. It has to
# come before libgomp, and CMake puts a target's own libraries before those that Ferry brings.
list(JOIN FERRY_OPENMP_LIBRARIES , openmp_libraries)
list(APPEND FERRY_LINK_OPTIONS "LINKER:--push-state,--no-as-needed,${openmp_libraries},--pop-state")
# Ferry's threads outlive a dlclose(), and LLVM 19 aborts if a library with kernels is loaded again.
list(APPEND FERRY_LINK_OPTIONS "LINKER:-z,nodelete")
include("${CMAKE_CURRENT_LIST_DIR}/FerryWrappers.cmake")
list(APPEND FERRY_LINK_OPTIONS ${FERRY_WRAP_OPTIONS})
set(FERRY_RUNTIME_LINK_OPTIONS ${FERRY_LINK_OPTIONS})
list(APPEND FERRY_LINK_OPTIONS LINKER:--undefined=ferry_start) # offload/common/start.c
set(FERRY_LINK_LIBRARIES ${FERRY_OPENMP_LIBRARIES} pthread ${CMAKE_DL_LIBS} m)

# A kernel argument of the wrong pointer type must not compile. C++ refuses it anyway.
set(FERRY_POINTER_FLAGS
    -Werror=incompatible-pointer-types -Werror=incompatible-pointer-types-discards-qualifiers
    -Werror=incompatible-function-pointer-types -Werror=pointer-sign)

set(FERRY_SANITIZE_FLAGS "")
if(FERRY_SANITIZE)
    set(FERRY_SANITIZE_FLAGS
        -fsanitize=${FERRY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
endif()

# Clang 22 calls __COUNTER__, which the kernels' macros need, an extension.
set(FERRY_COUNTER_FLAG "")
if(FERRY_LLVM_MAJOR GREATER_EQUAL 22)
    set(FERRY_COUNTER_FLAG -Wno-c2y-extensions)
endif()

# For Ferry's own code only.
set(FERRY_WARNING_FLAGS
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings
    -Wimplicit-fallthrough -Wmissing-prototypes -Wstrict-prototypes ${FERRY_COUNTER_FLAG})
set(FERRY_FORTRAN_WARNING_FLAGS -fimplicit-none)
if(NOT FERRY_HAVE_FLANG) # whose -pedantic objects to optional arguments of C functions
    list(APPEND FERRY_FORTRAN_WARNING_FLAGS
         -std=f2018 -pedantic -Wall -Wextra -Wimplicit-interface -Wimplicit-procedure)
endif()
if(FERRY_WERROR)
    list(APPEND FERRY_FORTRAN_WARNING_FLAGS -Werror)
    list(APPEND FERRY_WARNING_FLAGS -Werror)
endif()
