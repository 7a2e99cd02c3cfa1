# A project outside Ferry's tree, in one LANGUAGE. It does not look for MPI itself.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES ${LANGUAGE})

set(source main.c)
set(component mpi)
if(LANGUAGE STREQUAL Fortran)
    set(source main.f90)
    set(component mpi_fortran)
endif()
find_package(ferry REQUIRED COMPONENTS ${component})
add_executable(consumer ${source})
target_link_libraries(consumer PRIVATE ferry::${component})
