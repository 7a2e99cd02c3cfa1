# ferry::mpi, the only part of Ferry that needs MPI. It has no kernels.

set(FERRY_MPI AUTO CACHE STRING "Build ferry::mpi: ON, OFF, or AUTO for if there is an MPI")
set_property(CACHE FERRY_MPI PROPERTY STRINGS AUTO ON OFF)
string(TOUPPER "${FERRY_MPI}" wanted)
if(NOT wanted)
    return()
elseif(NOT wanted MATCHES "^(AUTO|ON|YES|TRUE|Y|1)$")
    message(FATAL_ERROR "FERRY_MPI is '${FERRY_MPI}'. Make it AUTO, ON or OFF.")
endif()

find_package(MPI 3 QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
    if(NOT wanted STREQUAL AUTO)
        message(FATAL_ERROR
            "FERRY_MPI is on, but there is no MPI 3 or later. Install one (Debian: libopenmpi-dev "
            "and openmpi-bin), name its mpicc in MPI_C_COMPILER, or set FERRY_MPI=OFF.")
    endif()
    message(STATUS "Ferry: ferry::mpi is left out, because there is no MPI")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c halo/*.c)
ferry_add_runtime_objects(ferry-mpi-objects ${sources})
target_include_directories(ferry-mpi-objects PRIVATE .)
target_link_libraries(ferry-mpi-objects PRIVATE MPI::MPI_C)

add_library(ferry-mpi STATIC $<TARGET_OBJECTS:ferry-mpi-objects>)
add_library(ferry::mpi ALIAS ferry-mpi)
set_target_properties(ferry-mpi PROPERTIES EXPORT_NAME mpi LINKER_LANGUAGE C)
# ferry-mpi.cmake links the installed one to MPI, in a language that its user has enabled.
target_link_libraries(ferry-mpi INTERFACE ferry::ferry "$<BUILD_INTERFACE:MPI::MPI_C>")

install(TARGETS ferry-mpi EXPORT ferry-mpi-targets COMPONENT library)
install(EXPORT ferry-mpi-targets NAMESPACE ferry:: DESTINATION "${FERRY_PACKAGE_DIR}"
        COMPONENT library)
install(FILES ferry-mpi.cmake DESTINATION "${FERRY_PACKAGE_DIR}" COMPONENT library)
ferry_add_pkg_config(ferry-mpi "Ferry on many ranks, for MPI's compiler wrappers" LINK -lferry-mpi)

if(FERRY_FORTRAN)
    add_subdirectory(fortran)
endif()

# ferry_mpi_command(result ranks): what a test puts before a program to run it on so many ranks.
#
# The variables let Open MPI run as root, on more ranks than there are cores, and with no network.
function(ferry_mpi_command result ranks)
    set(${result} "${CMAKE_COMMAND}" -E env OMP_NUM_THREADS=2 KMP_BLOCKTIME=0
        OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
        OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
        OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
        OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
        HWLOC_COMPONENTS=-opencl,-gl # they are slow to load
        ASAN_OPTIONS=detect_leaks=0 # Open MPI leaks from modules that it has unloaded
        "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS} PARENT_SCOPE)
endfunction()
