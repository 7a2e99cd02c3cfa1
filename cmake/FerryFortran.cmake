# Sets FERRY_FORTRAN, unless the user has, and enables the language for it.

# Inside another project, only that project can enable a language for its own targets.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_Fortran_COMPILER AND NOT DEFINED ENV{FC}
   AND NOT CMAKE_CROSSCOMPILING)
    find_program(CMAKE_Fortran_COMPILER gfortran)
endif()
if(PROJECT_IS_TOP_LEVEL AND (CMAKE_Fortran_COMPILER OR DEFINED ENV{FC})
   AND (FERRY_FORTRAN OR NOT DEFINED FERRY_FORTRAN))
    enable_language(Fortran)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ferry-flang.cmake")

# Earlier gfortrans lose the types of arrays in descriptors, and earlier flangs lack assumed ranks.
set(fortran_suits OFF)
set(FERRY_HAVE_FLANG OFF)
if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_Fortran_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(fortran_suits ON)
elseif(CMAKE_Fortran_COMPILER_ID STREQUAL "LLVMFlang"
       AND CMAKE_Fortran_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    set(fortran_suits ON)
    set(FERRY_HAVE_FLANG ON)
endif()
# The default is not cached, so that a compiler which is installed later is noticed.
if(NOT DEFINED FERRY_FORTRAN)
    set(FERRY_FORTRAN ${fortran_suits})
elseif(FERRY_FORTRAN AND NOT fortran_suits)
    message(FATAL_ERROR
        "Ferry's Fortran module needs gfortran 12 or flang 22, or later. Install one (Debian: "
        "gfortran), and enable Fortran in a project that contains Ferry; or set FERRY_FORTRAN to "
        "OFF.")
endif()
