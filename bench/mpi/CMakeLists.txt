# A program of its own, since ferry-bench has one process and needs no MPI.
ferry_add_executable(ferry-bench-halo main.c openmp.c)
target_include_directories(ferry-bench-halo PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(ferry-bench-halo PRIVATE ferry::mpi)

if(FERRY_BUILD_TESTS AND FERRY_HAVE_CPU_DEVICES)
    ferry_mpi_command(mpirun 2)
    add_test(NAME bench.halo COMMAND ${mpirun} $<TARGET_FILE:ferry-bench-halo> 9 1)
    set_tests_properties(bench.halo PROPERTIES ENVIRONMENT FERRY_DEVICE=cpu)
endif()
