# The library's kernels.
#
# Each object's device code is linked here, and registers its own image. Otherwise every program
# would link every kernel in the archive again, and only Clang could link Ferry at all.

# This one is not linked here. It joins the device code of whatever needs it, users' too.
set(device_support "")
set(device_support_target "")
if(FERRY_GPU_ARCH)
    ferry_add_objects(ferry-device-support nvptx/escaping_locals.c)
    target_link_libraries(ferry-device-support PRIVATE ferry-kernel-flags)
    set(device_support $<TARGET_OBJECTS:ferry-device-support>)
    set(device_support_target ferry-device-support)
    target_sources(ferry PRIVATE ${device_support})
endif()

# What devices, copies and fills need. These are part of the runtime.
set(core "/(probe|fill|boxes)\\.c$")
file(GLOB sources CONFIGURE_DEPENDS *.c)
if(NOT FERRY_ALGORITHMS)
    list(FILTER sources INCLUDE REGEX "${core}")
endif()
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    if(FERRY_OMIT_KERNELS AND name MATCHES "${FERRY_OMIT_KERNELS}")
        continue()
    endif()
    set(archive ferry)
    if(source MATCHES "${core}")
        set(archive ferry-runtime-archive)
    endif()
    set(objects ferry-offload-${name})
    ferry_add_objects(${objects} "${source}")
    target_include_directories(${objects} PRIVATE .)
    target_link_libraries(${objects} PRIVATE ferry-kernel-flags)

    if(FERRY_OFFLOAD)
        set(prelinked "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
        # GPU code is generated in this step, so it needs an -O flag of its own.
        ferry_add_relinked_object(${archive} "${prelinked}" ${objects}
            COMMAND "${CMAKE_C_COMPILER}" -r $<IF:$<CONFIG:Debug>,-Og,-O3> -o "${prelinked}"
                    $<TARGET_OBJECTS:${objects}> ${device_support} ${FERRY_PRELINK_FLAGS}
            DEPENDS ${device_support_target} ${device_support}
            COMMENT "Prelinking the device code of ${name}.c")
    else()
        target_sources(${archive} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
endforeach()
