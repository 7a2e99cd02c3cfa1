# Tests of the build itself. They run compilers: `ctest -LE toolchain` leaves them out.

function(ferry_add_toolchain_test name)
    add_test(NAME package.${name} COMMAND ${ARGN})
    set_tests_properties(package.${name} PROPERTIES LABELS toolchain)
endfunction()

# Builds and runs consumer/ outside the checkout. scenario.cmake lists the further arguments.
function(ferry_add_consumer_test name)
    list(TRANSFORM ARGN PREPEND -D)
    ferry_add_toolchain_test(${name} "${CMAKE_COMMAND}"
        "-DFERRY_BUILD_DIR=${PROJECT_BINARY_DIR}" -DFERRY_CONFIG=$<CONFIG>
        -DFERRY_HAVE_CPU_DEVICES=${FERRY_HAVE_CPU_DEVICES}
        -DFERRY_VERSION=${PROJECT_VERSION} "-DFERRY_LIBDIR=${CMAKE_INSTALL_LIBDIR}"
        "-DGENERATOR=${CMAKE_GENERATOR}" "-DCOMPILER=${CMAKE_C_COMPILER}" ${ARGN}
        -P "${CMAKE_CURRENT_SOURCE_DIR}/scenario.cmake")
endfunction()

# Configures Ferry with the further arguments, which must stop with a message that matches `remedy`.
function(ferry_add_refusal_test name remedy)
    ferry_add_toolchain_test(${name} "${CMAKE_COMMAND}" --fresh -G "${CMAKE_GENERATOR}"
        -S "${PROJECT_SOURCE_DIR}" -B "${CMAKE_CURRENT_BINARY_DIR}/${name}"
        "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" ${ARGN})
    # CMake wraps its messages.
    string(REPLACE " " "[ \n]+" remedy "${remedy}")
    set_tests_properties(package.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "CMake Error.*${remedy}.*Configuring incomplete")
endfunction()

ferry_add_consumer_test(installed)
if(FERRY_GPU_ARCH)
    ferry_add_consumer_test(installed_debug BUILD_TYPE=Debug)
endif()

# What follows is the same under sanitizers, but for GCC, which cannot link Clang's.
if(FERRY_SANITIZE)
    return()
endif()

ferry_add_consumer_test(archive ORIGIN=archive)
ferry_add_consumer_test(makefile BUILD=make)
ferry_add_consumer_test(shared_library SHAPE=shared_library)
ferry_add_consumer_test(two_static_libraries SHAPE=two_static_libraries)
ferry_add_consumer_test(fetch_content ORIGIN=git)
ferry_add_consumer_test(add_subdirectory ORIGIN=subdirectory)

function(ferry_add_symbols_test name target)
    ferry_add_toolchain_test(${name} "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}"
        -DARCHIVE=$<TARGET_FILE:${target}> -P "${CMAKE_CURRENT_SOURCE_DIR}/symbols.cmake")
endfunction()
ferry_add_symbols_test(symbols ferry)

if(FERRY_FORTRAN)
    set(fortran SHAPE=fortran "FORTRAN_COMPILER=${CMAKE_Fortran_COMPILER}")
    ferry_add_consumer_test(fortran_openmp ${fortran})
    ferry_add_consumer_test(makefile_fortran_openmp ${fortran} BUILD=make)
    ferry_add_symbols_test(fortran_symbols ferry-fortran)
endif()

find_program(FERRY_GCC gcc)
if(FERRY_GCC)
    ferry_add_consumer_test(installed_gcc "COMPILER=${FERRY_GCC}" BUILD_TYPE=Release)
    ferry_add_consumer_test(gcc_openmp "COMPILER=${FERRY_GCC}" SHAPE=openmp)
    ferry_add_consumer_test(makefile_gcc_openmp "COMPILER=${FERRY_GCC}" BUILD=make SHAPE=openmp)
    if(FERRY_OFFLOAD)
        ferry_add_consumer_test(libgomp_first "COMPILER=${FERRY_GCC}" BUILD=make
                                SHAPE=libgomp_first)
    endif()
    ferry_add_refusal_test(refuses_gcc "needs Clang 19 or later.*-DCMAKE_C_COMPILER=clang-19"
        "-DCMAKE_C_COMPILER=${FERRY_GCC}")
