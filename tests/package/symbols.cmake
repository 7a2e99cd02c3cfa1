# Checks that the only global names that ARCHIVE defines are Ferry's own and the linker's wrappers.

cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND "${NM}" --extern-only --defined-only --format=posix "${ARCHIVE}"
                OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[^ \n]+ [A-Za-z] " names "${table}")
if(NOT names MATCHES "\nferry_")
    message(FATAL_ERROR "${NM} lists none of Ferry's names in ${ARCHIVE}.")
endif()
# Each Fortran compiler has its own form of a module's names, and flang adds those of its types.
list(FILTER names EXCLUDE REGEX "^\n(ferry_|__wrap___kmpc_|__ferry[a-z_]*_MOD_|_QMferry)")
list(FILTER names EXCLUDE REGEX "^\n(_QM__fortran_|_QQ)[^ ]* V")
if(names)
    message(FATAL_ERROR "${ARCHIVE} has these other global names:" ${names})
endif()
