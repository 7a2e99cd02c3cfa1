# Runs a test's GPU code on the host, behind the stand-in driver. It runs the optimised IR, so it
# says nothing about the assembler, the GPU's ordering of memory, or speed.

add_library(test-simulator OBJECT intrinsics.c threads.c)
set_target_properties(test-simulator PROPERTIES POSITION_INDEPENDENT_CODE ON)
ferry_enable_warnings(test-simulator)

# ferry_translate(target): builds the library <target>-translated from that program's GPU code.
function(ferry_translate target)
    set(library "${CMAKE_CURRENT_BINARY_DIR}/${target}-translated.so")
    # The link leaves its intermediate files where it runs, or in TMPDIR.
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    if(CMAKE_GENERATOR MATCHES Ninja)
        set(folder "${CMAKE_BINARY_DIR}")
    endif()
    set_target_properties(${target} PROPERTIES
        C_LINKER_LAUNCHER "env;TMPDIR=${folder}" CXX_LINKER_LAUNCHER "env;TMPDIR=${folder}")
    list(GET FERRY_NVIDIA_ARCHS -1 arch)
    # A later LLVM's own -save-temps would give two sources of one name the same file.
    set(option LINKER:--device-linker=nvptx64-nvidia-cuda=--save-temps)
    set(stage precodegen)
    if(FERRY_LLVM_MAJOR EQUAL 19)
        set(option -save-temps)
        set(stage postopt)
    endif()
    target_link_options(${target} PRIVATE ${option})
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND sh -c [[mv "$0".nvptx64*$2*.$3.bc "$1" && rm "$0".*.*]] "${folder}/${target}"
                ${target}-gpu.bc ${arch} ${stage})
    add_custom_command(OUTPUT "${library}" COMMAND_EXPAND_LISTS VERBATIM
        COMMAND "${CMAKE_C_COMPILER}" -w -S -emit-llvm -Xclang -disable-llvm-passes
                --target=nvptx64-nvidia-cuda -march=${arch} -o ${target}.ll
                ${target}-gpu.bc
        COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/translate.py"
                ${target}.ll ${target}.ll
        COMMAND "${CMAKE_C_COMPILER}" -w -fPIC -shared -Wl,-z,defs,-Bsymbolic -o "${library}"
                "$<$<BOOL:${CMAKE_C_COMPILER_TARGET}>:--target=${CMAKE_C_COMPILER_TARGET}>"
                ${target}.ll $<TARGET_OBJECTS:test-simulator>
                "${FERRY_BOOST_CONTEXT_ARCHIVE}" -lm
        COMMAND rm ${target}.ll
        DEPENDS ${target} test-simulator $<TARGET_OBJECTS:test-simulator>
                "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/translate.py"
        COMMENT "Translating the GPU code of ${target} for the host")
    add_custom_target(${target}-translated ALL DEPENDS "${library}" standin-driver)
    set_target_properties(${target} PROPERTIES FERRY_TRANSLATION "${library}")
endfunction()

# ferry_use_simulator(test target NAME=value...)
function(ferry_use_simulator test target)
    get_target_property(library ${target} FERRY_TRANSLATION)
    ferry_use_standin(${test} "STANDIN_CODE=${library}" ${ARGN})
endfunction()
