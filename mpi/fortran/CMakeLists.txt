# ferry::mpi_fortran: the module ferry_mpi. It uses none of MPI's own modules.

file(GLOB shim_sources CONFIGURE_DEPENDS *.c)
ferry_add_runtime_objects(ferry-mpi-fortran-shim ${shim_sources})
target_include_directories(ferry-mpi-fortran-shim PRIVATE ..)
target_link_libraries(ferry-mpi-fortran-shim PRIVATE ferry-fortran-shim MPI::MPI_C)

set(module_dir "${CMAKE_CURRENT_BINARY_DIR}/modules")
add_library(ferry-mpi-fortran STATIC ferry_mpi.F90 $<TARGET_OBJECTS:ferry-mpi-fortran-shim>)
add_library(ferry::mpi_fortran ALIAS ferry-mpi-fortran)
set_target_properties(ferry-mpi-fortran PROPERTIES
    EXPORT_NAME mpi_fortran POSITION_INDEPENDENT_CODE ON Fortran_MODULE_DIRECTORY "${module_dir}")
target_include_directories(ferry-mpi-fortran INTERFACE "$<BUILD_INTERFACE:${module_dir}>")
target_link_libraries(ferry-mpi-fortran PUBLIC ferry::fortran INTERFACE ferry::mpi)
target_compile_options(ferry-mpi-fortran PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-frecursive>)
ferry_enable_warnings(ferry-mpi-fortran)

install(TARGETS ferry-mpi-fortran EXPORT ferry-mpi-fortran-targets COMPONENT library)
install(EXPORT ferry-mpi-fortran-targets NAMESPACE ferry:: DESTINATION "${FERRY_PACKAGE_DIR}"
        COMPONENT library)
install(FILES ferry-mpi_fortran.cmake DESTINATION "${FERRY_PACKAGE_DIR}" COMPONENT library)
install(FILES "${module_dir}/ferry_mpi.mod" DESTINATION "${CMAKE_INSTALL_LIBDIR}/ferry/fortran"
        COMPONENT library)
install(FILES ferry_mpi.F90 DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/ferry/fortran"
        COMPONENT library)
ferry_add_pkg_config(ferry-mpi-fortran "Ferry's Fortran module for MPI, for MPI's compiler wrappers"
    COMPILE "-I\${libdir}/ferry/fortran" LINK -lferry-mpi-fortran -lferry-fortran -lferry-mpi)
