# Mistakes that must not compile. The flags are those that ferry::ferry exports, with no -Werror.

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

ferry_add_compile_test(correct_use)
ferry_refuse(launch_other_type "incompatible pointer types passing" INPUT_TYPE=float)
ferry_refuse(launch_other_sign "with different sign" INPUT_TYPE=int)
ferry_refuse(launch_const_output "discards qualifiers" "OUTPUT_TYPE=const unsigned")
ferry_refuse(kernel_wrong_list "incompatible function pointer" LISTED_TYPE=void)
ferry_refuse(kernel_over_1_kib "1 KiB" PAYLOAD_BYTES=1009)
ferry_refuse(matrix_other_type "not pointers to compatible types" SOURCE_TYPE=int)
ferry_refuse(matrix_void "incomplete element type" SOURCE_TYPE=void DESTINATION_TYPE=void)
ferry_refuse(argmin_other_type "pointer" EXTREME_TYPE=float)
