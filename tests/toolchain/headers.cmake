# Compiles each public header by itself, with warnings as errors.
#
# COMPILER  and LANGUAGE (c or c++) and STANDARD say how
# KERNELS   whether that compiler takes kernels and templates
# GPU_ARCH  if set, the GPU's pass over them is checked too
# LENIENCY  flags that turn off a warning

cmake_minimum_required(VERSION 3.25)

function(compile)
    execute_process(COMMAND "${COMPILER}" -x ${LANGUAGE} -std=${STANDARD} -fsyntax-only -Wall
                            -Wextra -Wpedantic -Werror ${LENIENCY} "-I${include_dir}" ${ARGN}
                    WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

get_filename_component(include_dir "${CMAKE_CURRENT_LIST_DIR}/../../include" ABSOLUTE)
file(GLOB headers RELATIVE "${include_dir}/ferry" "${include_dir}/ferry/*.h")
# It needs MPI's own header.
list(FILTER headers EXCLUDE REGEX "^mpi")
if(KERNELS)
    set(openmp -fopenmp)
else()
    list(REMOVE_ITEM headers atomic.h collectives.h group.h kernel.h warp.h)
endif()
set(units "")
foreach(header IN LISTS headers)
    file(WRITE "${WORK_DIR}/${header}.c" "#include <ferry/${header}>\n")
    list(APPEND units "${WORK_DIR}/${header}.c")
endforeach()
compile(${openmp} ${units} generic_macros.c)
if(NOT KERNELS)
    return()
endif()

file(READ "${CMAKE_CURRENT_LIST_DIR}/templates.c" instances)
file(GLOB templates "${include_dir}/ferry/algo/*.h")
foreach(template IN LISTS templates)
    cmake_path(GET template STEM name)
    if(NOT instances MATCHES "WITH_${name}\n")
        message(FATAL_ERROR "templates.c has no instance of ferry/algo/${name}.h. Add one.")
    endif()
    compile(-fopenmp -DWITH_${name} templates.c)
endforeach()
compile(-fopenmp -DALL kernels.c templates.c)
if(GPU_ARCH)
    compile(-fopenmp -O2 --offload-arch=${GPU_ARCH} --offload-device-only -nogpulib -DALL
            kernels.c templates.c)
endif()
