find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(FATAL_ERROR
        "The tests need cmocka. Install it (Debian: libcmocka-dev), or set FERRY_BUILD_TESTS=OFF.")
endif()

add_library(test-support OBJECT arrays.c child.c expect.c gate.c lengths.c runner.c step.c)
target_include_directories(test-support PUBLIC ..)
target_include_directories(test-support SYSTEM PUBLIC "${CMOCKA_INCLUDE_DIR}")
target_compile_definitions(test-support PUBLIC
    _GNU_SOURCE TEST_HAVE_CUDA=$<BOOL:${FERRY_HAVE_CUDA}> TEST_HAVE_OFFLOAD=$<BOOL:${FERRY_OFFLOAD}>
    TEST_HAVE_CPU_DEVICES=$<BOOL:${FERRY_HAVE_CPU_DEVICES}>)
# A test that starts itself again does so through the last word of the emulator's command.
set(emulator "${CMAKE_CROSSCOMPILING_EMULATOR}")
list(POP_BACK emulator program)
target_compile_definitions(test-support PUBLIC TEST_EMULATOR="${program}")
# cmocka 2 renames checks that Debian 12 has only under their old names.
target_compile_definitions(test-support PUBLIC CMOCKA_DISABLE_DEPRECATION_WARNINGS)
target_link_libraries(test-support PUBLIC ferry::ferry "${CMOCKA_LIBRARY}")
ferry_enable_warnings(test-support)
