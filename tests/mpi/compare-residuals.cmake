# Runs POISSON on 1 to 4 ranks and on each kind of device in KINDS. All residuals must be the same.
#
# MPIRUN is the command for %RANKS% ranks. Both lists are joined by '|'.

string(REPLACE "|" ";" kinds "${KINDS}")

function(run ranks kind checks)
    string(REPLACE "|" ";" mpirun "${MPIRUN}")
    string(REPLACE "%RANKS%" ${ranks} mpirun "${mpirun}")
    set(ENV{FERRY_DEVICE} ${kind})
    set(ENV{FERRY_CHECK} ${checks})
    execute_process(COMMAND ${mpirun} "${POISSON}" 13
                    OUTPUT_VARIABLE output ERROR_VARIABLE errors RESULT_VARIABLE result)
    set(case "On ${ranks} ranks of ${kind} with FERRY_CHECK=${checks}")
    # A GPU is the only kind that a build can have and a machine can lack.
    if(kind STREQUAL gpu AND errors MATCHES "FERRY_ERR_NO_DEVICE")
        message(STATUS "${case}: skipped, since there is none")
        return()
    endif()
    string(REGEX MATCHALL "iteration +[0-9]+: [^\n]*" history "${output}")
    list(LENGTH history iterations)
    if(NOT result EQUAL 0 OR NOT output MATCHES "PASSED" OR errors MATCHES "ferry: "
       OR iterations LESS 20)
        message(FATAL_ERROR "${case}, it failed:\n${output}${errors}")
    elseif(DEFINED expected AND NOT history STREQUAL expected)
        message(FATAL_ERROR "${case}, the residuals are\n${history}\nand not\n${expected}")
    endif()
    message(STATUS "${case}: ${iterations} iterations")
    set(expected "${history}" PARENT_SCOPE)
endfunction()

run(1 host 0)
run(2 host 0)
run(3 host 0)
run(4 host 1)
foreach(kind IN ITEMS ${kinds})
    run(4 ${kind} 0)
endforeach()
