# A stand-in for NVIDIA's driver.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(standin-driver SHARED ${sources} "${PROJECT_SOURCE_DIR}/src/backend/image.c")
# Ferry opens libcuda.so.1, and libomptarget opens the link to it, libcuda.so.
set_target_properties(standin-driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1)
list(GET FERRY_NVIDIA_ARCHS -1 newest)
string(REPLACE "sm_" "" architecture ${newest})
target_compile_definitions(standin-driver PRIVATE _GNU_SOURCE ARCHITECTURE=${architecture})
target_include_directories(standin-driver PRIVATE
    ../../.. "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/offload")
target_include_directories(standin-driver SYSTEM PRIVATE "${FERRY_CUDA_ROOT}/include")
# Its threads may outlast a dlclose().
target_link_options(standin-driver PRIVATE LINKER:-z,nodelete)
target_link_libraries(standin-driver PRIVATE pthread)
ferry_enable_warnings(standin-driver)
