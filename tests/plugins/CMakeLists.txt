# One source in two shared libraries, as a Makefile builds them: with nothing to tell them apart.

foreach(digit IN ITEMS 1 2)
    add_library(plugin-${digit} MODULE plugin.c)
    target_compile_definitions(plugin-${digit} PRIVATE DIGIT=${digit})
    target_compile_options(plugin-${digit} PRIVATE -UFERRY_UNIT)
    target_link_libraries(plugin-${digit} PRIVATE ferry::ferry)
    ferry_enable_warnings(plugin-${digit})
endforeach()

# Like Python, it has neither Ferry nor OpenMP.
add_executable(plugin-loader loader.c)
target_include_directories(plugin-loader PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(plugin-loader PRIVATE ${CMAKE_DL_LIBS})
ferry_enable_warnings(plugin-loader)

foreach(scope IN ITEMS local global)
    add_test(NAME plugins.${scope}
             COMMAND plugin-loader ${scope} $<TARGET_FILE:plugin-1> $<TARGET_FILE:plugin-2>)
    # They print nothing if all is right, at exit either.
    set_tests_properties(plugins.${scope} PROPERTIES FAIL_REGULAR_EXPRESSION "." TIMEOUT 300)
endforeach()
