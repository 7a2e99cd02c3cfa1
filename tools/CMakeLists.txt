ferry_add_executable(ferry-info ferry-info.c)
install(TARGETS ferry-info COMPONENT tools)

if(FERRY_BUILD_TESTS)
    add_test(NAME ferry-info
             COMMAND "${CMAKE_COMMAND}" -DFERRY_INFO=$<TARGET_FILE:ferry-info>
                     -DFERRY_HAVE_CPU_DEVICES=${FERRY_HAVE_CPU_DEVICES}
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/test-ferry-info.cmake")
    set_tests_properties(ferry-info PROPERTIES LABELS toolchain)
endif()
