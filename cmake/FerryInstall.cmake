# Installs the library, its headers, and what find_package(ferry) and pkg-config read.

include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/FerryPkgConfig.cmake")

set(FERRY_PACKAGE_DIR "${CMAKE_INSTALL_LIBDIR}/cmake/ferry")
configure_file("${CMAKE_CURRENT_LIST_DIR}/ferry-config.cmake.in" ferry-config.cmake @ONLY)
write_basic_package_version_file(ferry-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS ferry ferry-runtime EXPORT ferry-targets COMPONENT library)
install(DIRECTORY include/ferry TYPE INCLUDE COMPONENT library)
install(EXPORT ferry-targets NAMESPACE ferry:: DESTINATION "${FERRY_PACKAGE_DIR}" COMPONENT library)
install(FILES "${PROJECT_BINARY_DIR}/ferry-config.cmake"
              "${PROJECT_BINARY_DIR}/ferry-config-version.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/ferry-flang.cmake"
        DESTINATION "${FERRY_PACKAGE_DIR}" COMPONENT library)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/ferry" COMPONENT library)

set(compile_flags ${FERRY_OFFLOAD_FLAGS} ${FERRY_COMPILE_FLAGS} ${FERRY_POINTER_FLAGS})
set(link_flags ${FERRY_OFFLOAD_FLAGS})
if(FERRY_OFFLOAD)
    install(FILES $<TARGET_OBJECTS:ferry-anchor> RENAME anchor.o
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/ferry" COMPONENT library)
    install(FILES "${CMAKE_CURRENT_LIST_DIR}/link.cfg"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/ferry" COMPONENT library)
    list(APPEND compile_flags -DFERRY_DETAIL_HAVE_ANCHOR)
    list(APPEND link_flags "\${libdir}/ferry/anchor.o" "--config=\${libdir}/ferry/link.cfg")
endif()
if(FERRY_GPU_ARCH)
    install(FILES "${FERRY_PLUGIN}" "${CMAKE_CURRENT_LIST_DIR}/optimise.cfg"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/ferry" COMPONENT library)
    set(plugin "\${libdir}/ferry/llvm-plugin.so")
    foreach(option IN LISTS FERRY_PLUGIN_OPTIONS)
        list(APPEND link_flags "${option}${plugin}")
    endforeach()
    if(FERRY_PLUGIN_COMPILE_OPTIONS)
        list(APPEND compile_flags "${FERRY_PLUGIN_COMPILE_OPTIONS}${plugin}")
    endif()
endif()

ferry_add_pkg_config(ferry "${PROJECT_DESCRIPTION}, for Clang ${FERRY_LLVM_MAJOR}"
    COMPILE ${compile_flags} ${FERRY_SANITIZE_FLAGS} LINK ${link_flags} ${FERRY_SANITIZE_FLAGS})
ferry_add_pkg_config(ferry-gcc "Ferry's functions, for programs that define no kernel")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "ferry-${PROJECT_VERSION}-llvm${FERRY_LLVM_MAJOR}")
    foreach(arch IN LISTS FERRY_GPU_ARCH)
        string(APPEND CPACK_PACKAGE_FILE_NAME "-${arch}")
    endforeach()
    set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git|build)/")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
