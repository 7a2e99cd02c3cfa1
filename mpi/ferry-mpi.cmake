# The component `mpi` of find_package(ferry). It defines ferry::mpi if there is an MPI.

if(TARGET ferry::mpi)
    return()
endif()
foreach(ferry_language IN ITEMS C CXX Fortran)
    if(CMAKE_${ferry_language}_COMPILER_LOADED)
        find_package(MPI 3 QUIET COMPONENTS ${ferry_language})
        if(MPI_${ferry_language}_FOUND)
            include("${CMAKE_CURRENT_LIST_DIR}/ferry-mpi-targets.cmake")
            set_property(TARGET ferry::mpi APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                         MPI::MPI_${ferry_language})
            return()
        endif()
    endif()
endforeach()
set(ferry_NOT_FOUND_MESSAGE "CMake finds no MPI for ferry::mpi; name its mpicc in MPI_C_COMPILER. ")
