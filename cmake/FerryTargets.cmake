# Defines ferry::ferry, and the functions that make the project's targets.

cmake_path(APPEND installed_parts "$<INSTALL_PREFIX>" "${CMAKE_INSTALL_LIBDIR}" ferry)

# Passes `flags` to Clang, and to no other compiler, at each of the steps that follow: COMPILE or
# LINK.
function(ferry_export_to_clang target flags)
    foreach(step IN LISTS ARGN)
        set(by_clang "$<OR:$<${step}_LANG_AND_ID:C,Clang>,$<${step}_LANG_AND_ID:CXX,Clang>>")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_${step}_OPTIONS
                     "$<${by_clang}:${flags}>")
    endforeach()
endfunction()

# Sets `result` to the path of a file that is installed in lib/ferry.
function(ferry_path_of_part result built name)
    set(${result} "$<BUILD_INTERFACE:${built}>$<INSTALL_INTERFACE:${installed_parts}/${name}>"
        PARENT_SCOPE)
endfunction()

# Gives `target` what a user's code needs in order to hold kernels.
function(ferry_export_kernel_flags target)
    target_include_directories(${target} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    target_compile_definitions(${target} INTERFACE "FERRY_UNIT=$<TARGET_PROPERTY:NAME>")
    target_compile_options(${target} INTERFACE
        "$<$<COMPILE_LANG_AND_ID:C,Clang>:${FERRY_POINTER_FLAGS}>")

    # One SHELL: group, or CMake could drop or move a flag that belongs to the one before it.
    ferry_path_of_part(plugin "${FERRY_PLUGIN}" llvm-plugin.so)
    set(compile_flags ${FERRY_OFFLOAD_FLAGS} ${FERRY_COMPILE_FLAGS})
    if(FERRY_PLUGIN_COMPILE_OPTIONS)
        list(APPEND compile_flags ${FERRY_PLUGIN_COMPILE_OPTIONS}${plugin})
    endif()
    list(JOIN compile_flags "' '" compile_flags)
    list(JOIN FERRY_OFFLOAD_FLAGS "' '" link_flags)
    ferry_export_to_clang(${target} "SHELL:'${compile_flags}'" COMPILE)
    ferry_export_to_clang(${target} "SHELL:'${link_flags}'" LINK)
    if(FERRY_SANITIZE)
        ferry_export_to_clang(${target} "${FERRY_SANITIZE_FLAGS}" COMPILE LINK)
    endif()
    if(FERRY_GPU_ARCH)
        foreach(option IN LISTS FERRY_PLUGIN_OPTIONS)
            string(REPLACE , $<COMMA> option "${option}")
            ferry_export_to_clang(${target} "${option}${plugin}" LINK)
        endforeach()
        add_dependencies(${target} ferry-plugin)
        ferry_path_of_part(defaults "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/optimise.cfg" optimise.cfg)
        ferry_export_to_clang(${target} "$<$<NOT:$<CONFIG:Debug>>:--config=${defaults}>" COMPILE)
    endif()
endfunction()

# The runtime is a shared library, so that a process has one, however many of its libraries use
# Ferry. It is made from an archive, since Clang would link a prelinked object's device code again.
add_library(ferry-runtime-archive STATIC)
add_library(ferry-runtime SHARED)
set_target_properties(ferry-runtime-archive ferry-runtime PROPERTIES LINKER_LANGUAGE C)
# Its interface to the headers and to libferry.a is private, and changes with each release.
set_target_properties(ferry-runtime PROPERTIES
    EXPORT_NAME runtime SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(ferry-runtime PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,ferry-runtime-archive>" ${FERRY_LINK_LIBRARIES})
target_link_options(ferry-runtime PRIVATE ${FERRY_RUNTIME_LINK_OPTIONS} LINKER:-Bsymbolic
    "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/runtime.map")

# The algorithms stay in an archive, so that a program loads only the kernels that it uses.
add_library(ferry STATIC)
add_library(ferry::ferry ALIAS ferry)
set_target_properties(ferry PROPERTIES LINKER_LANGUAGE C)
ferry_export_kernel_flags(ferry)
target_link_options(ferry INTERFACE ${FERRY_LINK_OPTIONS})
# A test that wraps the runtime's own calls sets FERRY_STATIC_RUNTIME.
set(runtime "$<IF:$<BOOL:$<TARGET_PROPERTY:FERRY_STATIC_RUNTIME>>,ferry-runtime-archive,ferry-runtime>")
target_link_libraries(ferry INTERFACE
    "$<BUILD_INTERFACE:${runtime}>" $<INSTALL_INTERFACE:ferry-runtime> ${FERRY_LINK_LIBRARIES})
# CMake drops its own run paths when it installs a user's program.
cmake_path(APPEND installed_libraries "$<INSTALL_PREFIX>" "${CMAKE_INSTALL_LIBDIR}")
target_link_options(ferry INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,${installed_libraries}>")
if(NOT PROJECT_IS_TOP_LEVEL)
    target_link_options(ferry INTERFACE
        "$<BUILD_INTERFACE:LINKER:-rpath,${CMAKE_INSTALL_FULL_LIBDIR}>")
endif()

# Clang makes the names of target regions global. Nothing outside an object uses those of Ferry's.
add_custom_command(TARGET ferry POST_BUILD
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --localize-symbol=.offloading.entry.*
            --localize-symbol=.__omp_offloading_* --localize-symbol=_Z*ferry_* $<TARGET_FILE:ferry>
    VERBATIM)

# The library's own kernels are compiled as a user's are, but cannot link ferry::ferry.
add_library(ferry-kernel-flags INTERFACE)
ferry_export_kernel_flags(ferry-kernel-flags)

function(ferry_enable_warnings target)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${FERRY_WARNING_FLAGS}>"
        "$<$<COMPILE_LANGUAGE:Fortran>:${FERRY_FORTRAN_WARNING_FLAGS}>")
endfunction()

# ferry_add_executable(name sources...): a test, an example or a tool.
function(ferry_add_executable name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE ferry::ferry)
    ferry_enable_warnings(${name})
endfunction()

# ferry_add_objects(name sources...): an object library that is compiled as part of Ferry.
function(ferry_add_objects name)
    add_library(${name} OBJECT ${ARGN})
    set_target_properties(${name} PROPERTIES
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        INTERPROCEDURAL_OPTIMIZATION OFF # relocatable links need machine code
        UNITY_BUILD OFF)
    target_include_directories(${name} PRIVATE
        "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/offload")
    list(JOIN FERRY_GPU_ARCH , archs)
    target_compile_definitions(${name} PRIVATE
        _GNU_SOURCE
        FERRY_DETAIL_HAVE_OFFLOAD=$<BOOL:${FERRY_OFFLOAD}>
        FERRY_DETAIL_HAVE_CPU_DEVICES=$<BOOL:${FERRY_HAVE_CPU_DEVICES}>
        FERRY_DETAIL_HAVE_CUDA=$<BOOL:${FERRY_HAVE_CUDA}>
        FERRY_DETAIL_HAVE_PLAIN_GPUS=$<BOOL:${FERRY_HAVE_PLAIN_GPUS}>
        FERRY_DETAIL_HAVE_AMD=$<BOOL:${FERRY_AMD_ARCHS}>
        FERRY_DETAIL_GPU_ARCH="${archs}")
    # Results must not depend on a project's own flags for floats, which these come after.
    target_compile_options(${name} PRIVATE
        -fno-fast-math -ffp-contract=on -fdenormal-fp-math=ieee -Wno-overriding-option)
    target_compile_options(${name} PRIVATE -fno-lto) # for an -flto among the project's flags
    ferry_enable_warnings(${name})
endfunction()

# Clang gets this object on every link line. Its source says why.
if(FERRY_OFFLOAD)
    ferry_add_objects(ferry-anchor "${CMAKE_CURRENT_LIST_DIR}/anchor.c")
    target_link_libraries(ferry-anchor PRIVATE ferry-kernel-flags)
    add_dependencies(ferry ferry-anchor)
    ferry_path_of_part(anchor "$<TARGET_OBJECTS:ferry-anchor>" anchor.o)
    ferry_path_of_part(options "${CMAKE_CURRENT_LIST_DIR}/link.cfg" link.cfg)
    ferry_export_to_clang(ferry "${anchor};--config=${options}" LINK)
    target_compile_definitions(ferry INTERFACE FERRY_DETAIL_HAVE_ANCHOR)
endif()

# Puts `object` into `archive`. The rest are add_custom_command()'s arguments that make it out of
# the object library `from`.
function(ferry_add_relinked_object archive object from)
    add_custom_command(OUTPUT "${object}" ${ARGN} DEPENDS ${from} "$<TARGET_OBJECTS:${from}>"
                       COMMAND_EXPAND_LISTS VERBATIM)
    # A custom command is visible only to targets of its own directory.
    add_custom_target(${from}-relinked DEPENDS "${object}")
    add_dependencies(${archive} ${from}-relinked)
    target_sources(${archive} PRIVATE "${object}")
endfunction()
