# Builds a copy of consumer/ in a temporary folder, in one of the ways that users do, and runs it.
#
# ORIGIN      where Ferry comes from: install (the default), archive, git or subdirectory
# BUILD       cmake (the default), or make, which uses pkg-config
# SHAPE       the folder's CMakeLists.txt and Makefile list them; the default is program
# COMPILER    the C compiler
# BUILD_TYPE  CMake's, which may be empty

cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The package must not depend on where it was installed.
function(install_and_move)
    run("${CMAKE_COMMAND}" --install "${FERRY_BUILD_DIR}" --config "${FERRY_CONFIG}"
        --component library --prefix "${work}/staged")
    file(RENAME "${work}/staged" "${work}/prefix")
endfunction()

function(unpack_archive)
    run("${CMAKE_CPACK_COMMAND}" --config "${FERRY_BUILD_DIR}/CPackConfig.cmake"
        -C "${FERRY_CONFIG}")
    file(GLOB archive "${work}/ferry-${FERRY_VERSION}-*.tar.gz")
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
    file(GLOB unpacked "${work}/unpacked/*")
    file(RENAME "${unpacked}" "${work}/prefix")
    if(NOT EXISTS "${work}/prefix/share/doc/ferry/LICENSE")
        message(FATAL_ERROR "The archive has no licence.")
    endif()
endfunction()

# The files as they stand, since the checkout's own history may lack the latest edits.
function(copy_sources)
    file(GLOB parts "${CMAKE_CURRENT_LIST_DIR}/../../*")
    list(FILTER parts EXCLUDE REGEX "/(\\.[^/]*|build[^/]*)$")
    file(COPY ${parts} DESTINATION "${work}/ferry")
endfunction()

function(commit_sources)
    set(git git -C ferry -c user.name=Test -c user.email=test@example.invalid
        -c commit.gpgSign=false)
    run(${git} init --quiet --initial-branch=main)
    run(${git} add .)
    run(${git} commit --quiet --message "Ferry")
endfunction()

function(expect output pattern)
    if(NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "The program in ${work} did not print '${pattern}'.")
    endif()
endfunction()

cmake_path(REPLACE_FILENAME CMAKE_COMMAND cpack OUTPUT_VARIABLE CMAKE_CPACK_COMMAND)
execute_process(COMMAND mktemp --directory --tmpdir ferry-package.XXXXXX OUTPUT_VARIABLE work
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${work}")
if(NOT SHAPE)
    set(SHAPE program)
endif()

set(options "-DCMAKE_PREFIX_PATH=${work}/prefix")
if(ORIGIN MATCHES "^(git|subdirectory)$")
    # The cheapest Ferry that there is, since these build it anew.
    set(FERRY_HAVE_CPU_DEVICES OFF)
    set(options -DFERRY_OFFLOAD=OFF -DFERRY_ALGORITHMS=OFF)
    copy_sources()
    if(ORIGIN STREQUAL "git")
        commit_sources()
        list(APPEND options "-DFERRY_URL=file://${work}/ferry")
    else()
        list(APPEND options "-DFERRY_FOLDER=${work}/ferry")
    endif()
elseif(ORIGIN STREQUAL "archive")
    unpack_archive()
else()
    install_and_move()
endif()

if(BUILD STREQUAL "make")
    set(ENV{PKG_CONFIG_PATH} "${work}/prefix/${FERRY_LIBDIR}/pkgconfig")
    run(pkg-config --exact-version=${FERRY_VERSION} ferry)
    run(make -C consumer "CC=${COMPILER}" "FC=${FORTRAN_COMPILER}" ${SHAPE})
    set(program "${work}/consumer/${SHAPE}")
else()
    run("${CMAKE_COMMAND}" -G "${GENERATOR}" -S consumer -B build --no-warn-unused-cli ${options}
        -DSHAPE=${SHAPE} "-DCMAKE_C_COMPILER=${COMPILER}" "-DCMAKE_BUILD_TYPE=${BUILD_TYPE}"
        "-DCMAKE_Fortran_COMPILER=${FORTRAN_COMPILER}")
    run("${CMAKE_COMMAND}" --build build)
    set(program "${work}/build/consumer")
endif()

unset(ENV{FERRY_DEVICE})
execute_process(COMMAND "${program}" OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE
                COMMAND_ERROR_IS_FATAL ANY)
expect("${output}" "Ferry ${FERRY_VERSION}\n")
expect("${output}" "host: right")
if(FERRY_HAVE_CPU_DEVICES)
    expect("${output}" "cpu:0: right")
endif()
file(REMOVE_RECURSE "${work}")
