# Tests of the manual. programs.py says how a page gives a program and its output.

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${pages} "${PROJECT_SOURCE_DIR}/README.md" pages.py programs.py)

set(programs_script ${python} "${CMAKE_CURRENT_SOURCE_DIR}/programs.py" "${PROJECT_SOURCE_DIR}")
execute_process(COMMAND ${programs_script} --extract "${CMAKE_CURRENT_BINARY_DIR}"
                OUTPUT_VARIABLE programs COMMAND_ERROR_IS_FATAL ANY)
if(NOT programs)
    message(FATAL_ERROR "tests/docs/programs.py found no program in the manual.")
endif()

foreach(name IN LISTS programs)
    file(GLOB source "${CMAKE_CURRENT_BINARY_DIR}/${name}.*")
    file(STRINGS "${source}" uses_mpi REGEX "<ferry/mpi\\.h>")
    set(component ferry::ferry)
    if(uses_mpi)
        set(component ferry::mpi)
    elseif(source MATCHES "\\.f90$")
        set(component ferry::fortran)
    endif()
    if(NOT TARGET ${component})
        continue()
    endif()
    ferry_add_executable(docs-${name} "${source}")
    target_link_libraries(docs-${name} PRIVATE ${component})
    if(FERRY_SANITIZE) # whose runtime is Clang's
        set_target_properties(docs-${name} PROPERTIES LINKER_LANGUAGE C)
    endif()
    # Generated sources are not for the linter.
    set_target_properties(docs-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

    set(run ${programs_script} --run ${name} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:docs-${name}>)
    add_test(NAME docs.${name} COMMAND ${run})
    # The host would hide a pointer that a device cannot use.
    if(FERRY_HAVE_CPU_DEVICES)
        add_test(NAME docs.${name}.cpu.checked COMMAND ${run})
        set_tests_properties(docs.${name}.cpu.checked PROPERTIES
            ENVIRONMENT "FERRY_DEVICE=cpu;FERRY_CHECK=1" LABELS checked)
    endif()
endforeach()

add_test(NAME docs.references
         COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/references.py" "${PROJECT_SOURCE_DIR}"
                 "${CMAKE_C_COMPILER}" -E)
add_test(NAME docs.checks COMMAND ${python} -m unittest discover "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(docs.references docs.checks PROPERTIES LABELS toolchain)
