# Tests that need no GPU, since they run against the stand-in for NVIDIA's driver in driver/.

add_subdirectory(driver)

function(ferry_use_standin test)
    set_tests_properties(${test} PROPERTIES
        LABELS standin
        ENVIRONMENT "FERRY_TEST_DEVICES=gpu;${ARGN}"
        ENVIRONMENT_MODIFICATION
            "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:standin-driver>")
endfunction()

# The topics of other suites that check the results of no kernel but those that it imitates.
function(ferry_repeat_on_standin suite)
    foreach(topic IN LISTS ARGN)
        ferry_register_topic(${suite} ${topic} ${suite}.${topic}.standin)
        ferry_use_standin(${suite}.${topic}.standin FERRY_ENGINE=stream)
    endforeach()
endfunction()

# The task engine, which is all that a build without the CUDA back end has.
function(ferry_repeat_tasks_on_standin suite)
    foreach(topic IN LISTS ARGN)
        ferry_register_topic(${suite} ${topic} ${suite}.${topic}.tasks.standin)
        ferry_use_standin(${suite}.${topic}.tasks.standin FERRY_ENGINE=tasks
                          LD_PRELOAD=$<TARGET_FILE:standin-driver>)
    endforeach()
endfunction()

if(FERRY_HAVE_ALL_ALGORITHMS)
    ferry_repeat_tasks_on_standin(algorithms kernel_error)
endif()
ferry_repeat_tasks_on_standin(graphs host_functions lifetime replay)
ferry_repeat_tasks_on_standin(runtime events)
ferry_repeat_tasks_on_standin(backends devices rect streams)
if(NOT FERRY_HAVE_CUDA)
    return()
endif()

if(NOT FERRY_HAVE_CPU_DEVICES)
    add_library(test-preloaded MODULE preloaded.c)
    ferry_enable_warnings(test-preloaded)
    add_test(NAME process.preloaded.standin COMMAND ferry-info)
    ferry_use_standin(process.preloaded.standin LD_PRELOAD=$<TARGET_FILE:test-preloaded>)
    set_tests_properties(process.preloaded.standin PROPERTIES
        PASS_REGULAR_EXPRESSION "in time.*gpu:0")
endif()

ferry_add_suite(paths)
target_link_libraries(test-paths PRIVATE test-gpu-support)
list(JOIN FERRY_NVIDIA_ARCHS , numbers)
string(REPLACE sm_ "" numbers ${numbers})
target_compile_definitions(test-paths PRIVATE TEST_ARCHITECTURES=${numbers})
add_dependencies(test-paths standin-driver)
get_target_property(topics test-paths FERRY_REPEATED_TOPICS)
foreach(topic IN LISTS topics)
    ferry_use_standin(paths.${topic})
endforeach()

ferry_repeat_on_standin(engines choice events fallback faults interop native order pool room shared)
ferry_repeat_on_standin(graphs copies host_functions lifetime refusals replay)
ferry_repeat_on_standin(runtime events)
ferry_repeat_on_standin(stress cycles)
foreach(sweep IN ITEMS buffers kernels)
    add_test(NAME stress.exhaustion.${sweep}.standin COMMAND test-stress exhaustion ${sweep}_*)
    ferry_use_standin(stress.exhaustion.${sweep}.standin FERRY_ENGINE=stream)
endforeach()

if(NOT FERRY_HAVE_ALL_ALGORITHMS)
    return()
endif()
ferry_repeat_on_standin(algorithms kernel_error)
add_test(NAME constructs.default_queue.standin COMMAND test-constructs default_queue nor_does_a_data*)
ferry_use_standin(constructs.default_queue.standin FERRY_ENGINE=stream)
ferry_repeat_on_standin(process fork)
foreach(test IN ITEMS "arguments;a_gpu_refuses_those*" "locals;constant_tables*")
    list(GET test 0 topic)
    add_test(NAME kernels.${topic}.standin COMMAND test-kernels ${test})
    ferry_use_standin(kernels.${topic}.standin FERRY_ENGINE=stream)
endforeach()
