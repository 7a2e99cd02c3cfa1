# Helpers that the installed package needs too.

# LLVM crashes when it links unoptimised GPU code. Sets `result` to generator expressions that add
# an -O flag to each of the current project's configurations that lacks one.
function(ferry_gpu_optimisation result)
    set(language C)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(language CXX)
    endif()
    set(configurations ${CMAKE_CONFIGURATION_TYPES} ${CMAKE_BUILD_TYPE})
    list(REMOVE_DUPLICATES configurations)

    set(expressions "")
    foreach(configuration IN LISTS configurations ITEMS "")
        string(TOUPPER "${configuration}" upper)
        set(flags " ${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${upper}} ")
        # The last -O wins.
        if(flags MATCHES ".* (-O[^ ]*) " AND NOT CMAKE_MATCH_1 STREQUAL "-O0")
            continue()
        elseif(upper STREQUAL "DEBUG")
            string(APPEND expressions "$<$<CONFIG:${configuration}>:-Og>")
        else()
            string(APPEND expressions "$<$<CONFIG:${configuration}>:-O2>")
        endif()
    endforeach()
    set(${result} "${expressions}" PARENT_SCOPE)
endfunction()

# Passes `flags` to Clang, and to no other compiler, when it builds a user of `target`.
function(ferry_export_to_clang target flags)
    foreach(step IN ITEMS COMPILE LINK)
        set(by_clang "$<OR:$<${step}_LANG_AND_ID:C,Clang>,$<${step}_LANG_AND_ID:CXX,Clang>>")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_${step}_OPTIONS
                     "$<${by_clang}:${flags}>")
    endforeach()
endfunction()
