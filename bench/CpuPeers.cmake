# Builds the C++ peers for a CPU: IPS4o, Highway's vqsort, and oneDPL on oneTBB. They are a library
# of their own, so that they are not compiled for offload devices.

enable_language(CXX)
find_package(TBB REQUIRED CONFIG HINTS "${FERRY_BENCH_CPU_PEERS}")
find_package(hwy REQUIRED CONFIG HINTS "${FERRY_BENCH_CPU_PEERS}")

file(GLOB cxx_sources CONFIGURE_DEPENDS families/*/*.cpp)
add_library(ferry-bench-cpu-peers STATIC ${cxx_sources})
target_compile_features(ferry-bench-cpu-peers PRIVATE cxx_std_17)
target_compile_options(ferry-bench-cpu-peers PRIVATE -fopenmp -Wall -Wextra -Wno-pass-failed)
target_compile_definitions(ferry-bench-cpu-peers
    PRIVATE ONEDPL_USE_TBB_BACKEND=1 INTERFACE BENCH_HAVE_CPU_PEERS)
target_include_directories(ferry-bench-cpu-peers PRIVATE harness "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(ferry-bench-cpu-peers PRIVATE TBB::tbb hwy::hwy_contrib atomic)
# conda-forge's libraries need the libstdc++ that comes with them.
target_link_directories(ferry-bench PRIVATE "${FERRY_BENCH_CPU_PEERS}/lib")
target_link_libraries(ferry-bench PRIVATE ferry-bench-cpu-peers)
set_target_properties(ferry-bench PROPERTIES LINKER_LANGUAGE C)
