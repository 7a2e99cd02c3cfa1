ferry_add_executable(ferry-info ferry-info.c)
set(built_for ${CMAKE_SYSTEM_PROCESSOR} ${FERRY_GPU_ARCH})
list(JOIN built_for ", " built_for)
target_compile_definitions(ferry-info PRIVATE
    "BUILT_FOR=\"${built_for}\"" KNOWS_LLVM=$<BOOL:${FERRY_KNOWS_LLVM}>)
install(TARGETS ferry-info COMPONENT tools)

if(FERRY_BUILD_TESTS)
    add_test(NAME ferry-info
             COMMAND "${CMAKE_COMMAND}" -DFERRY_INFO=$<TARGET_FILE:ferry-info>
                     -DFERRY_HAVE_CPU_DEVICES=${FERRY_HAVE_CPU_DEVICES}
                     -DFERRY_KNOWS_LLVM=${FERRY_KNOWS_LLVM}
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/test-ferry-info.cmake")
    set_tests_properties(ferry-info PROPERTIES LABELS toolchain)
endif()
