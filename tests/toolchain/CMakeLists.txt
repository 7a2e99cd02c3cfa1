# Mistakes that must not compile, and the headers in other languages and compilers.

# The flags are those that ferry::ferry exports, with no -Werror.
function(ferry_add_compile_test name)
    list(TRANSFORM ARGN PREPEND -D)
    add_test(NAME toolchain.${name}
             COMMAND "${CMAKE_C_COMPILER}" -std=c17 -fsyntax-only -fopenmp ${FERRY_POINTER_FLAGS}
                     "-I${PROJECT_SOURCE_DIR}/include" ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/misuse.c")
    set_tests_properties(toolchain.${name} PROPERTIES LABELS toolchain TIMEOUT 60)
endfunction()

# ferry_refuse(name error definitions...): with these definitions, misuse.c gives this error.
function(ferry_refuse name error)
    ferry_add_compile_test(${name} ${ARGN})
    set_tests_properties(toolchain.${name} PROPERTIES PASS_REGULAR_EXPRESSION "error: [^\n]*${error}")
endfunction()

# The same, where it must be the first error.
function(ferry_refuse_first name error)
    ferry_refuse(${name} "${error}" ${ARGN})
    set_tests_properties(toolchain.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "^[^\n]*error: [^\n]*${error}")
endfunction()

ferry_add_compile_test(correct_use)
ferry_refuse(launch_other_type "incompatible pointer types passing" INPUT_TYPE=float)
ferry_refuse(launch_other_sign "with different sign" INPUT_TYPE=int)
ferry_refuse(launch_const_output "discards qualifiers" "OUTPUT_TYPE=const unsigned")
set(not_its_types "the types listed for add are not those of its parameters")
ferry_refuse_first(kernel_stale_type "${not_its_types}" "LIST=int *, const unsigned *, payload")
ferry_refuse_first(kernel_missing_type "${not_its_types}" "LIST=unsigned *, payload")
ferry_refuse_first(kernel_listed_item "delete ferry_item"
                   "LIST=ferry_item, unsigned *, const unsigned *, payload")
ferry_refuse_first(kernel_named_pointer "delete their names"
                   "LIST=unsigned *out, const unsigned *in, payload extra")
ferry_refuse_first(kernel_named_value "delete their names"
                   "LIST=unsigned *, const unsigned *, payload extra")
add_test(NAME toolchain.sanitized_device
         COMMAND "${CMAKE_C_COMPILER}" -fsyntax-only -fopenmp ${FERRY_TARGET_FLAGS}
                 -fopenmp-targets=${FERRY_HOST_TRIPLE}
                 --offload-device-only -fsanitize=address -x c "-I${PROJECT_SOURCE_DIR}/include"
                 "${PROJECT_SOURCE_DIR}/include/ferry/kernel.h")
set_tests_properties(toolchain.sanitized_device PROPERTIES
    LABELS toolchain PASS_REGULAR_EXPRESSION "error: [^\n]*-DFERRY_OFFLOAD=OFF")
ferry_refuse(kernel_over_1_kib "1 KiB" PAYLOAD_BYTES=1009)
ferry_refuse(matrix_other_type "not pointers to compatible types" SOURCE_TYPE=int)
ferry_refuse(matrix_void "incomplete element type" SOURCE_TYPE=void DESTINATION_TYPE=void)
ferry_refuse(argmin_other_type "pointer" EXTREME_TYPE=float)
include(Templates.cmake)

# What follows is the same in every build, or needs all of the library.
if(FERRY_SANITIZE)
    return()
endif()

function(ferry_add_headers_test name compiler language standard)
    add_test(NAME toolchain.headers.${name}
             COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${compiler}" -DLANGUAGE=${language}
                     -DSTANDARD=${standard} "-DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN}
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/headers.cmake")
    set_tests_properties(toolchain.headers.${name} PROPERTIES LABELS toolchain TIMEOUT 300)
endfunction()

list(JOIN FERRY_GPU_ARCH , archs)
set(by_clang -DKERNELS=ON -DLENIENCY=${FERRY_COUNTER_FLAG})
# The rest of the build has the GPU's pass in C17.
ferry_add_headers_test(c17 "${CMAKE_C_COMPILER}" c c17 ${by_clang})
ferry_add_headers_test(c23 "${CMAKE_C_COMPILER}" c c23 ${by_clang} -DGPU_ARCH=${archs})
ferry_add_headers_test(cxx17 "${CMAKE_C_COMPILER}" c++ c++17 ${by_clang}
                       -DGPU_ARCH=${archs})

# ferry_refuse_in_cxx(name error definition), for misuse.cpp.
function(ferry_refuse_in_cxx name error definition)
    add_test(NAME toolchain.${name}
             COMMAND "${CMAKE_C_COMPILER}" -std=c++17 -fsyntax-only -fopenmp -D${definition}
                     "-I${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp")
    set_tests_properties(toolchain.${name} PROPERTIES
        LABELS toolchain PASS_REGULAR_EXPRESSION "error: [^\n]*${error}")
endfunction()

ferry_refuse_in_cxx(cxx_owning_argument "must be trivially copyable" OWNING_ARGUMENT)
ferry_refuse_in_cxx(cxx_other_element "takes integers, floats and doubles" OTHER_ELEMENT)
ferry_refuse_in_cxx(cxx_exact_integers "does not take elements of that type" EXACT_INTEGERS)

function(ferry_add_language_test name)
    add_test(NAME toolchain.${name} COMMAND ${ARGN})
    set(kinds "host: right")
    if(FERRY_HAVE_CPU_DEVICES)
        set(kinds "cpu:0: right\nhost: right")
    endif()
    set_tests_properties(toolchain.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${kinds}\n$")
endfunction()

enable_language(CXX)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    ferry_add_executable(test-cxx-kernels kernels.cpp)
    target_compile_features(test-cxx-kernels PRIVATE cxx_std_17)
    ferry_add_language_test(cxx_kernels test-cxx-kernels)
    ferry_add_executable(test-cxx-tokens tokens.cpp)
    target_compile_features(test-cxx-tokens PRIVATE cxx_std_17)
    ferry_add_language_test(cxx_tokens test-cxx-tokens)
endif()

find_program(FERRY_GCC gcc)
find_program(FERRY_GXX g++)
if(FERRY_GCC AND FERRY_GXX AND NOT CMAKE_CROSSCOMPILING)
    ferry_add_headers_test(gcc_c17 "${FERRY_GCC}" c c17)
    ferry_add_headers_test(gcc_c23 "${FERRY_GCC}" c c2x)
    ferry_add_headers_test(gcc_cxx17 "${FERRY_GXX}" c++ c++17)

    # A project has one C++ compiler, so this is a command of its own.
    set(ferry_link_flags ${FERRY_LINK_OPTIONS} "LINKER:-rpath,$<TARGET_FILE_DIR:ferry-runtime>"
        $<TARGET_FILE:ferry> $<TARGET_FILE:ferry-runtime> ${FERRY_LINK_LIBRARIES})
    list(TRANSFORM ferry_link_flags REPLACE "^LINKER:" "-Wl,")
    list(TRANSFORM ferry_link_flags PREPEND -l REGEX "^[a-z]+$")
    add_custom_command(OUTPUT test-gxx-generic_macros VERBATIM
        DEPENDS ferry ferry-runtime generic_macros.c languages.h
        COMMAND "${FERRY_GXX}" -std=c++17 -fopenmp "-I${PROJECT_SOURCE_DIR}/include"
                -o test-gxx-generic_macros -x c++ "${CMAKE_CURRENT_SOURCE_DIR}/generic_macros.c" -x none
                ${ferry_link_flags})
    add_custom_target(gxx-generic_macros ALL DEPENDS test-gxx-generic_macros)
    ferry_add_language_test(gxx_generic_macros "${CMAKE_CURRENT_BINARY_DIR}/test-gxx-generic_macros")
endif()

add_subdirectory(flags)
