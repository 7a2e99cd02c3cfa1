# Plain OpenMP programs that check themselves, with Ferry's launches on and off. Each is linked by
# itself, since LLVM's optimiser for OpenMP takes minutes over all their regions together.

set(FERRY_REGION_SEEDS 3 CACHE STRING "A program of generated OpenMP cases for each of these")
mark_as_advanced(FERRY_REGION_SEEDS)

add_library(test-regions-main OBJECT programs/main.c)
target_link_libraries(test-regions-main PRIVATE ferry::ferry)
ferry_enable_warnings(test-regions-main)

function(ferry_add_region_program name source)
    set(target test-regions-${name})
    ferry_add_executable(${target} ${source} $<TARGET_OBJECTS:test-regions-main>)
    target_include_directories(${target} PRIVATE programs)
    target_compile_options(${target} PRIVATE -Wno-pass-failed) # a GPU has no vectors for `simd`
    ferry_translate(${target})
    set(compare ${python} "${CMAKE_CURRENT_SOURCE_DIR}/compare.py" $<TARGET_FILE:${target}>)
    add_test(NAME regions.${name} COMMAND ${compare})
    set_tests_properties(regions.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
    add_test(NAME regions.${name}.simulated COMMAND ${compare})
    ferry_use_simulator(regions.${name}.simulated ${target})
endfunction()

enable_language(CXX)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    ferry_add_region_program(classes programs/classes.cpp)
    target_compile_features(test-regions-classes PRIVATE cxx_std_17)
endif()

file(GLOB sources CONFIGURE_DEPENDS programs/*.c)
list(FILTER sources EXCLUDE REGEX "/main.c$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    ferry_add_region_program(${name} ${source})
endforeach()

file(GLOB generator CONFIGURE_DEPENDS generate.py generator/*.py)
foreach(seed IN LISTS FERRY_REGION_SEEDS)
    add_custom_command(OUTPUT generated_${seed}.c DEPENDS ${generator} VERBATIM
        COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" ${seed} 12 generated_${seed}.c)
    ferry_add_region_program(generated_${seed} generated_${seed}.c)
endforeach()
