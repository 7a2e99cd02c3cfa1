# A project outside Ferry's tree, which does not look for MPI itself.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

find_package(ferry REQUIRED COMPONENTS mpi)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE ferry::mpi)
