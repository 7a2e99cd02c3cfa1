# Runs the program FERRY_INFO as a user would.

cmake_minimum_required(VERSION 3.25)

# expect(status pattern [ENV name=value...] [ARGS argument...])
function(expect status pattern)
    cmake_parse_arguments(PARSE_ARGV 2 with "" "" "ENV;ARGS")
    execute_process(
        COMMAND "${CMAKE_COMMAND}" -E env --unset=FERRY_DEVICE ${with_ENV} "${FERRY_INFO}" ${with_ARGS}
        RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT result STREQUAL status OR NOT output MATCHES "${pattern}")
        message(SEND_ERROR "${with_ENV} ferry-info ${with_ARGS}: expected status ${status} and "
                           "'${pattern}', but got status ${result} and:\n${output}")
    endif()
endfunction()

set(number "[1-9][0-9]*")
string(CONCAT host "host\n  kind +host\n.*compute units +${number}\n  warp width +(32|64)\n"
                   "  group size +up to ${number} items\n.*shared memory +up to ${number} bytes")
set(no_gpu CUDA_VISIBLE_DEVICES=-1)

expect(0 "${host}.*The default device is ")
expect(0 "back end +host\n" ARGS host)
if(FERRY_KNOWS_LLVM)
    expect(0 "^Ferry [0-9.]+, built with Clang ${number} for [^\n]+\n\n")
else()
    expect(0 "does not know that LLVM's private interface")
endif()
if(FERRY_HAVE_CPU_DEVICES)
    expect(0 "cpu:0\n  kind +CPU offload device\n.*cpu:1\n")
endif()
expect(0 "^${host}" ARGS host)
expect(0 "No GPU can be used: [^\n]+\nThe default device is host" ENV ${no_gpu})
expect(1 "^ferry-info: .+" ENV ${no_gpu} ARGS gpu)
expect(1 "ferry-info: .*abacus" ARGS abacus)
expect(1 "ferry-info: .*abacus" ENV FERRY_DEVICE=abacus)
expect(0 "^usage: ferry-info" ARGS --help)
expect(2 "^usage: ferry-info" ARGS --unknown)
expect(2 "^usage: ferry-info" ARGS host cpu)
