# Installs Ferry under WORK_DIR, then builds consumer/ against that and runs it.

cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${WORK_DIR}")
run("${CMAKE_COMMAND}" --install "${FERRY_BUILD_DIR}" --config "${FERRY_CONFIG}"
    --component library --prefix "${WORK_DIR}/staged")
# The package must not depend on where it was installed.
file(RENAME "${WORK_DIR}/staged" "${WORK_DIR}/prefix")

run("${CMAKE_COMMAND}" -G "${GENERATOR}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer"
    -B "${WORK_DIR}/build" "-DCMAKE_PREFIX_PATH=${WORK_DIR}/prefix"
    "-DCMAKE_C_COMPILER=${COMPILER}" "-DCMAKE_BUILD_TYPE=${BUILD_TYPE}")
run("${CMAKE_COMMAND}" --build "${WORK_DIR}/build")

execute_process(COMMAND "${WORK_DIR}/build/consumer" OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "host: right" OR (FERRY_OFFLOAD AND NOT output MATCHES "cpu:0: right"))
    message(FATAL_ERROR "The program did not run on every kind of device that Ferry was built for.")
endif()
file(REMOVE_RECURSE "${WORK_DIR}")
