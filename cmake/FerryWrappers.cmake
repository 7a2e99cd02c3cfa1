# Sets FERRY_WRAP_OPTIONS, which send some of a program's calls to LLVM's runtime through Ferry's.

set(FERRY_WRAP_OPTIONS "")
if(FERRY_GPU_ARCH)
    # They let src/launch/abi.c find the GPU code of a kernel.
    list(APPEND FERRY_WRAP_OPTIONS __tgt_register_lib __tgt_unregister_lib __tgt_target_kernel)
endif()
list(TRANSFORM FERRY_WRAP_OPTIONS PREPEND "LINKER:--wrap=")
