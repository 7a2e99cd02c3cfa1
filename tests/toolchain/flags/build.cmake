# Builds SOURCES of this folder in WORK_DIR against the Ferry in PREFIX, through pkg-config.
#
# FLAGS        for the compiler and the linker. They follow Ferry's, where they can do most harm.
# LINKER       another compiler, which links with the flags of ferry-gcc
# ERRORS       patterns that the link's errors must match
# PTX_HAS      patterns that the GPU's code must match
# PTX_LACKS    a pattern that it must not
#
# Without any of the last three, the program must run, and find each of DEVICES right.

cmake_minimum_required(VERSION 3.25)

function(ask_pkg_config result)
    execute_process(COMMAND pkg-config ${ARGN} OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(flags UNIX_COMMAND "${flags}")
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(expect text)
    foreach(pattern IN LISTS ARGN)
        if(NOT text MATCHES "${pattern}")
            message(FATAL_ERROR "'${pattern}' is missing from:\n${text}")
        endif()
    endforeach()
endfunction()

file(REMOVE_RECURSE "${WORK_DIR}")
file(MAKE_DIRECTORY "${WORK_DIR}")
set(ENV{PKG_CONFIG_PATH} "${PREFIX}/${LIBDIR}/pkgconfig")
ask_pkg_config(compile_flags --cflags ferry)
if(LINKER)
    ask_pkg_config(link_flags --libs ferry-gcc)
else()
    set(LINKER "${COMPILER}")
    ask_pkg_config(link_flags --libs ferry)
endif()
if(PTX_HAS)
    list(APPEND link_flags -Wl,--save-temps)
endif()

list(TRANSFORM SOURCES REPLACE "c$" o OUTPUT_VARIABLE objects)
list(TRANSFORM SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
execute_process(COMMAND "${COMPILER}" -c ${SOURCES} ${compile_flags} ${FLAGS}
                        -Wno-unused-command-line-argument
                WORKING_DIRECTORY "${WORK_DIR}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${LINKER}" -o program ${objects} ${link_flags} ${FLAGS}
                WORKING_DIRECTORY "${WORK_DIR}" RESULT_VARIABLE failed ERROR_VARIABLE errors)

if(ERRORS)
    expect("${failed}" "^1$")
    expect("${errors}" ${ERRORS})
elseif(failed)
    message(FATAL_ERROR "${errors}")
elseif(PTX_HAS)
    file(GLOB assembly "${WORK_DIR}/*nvptx*.s")
    list(GET assembly -1 assembly)
    file(READ "${assembly}" ptx)
    expect("${ptx}" ${PTX_HAS})
    if(ptx MATCHES "${PTX_LACKS}")
        message(FATAL_ERROR "${assembly} has '${CMAKE_MATCH_0}'.")
    endif()
else()
    execute_process(COMMAND "${WORK_DIR}/program" OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE
                    COMMAND_ERROR_IS_FATAL ANY)
    list(TRANSFORM DEVICES APPEND ": right")
    expect("${output}" ${DEVICES})
endif()