endif()

# Each offload target adds devices to the program's own OpenMP.
if(FERRY_NVIDIA_ARCHS)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/only_gpus")
    ferry_add_toolchain_test(only_gpus sh -c [["$@" && cat "$0/ferry.pc"]] "${folder}"
        "${CMAKE_COMMAND}" --fresh -G "${CMAKE_GENERATOR}" -S "${PROJECT_SOURCE_DIR}" -B "${folder}"
        "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DFERRY_GPU_ARCH= sm_90, SM_80 sm_90"
        "-DFERRY_CUDA_ROOT=${FERRY_CUDA_ROOT}" -DFERRY_FORTRAN=OFF -DFERRY_MPI=OFF
        -DFERRY_BUILD_TESTS=OFF -DFERRY_BUILD_BENCH=OFF -DFERRY_BUILD_EXAMPLES=OFF)
    set_tests_properties(package.only_gpus PROPERTIES
        PASS_REGULAR_EXPRESSION "Cflags:[^\n]* -fopenmp-targets=nvptx64-nvidia-cuda [^\n]*=sm_80,sm_90 ")
endif()

ferry_add_refusal_test(refuses_bad_arch "FERRY_GPU_ARCH has 'h100'.*such as sm_90"
    -DFERRY_GPU_ARCH=sm_80,h100)
ferry_add_refusal_test(refuses_narrow_wavefronts "FERRY_GPU_ARCH has 'gfx1100'.*gfx90a"
    -DFERRY_GPU_ARCH=gfx1100)
ferry_add_refusal_test(refuses_missing_rocm "device libraries for gfx942.*Set FERRY_ROCM_ROOT"
    -DFERRY_GPU_ARCH=gfx942 "-DFERRY_ROCM_ROOT=${CMAKE_CURRENT_SOURCE_DIR}")
ferry_add_refusal_test(refuses_tests_without_algorithms "need FERRY_ALGORITHMS"
    -DFERRY_ALGORITHMS=OFF)
ferry_add_refusal_test(refuses_sanitized_offload "-DFERRY_OFFLOAD=OFF" -DFERRY_SANITIZE=address)

# These depend on how LLVM 19 is made: a runtime for each architecture, and no CUDA 13.
if(FERRY_LLVM_MAJOR EQUAL 19)
    set(cuda13 "${CMAKE_CURRENT_BINARY_DIR}/mock-cuda13")
    file(WRITE "${cuda13}/include/cuda.h" "#define CUDA_VERSION 13000\n")
    foreach(file IN ITEMS bin/ptxas bin/nvlink nvvm/libdevice/libdevice.10.bc)
        file(WRITE "${cuda13}/${file}" "")
    endforeach()
    ferry_add_refusal_test(refuses_cuda_13
        "is CUDA 13, whose code LLVM 19 cannot load.*Set FERRY_CUDA_ROOT to a CUDA 12"
        -DFERRY_GPU_ARCH=sm_90 "-DFERRY_CUDA_ROOT=${cuda13}")
    ferry_add_refusal_test(refuses_incomplete_cuda "has no include/cuda.h.*Set FERRY_CUDA_ROOT"
        -DFERRY_GPU_ARCH=sm_90 "-DFERRY_CUDA_ROOT=${cuda13}/bin")
    ferry_add_refusal_test(refuses_missing_device_runtime
        "no OpenMP device runtime for sm_120.*Set FERRY_GPU_ARCH to one of .*sm_90"
        -DFERRY_GPU_ARCH=sm_120)
endif()
