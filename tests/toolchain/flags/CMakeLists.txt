# Programs that are built against an installed Ferry, with the flags of real projects.

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(NAME toolchain.flags.install
         COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --config $<CONFIG>
                 --component library --prefix "${prefix}")
set_tests_properties(toolchain.flags.install PROPERTIES LABELS toolchain FIXTURES_SETUP installed)

function(ferry_add_installed_test name)
    add_test(NAME toolchain.flags.${name} COMMAND ${ARGN})
    set_tests_properties(toolchain.flags.${name} PROPERTIES
        LABELS toolchain FIXTURES_REQUIRED installed TIMEOUT 120)
endfunction()

# Takes the variables that build.cmake lists, each followed by its values.
function(ferry_add_flags_test name)
    set(variables SOURCES FLAGS LINKER ERRORS PTX_HAS PTX_LACKS)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "${variables}")
    set(definitions "")
    foreach(variable IN LISTS variables)
        list(JOIN given_${variable} $<SEMICOLON> values)
        list(APPEND definitions "-D${variable}=${values}")
    endforeach()
    ferry_add_installed_test(${name} "${CMAKE_COMMAND}" ${definitions} "-DPREFIX=${prefix}"
        "-DLIBDIR=${CMAKE_INSTALL_LIBDIR}" "-DCOMPILER=${CMAKE_C_COMPILER}"
        "-DDEVICES=host$<$<BOOL:${FERRY_HAVE_CPU_DEVICES}>:$<SEMICOLON>cpu>"
        "-DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${name}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/build.cmake")
endfunction()

set(program SOURCES main.c own_region.c)
ferry_add_flags_test(hardened ${program} FLAGS -O2 -g -fcf-protection -fstack-protector-strong
    -fstack-clash-protection -D_FORTIFY_SOURCE=2 -fexceptions -Wl,-z,relro,-z,now,--as-needed)
ferry_add_flags_test(tuned ${program} FLAGS -O3 -march=native -flto -ffunction-sections
    -DINTRINSICS -fuse-ld=lld -Wl,--gc-sections)
ferry_add_flags_test(unoptimised ${program} FLAGS -O0 -g)
ferry_add_installed_test(own_level "${CMAKE_CTEST_COMMAND}" --build-and-test
    "${CMAKE_CURRENT_SOURCE_DIR}/own_level" "${CMAKE_CURRENT_BINARY_DIR}/own_level"
    --build-generator "${CMAKE_GENERATOR}"
    --build-options "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_PREFIX_PATH=${prefix}")

if(FERRY_OFFLOAD AND FERRY_GCC)
    ferry_add_flags_test(linked_by_gcc SOURCES runtime_free.c FLAGS -O1 LINKER "${FERRY_GCC}"
        ERRORS ferry_link_kernels_with_clang)
endif()

if(FERRY_GPU_ARCH AND NOT FERRY_HAVE_CPU_DEVICES)
    ferry_add_flags_test(own_cpu_target ${program} FLAGS -O2 -fopenmp-targets=${FERRY_HOST_TRIPLE})
endif()

if(FERRY_GPU_ARCH)
    ferry_add_flags_test(impossible_kernels SOURCES impossible.c FLAGS -O2
        ERRORS "'varying' has a variable-length array.*constant length"
               "'look_up' uses the variable 'digits'.*begin declare target"
               "'nesting' needs omp_get_level"
               "'spreading' needs __kmpc_distribute")
endif()

if(FERRY_NVIDIA_ARCHS)
    ferry_add_flags_test(wide_numbers SOURCES wide.c FLAGS -O2 ERRORS "'adding' .*long double")
    ferry_add_flags_test(unified_memory SOURCES unified.c FLAGS -O2)
    ferry_add_flags_test(no_device_runtime SOURCES runtime_free.c FLAGS -O2
        PTX_HAS 123456789 987654321 PTX_LACKS "malloc|__kmpc_alloc_shared")
    # With no -O flag the link is optimised, and the object is not.
    ferry_add_flags_test(unoptimised_object SOURCES runtime_free.c FLAGS -g
        PTX_HAS 123456789 987654321 PTX_LACKS malloc)
endif()
