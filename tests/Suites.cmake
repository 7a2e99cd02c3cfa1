# The functions that turn folders of cmocka tests into executables and CTest tests.

function(ferry_register_topic suite topic test)
    add_test(NAME ${test} COMMAND test-${suite} ${topic})
    set_tests_properties(${test} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

# ferry_add_suite(folder): builds test-<folder>, and adds the test <folder>.<topic> for each topic.
#
# A topic is a source file in the folder, or a subfolder of them. A suite is one executable, since
# linking with offload is slow. A topic called `large` gets that label, and runs alone.
function(ferry_add_suite suite)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${suite}/*.c)
    set(topics "")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "^${suite}/([^/.]+).*$" "\\1" topic "${source}")
        set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS TEST_TOPIC="${topic}")
        list(APPEND topics ${topic})
    endforeach()
    list(REMOVE_DUPLICATES topics)

    ferry_add_executable(test-${suite} ${sources})
    target_link_libraries(test-${suite} PRIVATE test-support)
    foreach(topic IN LISTS topics)
        ferry_register_topic(${suite} ${topic} ${suite}.${topic})
    endforeach()
    if("large" IN_LIST topics)
        set_tests_properties(${suite}.large PROPERTIES LABELS large RUN_SERIAL ON TIMEOUT 600)
        list(REMOVE_ITEM topics large)
    endif()
    set_target_properties(test-${suite} PROPERTIES FERRY_REPEATED_TOPICS "${topics}")
endfunction()

# ferry_repeat_suite(folder variant NAME=value...): adds <folder>.<topic>.<variant>, which runs
# under those environment variables, for each topic but `large`. The variant is also its label.
function(ferry_repeat_suite suite variant)
    get_target_property(topics test-${suite} FERRY_REPEATED_TOPICS)
    foreach(topic IN LISTS topics)
        set(test ${suite}.${topic}.${variant})
        ferry_register_topic(${suite} ${topic} ${test})
        set_tests_properties(${test} PROPERTIES ENVIRONMENT "${ARGN}" LABELS ${variant})
    endforeach()
endfunction()

# ferry_repeat_suite_checked(folder [topics to leave out...]): repeats it in the checking mode. The
# other findings are statuses, which the tests look at.
function(ferry_repeat_suite_checked suite)
    get_target_property(topics test-${suite} FERRY_REPEATED_TOPICS)
    list(REMOVE_ITEM topics ${ARGN})
    foreach(topic IN LISTS topics)
        set(test ${suite}.${topic}.checked)
        ferry_register_topic(${suite} ${topic} ${test})
        set_tests_properties(${test} PROPERTIES ENVIRONMENT FERRY_CHECK=1 LABELS checked
                             FAIL_REGULAR_EXPRESSION "FERRY_ERR_(LEAK|RACE)")
    endforeach()
endfunction()

# ferry_link_archives(target package names...): links static libraries, so that the tests also run
# on a machine that lacks them.
function(ferry_link_archives target package)
    foreach(name IN LISTS ARGN)
        string(TOUPPER "FERRY_${name}_ARCHIVE" archive)
        find_library(${archive} lib${name}.a)
        if(NOT ${archive})
            message(FATAL_ERROR "The tests need lib${name}.a. Install it (Debian: ${package}), "
                                "or set FERRY_BUILD_TESTS=OFF.")
        endif()
        target_link_libraries(${target} PRIVATE "${${archive}}")
    endforeach()
endfunction()
