# Sets FERRY_WRAP_OPTIONS, which send some of a program's calls to LLVM's runtime through Ferry's.

set(FERRY_WRAP_OPTIONS
    # src/constructs/tasks.c
    __kmpc_omp_task_alloc __kmpc_omp_target_task_alloc __kmpc_omp_task __kmpc_omp_task_with_deps
    __kmpc_omp_taskwait_deps_51 __kmpc_task_reduction_get_th_data
    # src/constructs/waits.c
    __kmpc_omp_taskwait __kmpc_taskgroup __kmpc_end_taskgroup __kmpc_barrier __kmpc_cancel_barrier
    __kmpc_copyprivate __kmpc_fork_call)
if(FERRY_OFFLOAD)
    list(APPEND FERRY_WRAP_OPTIONS
        # src/launch/binaries.c and src/constructs/target.c
        __tgt_register_lib __tgt_unregister_lib __tgt_target_kernel
        # src/constructs/routines.c
        omp_target_alloc omp_target_free omp_get_mapped_ptr omp_target_associate_ptr
        omp_target_disassociate_ptr omp_get_wtime dlopen
        # src/constructs/data.c
        __tgt_target_data_begin_mapper __tgt_target_data_begin_nowait_mapper
        __tgt_target_data_end_mapper __tgt_target_data_end_nowait_mapper
        __tgt_target_data_update_mapper __tgt_target_data_update_nowait_mapper
        omp_target_memcpy omp_target_memcpy_rect
        omp_target_memcpy_async omp_target_memcpy_rect_async)
endif()
list(TRANSFORM FERRY_WRAP_OPTIONS PREPEND "LINKER:--wrap=")
