# The same kernels, in programs and libraries that are linked in each way that a user's may be.

function(ferry_give_exercise target wrapped)
    target_sources(${target} PRIVATE exercise.c)
    target_include_directories(${target} PRIVATE ../..)
    target_compile_definitions(${target} PRIVATE WRAPPED=${wrapped})
    ferry_enable_warnings(${target})
endfunction()

# A program with Ferry, which it keeps to itself or exports, and one with no OpenMP at all.
add_library(linking-objects OBJECT main.c)
ferry_give_exercise(linking-objects 1)
target_link_libraries(linking-objects PUBLIC ferry::ferry)
foreach(program IN ITEMS private exporting)
    add_executable(linking-${program})
    target_link_libraries(linking-${program} PRIVATE linking-objects)
endforeach()
set_target_properties(linking-exporting PROPERTIES ENABLE_EXPORTS ON)
add_executable(linking-plain main.c)
target_link_libraries(linking-plain PRIVATE ${CMAKE_DL_LIBS})

# A library that contains Ferry, and one that uses the program's.
foreach(library IN ITEMS containing borrowing)
    add_library(linking-${library} MODULE)
    ferry_give_exercise(linking-${library} 1)
endforeach()
target_link_libraries(linking-containing PRIVATE ferry::ferry)
target_link_libraries(linking-borrowing PRIVATE ferry-kernel-flags ${FERRY_LINK_LIBRARIES})
target_link_options(linking-borrowing PRIVATE ${FERRY_LINK_OPTIONS})

set(options_without_wrap ${FERRY_LINK_OPTIONS})
list(FILTER options_without_wrap EXCLUDE REGEX "--wrap")
add_executable(linking-unwrapped main.c)
ferry_give_exercise(linking-unwrapped 0)
target_link_libraries(linking-unwrapped PRIVATE
    ferry-kernel-flags $<TARGET_FILE:ferry> ferry-runtime ${FERRY_LINK_LIBRARIES})
target_link_options(linking-unwrapped PRIVATE ${options_without_wrap})
add_dependencies(linking-unwrapped ferry)

# The programs print nothing if all is right, at exit either.
function(ferry_add_linking_test name)
    add_test(NAME linking.${name} COMMAND ${ARGN})
    ferry_require_gpu(linking.${name})
    add_test(NAME linking.${name}.standin COMMAND ${ARGN})
    ferry_use_standin(linking.${name}.standin FERRY_REGIONS=openmp) # it has no variables to share
    set_tests_properties(linking.${name} linking.${name}.standin PROPERTIES
        FAIL_REGULAR_EXPRESSION "." TIMEOUT 300)
endfunction()

ferry_add_linking_test(without_wrap linking-unwrapped)
ferry_add_linking_test(own_ferry linking-plain $<TARGET_FILE:linking-containing>)
ferry_add_linking_test(two_ferries linking-private $<TARGET_FILE:linking-containing>)
ferry_add_linking_test(interposed_ferry linking-exporting $<TARGET_FILE:linking-containing>)
ferry_add_linking_test(borrowed_ferry linking-exporting $<TARGET_FILE:linking-borrowing>)
