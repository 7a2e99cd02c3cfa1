# ferry_add_example(name [GPU_ONLY] [argument...]) builds name.c, and tests it with the arguments.
function(ferry_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 example GPU_ONLY "" "")
    string(REPLACE "_" "-" target "ferry-example-${name}")
    ferry_add_executable(${target} ${name}.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    if(NOT FERRY_BUILD_TESTS)
        return()
    endif()

    set(kinds "")
    if(NOT example_GPU_ONLY)
        list(APPEND kinds host)
        if(FERRY_HAVE_CPU_DEVICES)
            list(APPEND kinds cpu)
        endif()
    endif()
    if(FERRY_GPU_ARCH)
        list(APPEND kinds gpu)
    endif()
    foreach(kind IN LISTS kinds)
        set(test example.${name}.${kind})
        add_test(NAME ${test} COMMAND ${target} ${example_UNPARSED_ARGUMENTS})
        add_test(NAME ${test}.checked COMMAND ${target} ${example_UNPARSED_ARGUMENTS})
        set_tests_properties(${test} PROPERTIES ENVIRONMENT FERRY_DEVICE=${kind})
        set_tests_properties(${test}.checked PROPERTIES
            ENVIRONMENT "FERRY_DEVICE=${kind};FERRY_CHECK=1" LABELS checked
            FAIL_REGULAR_EXPRESSION "ferry: ")
        # A GPU is the only kind that a build can have and a machine can lack.
        if(kind STREQUAL gpu)
            set_tests_properties(${test} ${test}.checked PROPERTIES
                SKIP_REGULAR_EXPRESSION "FERRY_ERR_NO_DEVICE: ferry_device_find")
        endif()
    endforeach()

    add_test(NAME example.${name}.usage COMMAND ${target} abacus)
    set_tests_properties(example.${name}.usage PROPERTIES
        PASS_REGULAR_EXPRESSION "'abacus'.*usage: ${name}")
endfunction()

ferry_add_example(cg 13)
ferry_add_example(heat 131 505)
ferry_add_example(nas_ep S)
ferry_add_example(openmp_interop 4099)
# These sizes leave a part of a tile in each dimension.
ferry_add_example(transpose 333 197)
ferry_add_example(matmul 131 70 91)
ferry_add_example(nbody 1031)

if(FERRY_FORTRAN)
    ferry_add_example(fortran_particles 10007)
    target_sources(ferry-example-fortran-particles PRIVATE fortran_particles.f90)
    target_link_libraries(ferry-example-fortran-particles PRIVATE ferry::fortran)
    # Only Clang can link the kernel's device code.
    set_target_properties(ferry-example-fortran-particles PROPERTIES LINKER_LANGUAGE C)
endif()

# Clang only compiles calls to cuBLAS, so it may be of a later CUDA than FERRY_CUDA_ROOT's.
if(FERRY_HAVE_CUDA)
    find_path(FERRY_CUBLAS_HEADERS cublas_v2.h HINTS "${FERRY_CUDA_ROOT}" /usr/local/cuda
              PATH_SUFFIXES include DOC "cuBLAS's headers, for the example that calls it")
    find_library(FERRY_CUBLAS_LIBRARY cublas HINTS "${FERRY_CUBLAS_HEADERS}/.."
                 PATH_SUFFIXES lib64 lib DOC "cuBLAS, for the example that calls it")
    if(FERRY_CUBLAS_HEADERS AND FERRY_CUBLAS_LIBRARY)
        ferry_add_example(cublas_interop GPU_ONLY 331)
        target_include_directories(ferry-example-cublas-interop SYSTEM PRIVATE
                                   "${FERRY_CUBLAS_HEADERS}")
        target_link_libraries(ferry-example-cublas-interop PRIVATE "${FERRY_CUBLAS_LIBRARY}")
    else()
        message(STATUS "Ferry: the cuBLAS example is left out, because there is no cuBLAS")
    endif()
endif()

# tests/mpi/ runs these, on several numbers of ranks.
if(TARGET ferry-mpi)
    foreach(name IN ITEMS particles poisson)
        ferry_add_executable(ferry-example-${name} ${name}.c)
        set_target_properties(ferry-example-${name} PROPERTIES OUTPUT_NAME ${name})
        target_link_libraries(ferry-example-${name} PRIVATE ferry::mpi)
    endforeach()
endif()
