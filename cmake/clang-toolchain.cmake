# Picks Clang for the presets, unless the compiler was chosen already. $FERRY_LLVM names a version.
# A distribution's plain `clang` may be too old, so versioned names come first.

if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
    set(llvm "$ENV{FERRY_LLVM}")
    if(llvm)
        # `./dev setup` unpacks it there.
        find_program(CMAKE_C_COMPILER clang-${llvm}
                     HINTS "${CMAKE_CURRENT_LIST_DIR}/../build/llvm${llvm}/usr/bin")
    else()
        find_program(CMAKE_C_COMPILER NAMES clang-19 clang-22 clang-23 clang-21 clang-20 clang)
    endif()
    if(NOT CMAKE_C_COMPILER)
        message(FATAL_ERROR "Ferry needs Clang 19 or later. Run `./dev setup` to install it.")
    endif()
endif()

# Whatever links a program with kernels must be the same Clang.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX} AND CMAKE_C_COMPILER MATCHES "clang(-[0-9]+)?$")
    string(REGEX REPLACE "clang(-[0-9]+)?$" "clang++\\1" CMAKE_CXX_COMPILER "${CMAKE_C_COMPILER}")
endif()
