# Writes and installs the files for pkg-config.

# ferry_add_pkg_config(name description [COMPILE flags...] [LINK flags...]) installs name.pc.
#
# The LINK flags come before those that every program with Ferry needs.
function(ferry_add_pkg_config name description)
    cmake_parse_arguments(PARSE_ARGV 2 pc "" "" "COMPILE;LINK")
    set(link_options ${FERRY_LINK_OPTIONS})
    list(TRANSFORM link_options REPLACE "^LINKER:" "-Wl,")
    set(libraries ${FERRY_LINK_LIBRARIES})
    list(TRANSFORM libraries PREPEND -l REGEX "^[^/]")
    list(APPEND pc_LINK ${link_options} "-Wl,-rpath,\${libdir}" -lferry -lferry-runtime
         ${libraries})
    foreach(flags IN ITEMS pc_COMPILE pc_LINK)
        list(TRANSFORM ${flags} REPLACE " " "\\\\ ")
        list(TRANSFORM ${flags} PREPEND " ")
        list(JOIN ${flags} "" ${flags})
    endforeach()

    # Paths follow from the file's own, so that the prefix can move.
    file(RELATIVE_PATH prefix_from_pc_dir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_PREFIX}")
    string(REGEX REPLACE "/$" "" prefix_from_pc_dir "${prefix_from_pc_dir}")
    cmake_path(APPEND include_dir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
    cmake_path(APPEND library_dir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ferry.pc.in"
                   "${PROJECT_BINARY_DIR}/${name}.pc" @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${name}.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT library)
endfunction()
