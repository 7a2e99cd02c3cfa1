# CMake 3.25 does not know how flang passes an option to the linker, as Ferry's flags need.
if(CMAKE_Fortran_COMPILER_ID STREQUAL "LLVMFlang" AND NOT CMAKE_Fortran_LINKER_WRAPPER_FLAG)
    set(CMAKE_Fortran_LINKER_WRAPPER_FLAG -Wl, CACHE INTERNAL "")
    set(CMAKE_Fortran_LINKER_WRAPPER_FLAG_SEP , CACHE INTERNAL "")
endif()
