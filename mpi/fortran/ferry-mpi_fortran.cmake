# The component `mpi_fortran` of find_package(ferry), which needs two others.

include("${CMAKE_CURRENT_LIST_DIR}/ferry-fortran.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ferry-mpi.cmake")
if(TARGET ferry::mpi)
    include("${CMAKE_CURRENT_LIST_DIR}/ferry-mpi-fortran-targets.cmake")
endif()
