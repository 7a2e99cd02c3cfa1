# Installs the library, its headers and the package that find_package(ferry) reads.

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/ferry")
configure_file("${CMAKE_CURRENT_LIST_DIR}/ferry-config.cmake.in" ferry-config.cmake @ONLY)
write_basic_package_version_file(ferry-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS ferry EXPORT ferry-targets COMPONENT library)
install(DIRECTORY include/ferry TYPE INCLUDE COMPONENT library)
install(EXPORT ferry-targets NAMESPACE ferry:: DESTINATION "${package_dir}" COMPONENT library)
install(FILES "${PROJECT_BINARY_DIR}/ferry-config.cmake"
              "${PROJECT_BINARY_DIR}/ferry-config-version.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/FerryUsage.cmake"
        DESTINATION "${package_dir}" COMPONENT library)
