# Installs Ferry, moves it, and builds consumer/ with CMake and with pkg-config.
#
# MPIRUN is the command for two ranks, joined by '|'. MPIFORT may be empty.

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}" OUTPUT_VARIABLE output
                    ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_two_ranks program)
    string(REPLACE "|" ";" mpirun "${MPIRUN}")
    run(${mpirun} "${work}/${program}")
    if(NOT output STREQUAL "2 ranks\n2 ranks\n")
        message(FATAL_ERROR "${work}/${program} did not count two ranks.")
    endif()
endfunction()

execute_process(COMMAND mktemp --directory --tmpdir ferry-mpi.XXXXXX OUTPUT_VARIABLE work
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${work}")
run("${CMAKE_COMMAND}" --install "${FERRY_BUILD_DIR}" --config "${FERRY_CONFIG}"
    --component library --prefix "${work}/staged")
file(RENAME "${work}/staged" "${work}/prefix")

set(ENV{PKG_CONFIG_PATH} "${work}/prefix/${FERRY_LIBDIR}/pkgconfig")

function(build_both_ways language source package compiler wrapper)
    run("${CMAKE_COMMAND}" -G "${GENERATOR}" -S consumer -B ${language} -DLANGUAGE=${language}
        "-DCMAKE_PREFIX_PATH=${work}/prefix" "-DCMAKE_${language}_COMPILER=${compiler}"
        "-DMPI_${language}_COMPILER=${wrapper}")
    run("${CMAKE_COMMAND}" --build ${language})
    expect_two_ranks(${language}/consumer)

    run(pkg-config --cflags --libs ${package})
    separate_arguments(flags UNIX_COMMAND "${output}")
    run("${wrapper}" -o wrapped consumer/${source} ${flags})
    expect_two_ranks(wrapped)
endfunction()

build_both_ways(C main.c ferry-mpi "${COMPILER}" "${MPICC}")
if(MPIFORT)
    build_both_ways(Fortran main.f90 ferry-mpi-fortran "${FORTRAN_COMPILER}" "${MPIFORT}")
endif()
file(REMOVE_RECURSE "${work}")
