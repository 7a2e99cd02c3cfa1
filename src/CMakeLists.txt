# The host runtime. It has no target regions, so it is compiled without offload targets.

function(ferry_add_runtime_objects name)
    ferry_add_objects(${name} ${ARGN})
    target_compile_options(${name} PRIVATE -fopenmp ${FERRY_SANITIZE_FLAGS})
endfunction()

set(fiber_source "${CMAKE_CURRENT_SOURCE_DIR}/launch/fiber.c")
set(version_source "${CMAKE_CURRENT_SOURCE_DIR}/base/version.c")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources "${fiber_source}" "${version_source}")
if(NOT FERRY_HAVE_CUDA)
    list(FILTER sources EXCLUDE REGEX "/backend/cuda/[^/]*$")
endif()
ferry_add_runtime_objects(ferry-runtime-objects ${sources})
if(FERRY_HAVE_CUDA)
    target_include_directories(ferry-runtime-objects SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
endif()
set_target_properties(ferry-runtime-objects PROPERTIES C_VISIBILITY_PRESET default)
target_compile_options(ferry-runtime-objects PRIVATE -fno-semantic-interposition)
# Their loops are over a construct's few entries, for which setting up vectors takes longer.
list(FILTER sources INCLUDE REGEX "/(regions|constructs)/[^/]*$")
set_source_files_properties(${sources} PROPERTIES
    COMPILE_OPTIONS "-fno-vectorize;-fno-unroll-loops")
target_sources(ferry-runtime-archive PRIVATE $<TARGET_OBJECTS:ferry-runtime-objects>)

# CMake wants a source in each library, even in a build without the algorithms.
ferry_add_runtime_objects(ferry-version "${version_source}")
target_sources(ferry-runtime PRIVATE $<TARGET_OBJECTS:ferry-version>)
target_sources(ferry PRIVATE $<TARGET_OBJECTS:ferry-version>)

# Boost.Context's switch is merged into the one object that calls it, under local names. So users
# need no Boost, and those who have their own meet no clash.
find_library(FERRY_BOOST_CONTEXT_ARCHIVE libboost_context.a)
if(NOT FERRY_BOOST_CONTEXT_ARCHIVE)
    message(FATAL_ERROR
        "Ferry needs Boost.Context's static library to build. Install it (Debian: "
        "libboost-context-dev), or set FERRY_BOOST_CONTEXT_ARCHIVE to libboost_context.a.")
endif()
ferry_add_runtime_objects(ferry-fiber "${fiber_source}")
set(fiber_object "${CMAKE_CURRENT_BINARY_DIR}/fiber.o")
ferry_add_relinked_object(ferry-runtime-archive "${fiber_object}" ferry-fiber
    COMMAND "${CMAKE_C_COMPILER}" ${FERRY_TARGET_FLAGS} -r -o "${fiber_object}"
            $<TARGET_OBJECTS:ferry-fiber> "${FERRY_BOOST_CONTEXT_ARCHIVE}"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --localize-symbol=*_fcontext "${fiber_object}"
    COMMENT "Merging Boost.Context into fiber.o")
