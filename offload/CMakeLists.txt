# The library's kernels.
#
# Each object's device code is linked here, and registers its own image. Otherwise every program
# would link every kernel in the archive again, and only Clang could link Ferry at all.

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(objects ferry-offload-${name})
    ferry_add_objects(${objects} "${source}")
    target_include_directories(${objects} PRIVATE .)
    target_link_libraries(${objects} PRIVATE ferry-kernel-flags)

    if(FERRY_OFFLOAD)
        set(prelinked "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
        # GPU code is generated in this step, so it needs an -O flag of its own.
        ferry_add_relinked_object("${prelinked}" ${objects}
            COMMAND "${CMAKE_C_COMPILER}" -r $<IF:$<CONFIG:Debug>,-Og,-O3> -o "${prelinked}"
                    $<TARGET_OBJECTS:${objects}> ${FERRY_PRELINK_FLAGS}
            COMMENT "Prelinking the device code of ${name}.c")
    else()
        target_sources(ferry PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
endforeach()
