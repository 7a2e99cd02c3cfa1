# The contract of the back ends.
ferry_add_suite(backends)
set_target_properties(test-backends PROPERTIES FERRY_STATIC_RUNTIME ON) # for its hidden names
target_include_directories(test-backends PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/offload")
set(numbers ${FERRY_GPU_ARCH})
list(TRANSFORM numbers REPLACE "^sm_(.*)" "\\1,")
list(TRANSFORM numbers REPLACE "^gfx(.*)" "0x\\1,")
list(JOIN numbers "" numbers)
target_compile_definitions(test-backends PRIVATE TEST_ARCHITECTURES=${numbers})
# It counts the CPU time of the GPU driver's threads too, which other processes' work wakes.
set_tests_properties(backends.tasks PROPERTIES RUN_SERIAL ON)

# Without libomptarget there is no omp_target_memcpy_rect().
if(FERRY_OFFLOAD)
    ferry_register_topic(memory copies memory.copies.openmp)
    set_tests_properties(memory.copies.openmp PROPERTIES ENVIRONMENT FERRY_COPY=openmp LABELS openmp)
endif()

# The sanitizers' builds have only the host, which takes OpenMP's streams when it is asked to.
if(FERRY_SANITIZE)
    foreach(test IN ITEMS "runtime;queues" "runtime;events" "memory;copies" "graphs;replay")
        list(JOIN test . name)
        ferry_register_topic(${test} ${name}.tasks)
        set_tests_properties(${name}.tasks PROPERTIES ENVIRONMENT FERRY_ENGINE=tasks LABELS tasks)
    endforeach()
endif()
