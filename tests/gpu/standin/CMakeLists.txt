# Tests that need no GPU, since they run against the stand-in for NVIDIA's driver in driver/.

file(GLOB sources CONFIGURE_DEPENDS driver/*.c)
add_library(standin-driver SHARED ${sources})
# Ferry opens libcuda.so.1, and libomptarget opens the link to it, libcuda.so.
set_target_properties(standin-driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY driver)
string(REPLACE "sm_" "" architecture ${FERRY_GPU_ARCH})
target_compile_definitions(standin-driver PRIVATE _GNU_SOURCE ARCHITECTURE=${architecture})
target_include_directories(standin-driver PRIVATE
    ../.. "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/offload")
target_include_directories(standin-driver SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
# Its threads may outlast a dlclose(). libomptarget takes one function by its older name.
target_link_options(standin-driver PRIVATE
    LINKER:-z,nodelete LINKER:--defsym=cuEventDestroy=cuEventDestroy_v2)
target_link_libraries(standin-driver PRIVATE pthread)
ferry_enable_warnings(standin-driver)

function(ferry_use_standin test)
    set_tests_properties(${test} PROPERTIES
        LABELS standin
        ENVIRONMENT "FERRY_TEST_DEVICES=gpu;${ARGN}"
        ENVIRONMENT_MODIFICATION
            "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:standin-driver>")
endfunction()

ferry_add_suite(paths)
target_link_libraries(test-paths PRIVATE test-gpu-support)
add_dependencies(test-paths standin-driver)
get_target_property(topics test-paths FERRY_REPEATED_TOPICS)
foreach(topic IN LISTS topics)
    ferry_use_standin(paths.${topic})
endforeach()

# The topics of other suites that check the results of no kernel but those that it imitates.
function(ferry_repeat_on_standin suite)
    foreach(topic IN LISTS ARGN)
        ferry_register_topic(${suite} ${topic} ${suite}.${topic}.standin)
        ferry_use_standin(${suite}.${topic}.standin FERRY_ENGINE=stream)
    endforeach()
endfunction()

ferry_repeat_on_standin(engines choice events fallback faults interop native order pool room shared)
ferry_repeat_on_standin(algorithms kernel_error)
ferry_repeat_on_standin(graphs copies host_functions lifetime refusals replay)
ferry_repeat_on_standin(runtime events)
ferry_repeat_on_standin(process fork)
ferry_repeat_on_standin(stress cycles)
foreach(sweep IN ITEMS buffers kernels)
    add_test(NAME stress.exhaustion.${sweep}.standin COMMAND test-stress exhaustion ${sweep}_*)
    ferry_use_standin(stress.exhaustion.${sweep}.standin FERRY_ENGINE=stream)
endforeach()
foreach(test IN ITEMS "arguments;a_gpu_refuses_those*" "locals;constant_tables*")
    list(GET test 0 topic)
    add_test(NAME kernels.${topic}.standin COMMAND test-kernels ${test})
    ferry_use_standin(kernels.${topic}.standin FERRY_ENGINE=stream)
endforeach()
