# ferry::fortran: the module, and the C functions that turn its descriptors into Ferry's arguments.

if(FERRY_HAVE_FLANG)
    file(REAL_PATH "${CMAKE_Fortran_COMPILER}" flang)
    cmake_path(SET binding_header NORMALIZE "${flang}/../../include/flang/ISO_Fortran_binding.h")
else()
    execute_process(COMMAND "${CMAKE_Fortran_COMPILER}" -print-file-name=include/ISO_Fortran_binding.h
                    OUTPUT_VARIABLE binding_header OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
# The rest of that folder is the compiler's own, and not for Clang.
configure_file("${binding_header}" binding/ISO_Fortran_binding.h COPYONLY)

# An object for each family, so that a program links only the kernels that it may use.
file(GLOB shim_sources CONFIGURE_DEPENDS shim/*.c)
ferry_add_objects(ferry-fortran-shim ${shim_sources})
target_include_directories(ferry-fortran-shim PUBLIC shim)
target_include_directories(ferry-fortran-shim SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/binding")
target_compile_options(ferry-fortran-shim PRIVATE ${FERRY_SANITIZE_FLAGS})

set(module_dir "${CMAKE_CURRENT_BINARY_DIR}/modules")
set(installed_module_dir "${CMAKE_INSTALL_LIBDIR}/ferry/fortran")
add_library(ferry-fortran STATIC module/ferry.F90 $<TARGET_OBJECTS:ferry-fortran-shim>)
add_library(ferry::fortran ALIAS ferry-fortran)
set_target_properties(ferry-fortran PROPERTIES
    EXPORT_NAME fortran POSITION_INDEPENDENT_CODE ON Fortran_MODULE_DIRECTORY "${module_dir}")
target_include_directories(ferry-fortran INTERFACE
    "$<BUILD_INTERFACE:${module_dir}>" "$<INSTALL_INTERFACE:${installed_module_dir}>")
target_link_libraries(ferry-fortran INTERFACE ferry::ferry)
# Any thread may call the module, so its variables must be on the stack. It only forwards calls,
# which is not worth the time to optimise.
target_compile_options(ferry-fortran PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-frecursive> -O0)
ferry_enable_warnings(ferry-fortran)

install(TARGETS ferry-fortran EXPORT ferry-fortran COMPONENT library)
install(EXPORT ferry-fortran NAMESPACE ferry:: DESTINATION "${FERRY_PACKAGE_DIR}" COMPONENT library)
install(FILES "${module_dir}/ferry.mod" DESTINATION "${installed_module_dir}" COMPONENT library)
install(DIRECTORY module/ DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/ferry/fortran"
        COMPONENT library)
ferry_add_pkg_config(ferry-fortran "Ferry's Fortran module"
    COMPILE "-I\${libdir}/ferry/fortran" LINK -lferry-fortran)
