# Runs the program FERRY_BENCH as a user would.

cmake_minimum_required(VERSION 3.25)

function(expect status pattern)
    execute_process(COMMAND "${FERRY_BENCH}" ${ARGN}
                    RESULT_VARIABLE result OUTPUT_VARIABLE printed ERROR_VARIABLE complaints)
    if(NOT status EQUAL 0)
        set(printed "${complaints}")
    endif()
    if(NOT result STREQUAL status OR NOT printed MATCHES "${pattern}")
        message(SEND_ERROR "${ARGN}: wanted ${status} and '${pattern}', not ${result}:\n${printed}")
    endif()
endfunction()

set(number "[0-9]+\\.[0-9]+")
expect(0 "^usage: ferry-bench" --help)
expect(0 "^host +sum/i32/2\\^26\nhost +triad/f32/2\\^26\n$"
       --list --device host --filter triad/f32/2^26,sum/i32/2^26)
expect(0 "^Device +host: .*\ntriad/f32/100003 +${number} +${number} +OpenMP simd .*is right"
       --quick --device host --filter triad)
expect(0 "^device,model,case,[^\n]*\nhost,\"[^\n]*\",sum/i32/100003,${number},[^\n]*\n$"
       --quick --csv --device host --filter sum/i32)
expect(1 "abacus" --device host,abacus)
expect(2 "no case matches" --device host --filter abacus)
expect(2 "--filter takes" --filter sum,)
expect(2 "--rounds is '0'" --rounds 0)
expect(2 "--help" --unknown)
expect(2 "'triad' is not an option" triad)
