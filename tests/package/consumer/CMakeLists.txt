# A project outside Ferry's tree. It sets no flags of its own.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

find_package(ferry REQUIRED)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE ferry::ferry)
