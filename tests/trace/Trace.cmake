ferry_add_suite(trace)
ferry_link_archives(test-trace libjansson-dev jansson)
set_property(SOURCE trace/timeline/regions.c APPEND PROPERTY COMPILE_OPTIONS
             -Xarch_host -gline-tables-only)

if(FERRY_HAVE_CUDA AND EXISTS "${FERRY_CUDA_ROOT}/include/nvtx3/nvToolsExt.h")
    add_library(test-profiler MODULE support/profiler/profiler.c)
    target_include_directories(test-profiler SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
    ferry_enable_warnings(test-profiler)
    target_compile_definitions(test-trace PRIVATE "TEST_PROFILER=\"$<TARGET_FILE:test-profiler>\"")
    add_dependencies(test-trace test-profiler)
endif()
