# ferry_add_example(name [argument...]) builds name.c, and tests it with the arguments.
function(ferry_add_example name)
    string(REPLACE "_" "-" target "ferry-example-${name}")
    ferry_add_executable(${target} ${name}.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    if(NOT FERRY_BUILD_TESTS)
        return()
    endif()

    set(kinds host)
    if(FERRY_OFFLOAD)
        list(APPEND kinds cpu)
    endif()
    if(FERRY_GPU_ARCH)
        list(APPEND kinds gpu)
    endif()
    foreach(kind IN LISTS kinds)
        add_test(NAME example.${name}.${kind} COMMAND ${target} ${ARGN})
        set_tests_properties(example.${name}.${kind} PROPERTIES ENVIRONMENT FERRY_DEVICE=${kind})
    endforeach()
    # A GPU is the only kind that a build can have and a machine can lack.
    if(FERRY_GPU_ARCH)
        set_tests_properties(example.${name}.gpu PROPERTIES
            SKIP_REGULAR_EXPRESSION "FERRY_ERR_NO_DEVICE: ferry_device_find")
    endif()

    add_test(NAME example.${name}.usage COMMAND ${target} abacus)
    set_tests_properties(example.${name}.usage PROPERTIES
        PASS_REGULAR_EXPRESSION "'abacus'.*usage: ${name}")
endfunction()

ferry_add_example(heat 131 505)
ferry_add_example(nas_ep S)
ferry_add_example(openmp_interop)
# These sizes leave a part of a tile in each dimension.
ferry_add_example(transpose 333 197)
ferry_add_example(matmul 131 70 91)
ferry_add_example(nbody 1031)
