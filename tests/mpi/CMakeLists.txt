# One program, which every rank runs whole. A failed expectation aborts it, and so ends the job.

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM topic)
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS TEST_TOPIC="${topic}")
endforeach()
ferry_add_executable(test-mpi ${sources})
target_link_libraries(test-mpi PRIVATE test-support ferry::mpi)

foreach(ranks RANGE 1 4)
    ferry_mpi_command(mpirun ${ranks})
    add_test(NAME mpi.ranks_${ranks} COMMAND ${mpirun} $<TARGET_FILE:test-mpi>)
    set_tests_properties(mpi.ranks_${ranks} PROPERTIES TIMEOUT 300)
endforeach()

ferry_mpi_command(mpirun 2)
add_test(NAME mpi.ranks_2.checked COMMAND ${mpirun} $<TARGET_FILE:test-mpi>)
set_tests_properties(mpi.ranks_2.checked PROPERTIES
    ENVIRONMENT FERRY_CHECK=1 LABELS checked TIMEOUT 300
    FAIL_REGULAR_EXPRESSION "FERRY_ERR_(LEAK|RACE)")

if(FERRY_HAVE_CUDA)
    ferry_mpi_command(mpirun 1)
    add_test(NAME mpi.claims.standin COMMAND ${mpirun} $<TARGET_FILE:test-mpi> claims)
    ferry_use_standin(mpi.claims.standin)
    set_tests_properties(mpi.claims.standin PROPERTIES SKIP_RETURN_CODE 77)
endif()

# The CPU devices then pack with a GPU's kernels, and take a GPU's way with long messages.
if(FERRY_HAVE_CPU_DEVICES)
    ferry_mpi_command(mpirun 4)
    add_test(NAME mpi.ranks_4.gpu_path COMMAND ${mpirun} $<TARGET_FILE:test-mpi> halos)
    set_tests_properties(mpi.ranks_4.gpu_path PROPERTIES
        ENVIRONMENT "FERRY_CPU_ALGORITHMS=gpu;FERRY_TEST_DEVICES=cpu" LABELS gpu_path TIMEOUT 300)
endif()

if(TARGET ferry-example-poisson)
    ferry_mpi_command(mpirun %RANKS%)
    list(JOIN mpirun "|" mpirun)
    set(cpu "$<$<BOOL:${FERRY_HAVE_CPU_DEVICES}>:cpu>")
    add_test(NAME example.poisson
             COMMAND "${CMAKE_COMMAND}" "-DMPIRUN=${mpirun}"
                     -DPOISSON=$<TARGET_FILE:ferry-example-poisson>
                     "-DKINDS=${cpu}|$<$<BOOL:${FERRY_GPU_ARCH}>:gpu>"
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/compare-residuals.cmake")
    set_tests_properties(example.poisson PROPERTIES TIMEOUT 300)
endif()

# The last run of each kind is in the checking mode.
if(TARGET ferry-example-particles)
    set(kinds host)
    if(FERRY_HAVE_CPU_DEVICES)
        list(APPEND kinds cpu)
    endif()
    if(FERRY_GPU_ARCH)
        list(APPEND kinds gpu)
    endif()
    foreach(kind IN LISTS kinds)
        foreach(ranks IN ITEMS 1 4 3)
            set(test example.particles.${kind}.ranks_${ranks})
            ferry_mpi_command(mpirun ${ranks})
            add_test(NAME ${test} COMMAND ${mpirun} $<TARGET_FILE:ferry-example-particles> 10007)
            set_tests_properties(${test} PROPERTIES ENVIRONMENT FERRY_DEVICE=${kind} TIMEOUT 300)
            # A GPU is the only kind that a build can have and a machine can lack.
            if(kind STREQUAL gpu)
                set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION FERRY_ERR_NO_DEVICE)
            endif()
        endforeach()
        set_tests_properties(${test} PROPERTIES
            ENVIRONMENT "FERRY_DEVICE=${kind};FERRY_CHECK=1" LABELS checked
            FAIL_REGULAR_EXPRESSION "ferry: ")
    endforeach()
endif()

if(TARGET ferry-mpi-fortran)
    find_package(MPI QUIET COMPONENTS Fortran)
endif()
if(MPI_Fortran_FOUND AND MPI_Fortran_HAVE_F08_MODULE)
    add_executable(test-mpi-fortran module.f90)
    target_link_libraries(test-mpi-fortran PRIVATE ferry::mpi_fortran MPI::MPI_Fortran)
    target_compile_options(test-mpi-fortran PRIVATE -O0 $<$<Fortran_COMPILER_ID:GNU>:-fcheck=bounds>)
    ferry_enable_warnings(test-mpi-fortran)
    if(FERRY_SANITIZE)
        set_target_properties(test-mpi-fortran PROPERTIES LINKER_LANGUAGE C)
    endif()
    ferry_mpi_command(mpirun 3)
    add_test(NAME mpi.fortran COMMAND ${mpirun} $<TARGET_FILE:test-mpi-fortran>)
    if(FERRY_HAVE_CPU_DEVICES)
        add_test(NAME mpi.fortran.cpu.checked COMMAND ${mpirun} $<TARGET_FILE:test-mpi-fortran>)
        set_tests_properties(mpi.fortran.cpu.checked PROPERTIES
            ENVIRONMENT "FERRY_DEVICE=cpu;FERRY_CHECK=1" LABELS checked
            FAIL_REGULAR_EXPRESSION "FERRY_ERR_(LEAK|RACE)")
    endif()
    set(fortran_wrapper "${MPI_Fortran_COMPILER}")
endif()

# MPI's wrapper may call GCC, which cannot link Clang's sanitizers.
if(NOT FERRY_SANITIZE)
    ferry_mpi_command(mpirun 2)
    list(JOIN mpirun "|" mpirun)
    add_test(NAME package.mpi
             COMMAND "${CMAKE_COMMAND}" "-DMPIRUN=${mpirun}" "-DMPICC=${MPI_C_COMPILER}"
                     "-DFERRY_BUILD_DIR=${PROJECT_BINARY_DIR}" -DFERRY_CONFIG=$<CONFIG>
                     "-DFERRY_LIBDIR=${CMAKE_INSTALL_LIBDIR}" "-DGENERATOR=${CMAKE_GENERATOR}"
                     "-DCOMPILER=${CMAKE_C_COMPILER}" "-DMPIFORT=${fortran_wrapper}"
                     "-DFORTRAN_COMPILER=${CMAKE_Fortran_COMPILER}"
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/use-installed.cmake")
    foreach(standard IN ITEMS c23 c++17)
        string(REGEX REPLACE "[0-9]" "" language ${standard})
        add_test(NAME toolchain.headers.mpi_${standard}
                 COMMAND "${CMAKE_C_COMPILER}" -std=${standard} -fsyntax-only -DOMPI_SKIP_MPICXX
                         -Wall -Wextra -Wpedantic -Werror "-I${PROJECT_SOURCE_DIR}/include"
                         -isystem "${MPI_C_HEADER_DIR}" -include ferry/mpi.h -x ${language} /dev/null)
        set_tests_properties(toolchain.headers.mpi_${standard} PROPERTIES LABELS toolchain)
    endforeach()
    add_test(NAME package.mpi_symbols
             COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" -DARCHIVE=$<TARGET_FILE:ferry-mpi>
                     -P "${PROJECT_SOURCE_DIR}/tests/package/symbols.cmake")
    set_tests_properties(package.mpi package.mpi_symbols PROPERTIES LABELS toolchain)
endif()
