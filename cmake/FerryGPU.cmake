# Resolves FERRY_GPU_ARCH to a list, and splits that into FERRY_NVIDIA_ARCHS and FERRY_AMD_ARCHS.
# Finds FERRY_CUDA_ROOT and FERRY_ROCM_BITCODE for them, and checks that this LLVM can use them.

# Those whose wavefronts have 64 items. detail/arch/amdgcn/intrinsics.h and backend/image.c list
# them too.
set(known_amd_archs gfx908 gfx90a gfx942 gfx950)
set(known_nvidia_archs "sm_([7-9]|1[0-9])[0-9]")

function(ferry_detect_gpu_archs result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE nvidia ERROR_QUIET)
    string(REGEX MATCHALL "(^|\n)[0-9]+\\.[0-9]" nvidia "${nvidia}")
    list(TRANSFORM nvidia REPLACE "^\n?([0-9]+)\\." "sm_\\1")
    execute_process(COMMAND rocm_agent_enumerator OUTPUT_VARIABLE amd ERROR_QUIET)
    string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" amd "${amd}")
    # Any other is most often a processor's own graphics, and is refused only if it is alone.
    set(supported ${amd})
    list(JOIN known_amd_archs | pattern)
    list(FILTER supported INCLUDE REGEX "^(${pattern})$")
    if(nvidia OR supported)
        set(amd ${supported})
    endif()
    if(NOT nvidia AND NOT amd)
        message(STATUS "Ferry: no GPU found, so assuming sm_90; FERRY_GPU_ARCH chooses another")
        set(nvidia sm_90)
    endif()
    set(${result} ${nvidia} ${amd} PARENT_SCOPE)
endfunction()

function(ferry_check_device_runtime arch family triple)
    # LLVM 19 has one for each architecture. Later versions have one for all, under other names.
    foreach(file IN ITEMS libomptarget-${family}-${arch}.bc libomptarget-${family}.bc
                          ${triple}/libompdevice.a ../${triple}/libompdevice.a)
        if(EXISTS "${FERRY_LLVM_LIBRARY_DIR}/${file}")
            return()
        endif()
    endforeach()
    file(GLOB runtimes "${FERRY_LLVM_LIBRARY_DIR}/libomptarget-${family}-*.bc")
    set(remedy "Use an LLVM that has one, as `FERRY_LLVM=22 ./dev build` does")
    if(runtimes)
        list(TRANSFORM runtimes REPLACE "^.*-([0-9a-z_]+)\\.bc$" "\\1")
        list(JOIN known_amd_archs | pattern)
        list(FILTER runtimes INCLUDE REGEX "^(${known_nvidia_archs}|${pattern})$")
        list(JOIN runtimes ", " known)
        string(APPEND remedy ". Set FERRY_GPU_ARCH to one of ${known} to keep this LLVM")
    endif()
    message(FATAL_ERROR
        "LLVM ${FERRY_LLVM_MAJOR} has no OpenMP device runtime for ${arch} in "
        "${FERRY_LLVM_LIBRARY_DIR}. ${remedy}. The cpu preset needs none.")
endfunction()

function(ferry_find_rocm_bitcode result)
    set(roots "${FERRY_ROCM_ROOT}")
    if(NOT roots)
        # `./dev` puts the libraries in build/rocm.
        set(roots $ENV{ROCM_PATH} /opt/rocm "${PROJECT_SOURCE_DIR}/build/rocm")
    endif()
    set(wanted ${FERRY_AMD_ARCHS})
    list(TRANSFORM wanted REPLACE "^gfx(.*)" "oclc_isa_version_\\1.bc")
    foreach(root IN LISTS roots)
        file(GLOB folders "${root}/amdgcn/bitcode" "${root}/lib/amdgcn/bitcode")
        foreach(folder IN LISTS folders)
            file(GLOB present RELATIVE "${folder}" "${folder}/*.bc")
            set(missing ocml.bc ${wanted})
            list(REMOVE_ITEM missing "" ${present})
            if(NOT missing)
                set(${result} "${folder}" PARENT_SCOPE)
                return()
            endif()
        endforeach()
    endforeach()
    message(FATAL_ERROR
        "None of ${roots} has ROCm's device libraries for ${FERRY_AMD_ARCHS}. Set FERRY_ROCM_ROOT "
        "to ROCm 6 or later; `FERRY_PRESET=amd ./dev build` fetches them into build/rocm.")
endfunction()

set(FERRY_NVIDIA_ARCHS "")
set(FERRY_AMD_ARCHS "")
if(NOT FERRY_GPU_ARCH)
    set(FERRY_GPU_ARCH "")
    return()
endif()

string(TOLOWER "${FERRY_GPU_ARCH}" archs)
string(REGEX MATCHALL "[^;, \t]+" archs "${archs}")
if(archs STREQUAL "auto")
    ferry_detect_gpu_archs(archs)
endif()
list(REMOVE_DUPLICATES archs)
list(SORT archs COMPARE NATURAL)
foreach(arch IN LISTS archs)
    if(arch MATCHES "^${known_nvidia_archs}$")
        ferry_check_device_runtime(${arch} nvptx nvptx64-nvidia-cuda)
        list(APPEND FERRY_NVIDIA_ARCHS ${arch})
    elseif(arch IN_LIST known_amd_archs)
        ferry_check_device_runtime(${arch} amdgpu amdgcn-amd-amdhsa)
        list(APPEND FERRY_AMD_ARCHS ${arch})
    else()
        list(JOIN known_amd_archs ", " known)
        message(FATAL_ERROR
            "FERRY_GPU_ARCH has '${arch}'. Make it auto, empty for no GPU, or a list of NVIDIA's "
            "architectures from sm_70 on, such as sm_90, and of ${known}.")
    endif()
endforeach()
set(FERRY_GPU_ARCH ${FERRY_NVIDIA_ARCHS} ${FERRY_AMD_ARCHS})

if(FERRY_NVIDIA_ARCHS)
    include("${CMAKE_CURRENT_LIST_DIR}/FerryCudaRoot.cmake")
    # A later build may configure again, in a shell that lacks the variable.
    if(NOT FERRY_CUDA_ROOT AND NOT "$ENV{FERRY_CUDA_ROOT}" STREQUAL "")
        ferry_resolve_cuda_root(root)
        set_property(CACHE FERRY_CUDA_ROOT PROPERTY VALUE "${root}")
    endif()
    ferry_resolve_cuda_root(FERRY_CUDA_ROOT)
    message(STATUS
        "Ferry: building for ${FERRY_NVIDIA_ARCHS} with the CUDA toolkit in ${FERRY_CUDA_ROOT}")
endif()
if(FERRY_AMD_ARCHS)
    ferry_find_rocm_bitcode(FERRY_ROCM_BITCODE)
    message(STATUS "Ferry: building for ${FERRY_AMD_ARCHS} with ${FERRY_ROCM_BITCODE}")
endif()
