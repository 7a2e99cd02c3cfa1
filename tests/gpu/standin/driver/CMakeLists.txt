# A stand-in for NVIDIA's driver.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(standin-driver SHARED ${sources})
# Ferry opens libcuda.so.1, and libomptarget opens the link to it, libcuda.so.
set_target_properties(standin-driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1)
string(REPLACE "sm_" "" architecture ${FERRY_GPU_ARCH})
target_compile_definitions(standin-driver PRIVATE _GNU_SOURCE ARCHITECTURE=${architecture})
target_include_directories(standin-driver PRIVATE
    ../../.. "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/offload")
target_include_directories(standin-driver SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
# Its threads may outlast a dlclose(). libomptarget takes one function by its older name.
target_link_options(standin-driver PRIVATE
    LINKER:-z,nodelete LINKER:--defsym=cuEventDestroy=cuEventDestroy_v2)
target_link_libraries(standin-driver PRIVATE pthread)
ferry_enable_warnings(standin-driver)
