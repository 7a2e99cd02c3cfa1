# The templates: mistakes in their parameters, a user's floating-point flags, and shared memory.

add_test(NAME toolchain.parameters
         COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/parameters.py")
set_tests_properties(toolchain.parameters PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER}" LABELS toolchain TIMEOUT 120)

ferry_add_suite(floats)
ferry_repeat_suite(floats gpu_path FERRY_CPU_ALGORITHMS=gpu)
target_link_options(test-floats PRIVATE -ffast-math)
set_property(SOURCE floats/fast_math.c APPEND PROPERTY COMPILE_OPTIONS -ffast-math)
set_property(SOURCE floats/unannounced.c APPEND PROPERTY COMPILE_OPTIONS
             -fno-honor-nans -funsafe-math-optimizations -fdenormal-fp-math=preserve-sign)
# Parts of Ferry as a project with -ffast-math would build them. They replace the usual ones.
foreach(name IN ITEMS builtin host)
    ferry_add_objects(test-floats-${name} "${PROJECT_SOURCE_DIR}/offload/histogram/${name}.c")
    target_compile_options(test-floats-${name} BEFORE PRIVATE -ffast-math)
    set_target_properties(test-floats-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_sources(test-floats PRIVATE $<TARGET_OBJECTS:test-floats-${name}>)
endforeach()
target_compile_definitions(test-floats-builtin PRIVATE BITS=32 IS_FLOAT=1)
target_link_libraries(test-floats-builtin PRIVATE ferry-kernel-flags)

# The topic shared_memory lowers a device's limit, which no public call does.
target_include_directories(test-algorithms PRIVATE "${PROJECT_SOURCE_DIR}/src")
if(FERRY_HAVE_CUDA)
    # The stand-in driver has a GPU's limits, but does not run these kernels.
    add_test(NAME algorithms.shared_memory.standin COMMAND test-algorithms shared_memory *_fit*)
    set_tests_properties(algorithms.shared_memory.standin PROPERTIES
        LABELS standin
        ENVIRONMENT FERRY_TEST_DEVICES=gpu
        ENVIRONMENT_MODIFICATION
            "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:standin-driver>")
endif()
