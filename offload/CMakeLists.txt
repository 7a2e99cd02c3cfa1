# The library's kernels.
#
# Each object's device code is linked here, and registers its own image. Otherwise every program
# would link every kernel in the archive again, and only Clang could link Ferry at all.

set(plugin "")
set(plugin_options ${FERRY_PLUGIN_OPTIONS})
list(TRANSFORM plugin_options APPEND "${FERRY_PLUGIN}")
if(FERRY_GPU_ARCH)
    add_subdirectory(link)
    set(plugin ferry-plugin "${FERRY_PLUGIN}")
endif()

# ferry_add_kernels(archive name source macros...)
function(ferry_add_kernels archive name source)
    set(objects ferry-offload-${name})
    ferry_add_objects(${objects} "${source}")
    target_compile_definitions(${objects} PRIVATE ${ARGN})
    target_link_libraries(${objects} PRIVATE ferry-kernel-flags)

    if(FERRY_GPU_ARCH)
        # So that the algorithms get the same -O as their prelink, below.
        target_compile_options(${objects} PRIVATE $<$<CONFIG:Debug>:-Og>)
    endif()
    if(FERRY_OFFLOAD)
        # For the files whose regions are not Ferry's kernels.
        target_compile_options(${objects} PRIVATE -includeferry/detail/kernel/linking.h)
        set(prelinked "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
        set(finish "")
        if(FERRY_LLVM_MAJOR GREATER 19)
            # A later link would take the finished images for code that it has yet to link.
            set(finish COMMAND "${FERRY_LLVM_PREFIX}bin/llvm-objcopy"
                --set-section-type=.llvm.offloading.relocatable=1 "${prelinked}")
        endif()
        # GPU code is generated in this step, so it needs an -O flag of its own.
        ferry_add_relinked_object(${archive} "${prelinked}" ${objects}
            COMMAND "${CMAKE_C_COMPILER}" -r $<IF:$<CONFIG:Debug>,-Og,-O3> -o "${prelinked}"
                    $<TARGET_OBJECTS:${objects}> ${FERRY_PRELINK_FLAGS} ${plugin_options}
            ${finish}
            DEPENDS ${plugin}
            COMMENT "Prelinking the device code of ${name}")
    else()
        target_sources(${archive} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
endfunction()

foreach(name IN ITEMS probe fill boxes)
    ferry_add_kernels(ferry-runtime-archive ${name} core/${name}.c)
endforeach()

foreach(instance IN LISTS FERRY_INSTANCES)
    separate_arguments(instance UNIX_COMMAND "${instance}")
    ferry_add_kernels(ferry ${instance})
endforeach()

# The host's side of each family, which the templates need too.
file(GLOB host_sources CONFIGURE_DEPENDS */host.c common/*.c)
ferry_add_objects(ferry-offload-host ${host_sources})
target_compile_options(ferry-offload-host PRIVATE -fopenmp ${FERRY_SANITIZE_FLAGS})
target_sources(ferry PRIVATE $<TARGET_OBJECTS:ferry-offload-host>)
