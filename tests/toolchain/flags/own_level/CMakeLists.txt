# A project with no build type, whose target has an -O flag of its own.
cmake_minimum_required(VERSION 3.25)
project(own_level LANGUAGES C)

find_package(ferry REQUIRED)
add_library(own_level OBJECT small.c)
target_compile_options(own_level PRIVATE -Os)
target_link_libraries(own_level PRIVATE ferry::ferry)
