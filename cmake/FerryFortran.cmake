# Sets FERRY_FORTRAN, unless the user has, and enables the language for it.

# Inside another project, only that project can enable a language for its own targets.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_Fortran_COMPILER AND NOT DEFINED ENV{FC})
    find_program(CMAKE_Fortran_COMPILER gfortran)
endif()
if(PROJECT_IS_TOP_LEVEL AND (CMAKE_Fortran_COMPILER OR DEFINED ENV{FC})
   AND (FERRY_FORTRAN OR NOT DEFINED FERRY_FORTRAN))
    enable_language(Fortran)
endif()

# Earlier versions lose the types of arrays in descriptors.
set(fortran_suits OFF)
if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_Fortran_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(fortran_suits ON)
endif()
# The default is not cached, so that a compiler which is installed later is noticed.
if(NOT DEFINED FERRY_FORTRAN)
    set(FERRY_FORTRAN ${fortran_suits})
elseif(FERRY_FORTRAN AND NOT fortran_suits)
    message(FATAL_ERROR
        "Ferry's Fortran module needs gfortran 12 or later. Install it (Debian: gfortran), and "
        "enable Fortran in a project that contains Ferry; or set FERRY_FORTRAN to OFF.")
endif()
