# Installs Ferry, moves it, and builds consumer/ with CMake and with pkg-config.
#
# MPIRUN is the command for two ranks, joined by '|'.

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

run("${CMAKE_COMMAND}" -G "${GENERATOR}" -S consumer -B build "-DCMAKE_PREFIX_PATH=${work}/prefix"
    "-DCMAKE_C_COMPILER=${COMPILER}" "-DMPI_C_COMPILER=${MPICC}")
run("${CMAKE_COMMAND}" --build build)
expect_two_ranks(build/consumer)

set(ENV{PKG_CONFIG_PATH} "${work}/prefix/${FERRY_LIBDIR}/pkgconfig")
run(pkg-config --cflags --libs ferry-mpi)
separate_arguments(flags UNIX_COMMAND "${output}")
run("${MPICC}" -o wrapped consumer/main.c ${flags})
expect_two_ranks(wrapped)
file(REMOVE_RECURSE "${work}")
