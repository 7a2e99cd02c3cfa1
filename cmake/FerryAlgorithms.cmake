# Sets FERRY_INSTANCES to the lines of offload/instances.txt that FERRY_ALGORITHMS chooses, and
# FERRY_HAVE_ALL_ALGORITHMS.

set(list_file "${PROJECT_SOURCE_DIR}/offload/instances.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
file(STRINGS "${list_file}" all_instances REGEX "^[a-z]")

string(TOLOWER "${FERRY_ALGORITHMS}" words)
string(REGEX MATCHALL "[^;, \t]+" words "${words}")
if(words MATCHES "^(on|true|yes|y|1)$")
    set(FERRY_INSTANCES ${all_instances})
elseif(NOT FERRY_ALGORITHMS)
    set(FERRY_INSTANCES "")
else()
    # These call the kernels of other objects.
    if("bin" IN_LIST words)
        list(APPEND words sort_pairs_32 sort_pairs_64)
    endif()
    if(words MATCHES "segmented_sort")
        list(APPEND words segment_marks)
    endif()

    set(FERRY_INSTANCES "")
    foreach(word IN LISTS words)
        set(chosen ${all_instances})
        string(MAKE_C_IDENTIFIER "${word}" pattern)
        list(FILTER chosen INCLUDE REGEX "^${pattern} | ${pattern}/")
        if(NOT chosen)
            message(FATAL_ERROR "FERRY_ALGORITHMS has '${word}'. Make it ON, OFF, or a list of the "
                                "folders and the names in offload/instances.txt.")
        endif()
        list(APPEND FERRY_INSTANCES ${chosen})
    endforeach()
    list(REMOVE_DUPLICATES FERRY_INSTANCES)
endif()

list(REMOVE_ITEM all_instances "" ${FERRY_INSTANCES})
string(COMPARE EQUAL "${all_instances}" "" FERRY_HAVE_ALL_ALGORITHMS)
