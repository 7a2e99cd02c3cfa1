#include "backend/run.h"

#include "backend/gpu_args.h"

const char ferry_out_of_memory[] = "out of memory";

ferry_status ferry_backend_status(const char *call, const ferry_device *device, const char *error) {
    if (error == NULL) {
        return FERRY_OK;
    }
    if (ferry_device_fault(device) != NULL) {
        return ferry_fail(FERRY_ERR_DEVICE, call,
                          "work on %s has faulted: %s. That GPU cannot be used again in this "
                          "process; find the kernel with compute-sanitizer",
                          device->name, ferry_device_fault(device));
    }
    return ferry_fail(FERRY_ERR_DEVICE, call, "the driver of %s refused the work: %s", device->name,
                      error);
}

ferry_status ferry_check_unfaulted(const char *call, const ferry_device *device) {
    return ferry_backend_status(call, device, ferry_device_fault(device));
}

/* A GPU's back end reaches a CPU device's memory, and a CPU device's reaches the host's. */
static bool copy_by_backend(const ferry_strided_copy *copy) {
    const ferry_device *to = copy->dst.device;
    const ferry_device *from = copy->src.device;
    bool by_source = from->kind == FERRY_DEVICE_GPU ? to->kind != FERRY_DEVICE_GPU
                                                    : to->kind == FERRY_DEVICE_HOST;
    return (by_source ? from : to)->backend->copy(copy);
}

bool ferry_copy_now(ferry_copy_side dst, ferry_copy_side src, size_t bytes) {
    return copy_by_backend(&(ferry_strided_copy){dst, src, bytes, 1, 1});
}

ferry_status ferry_run_copy(const char *call, const ferry_strided_copy *copy) {
    const ferry_copy_side *dst = &copy->dst;
    const ferry_copy_side *src = &copy->src;
    if (ferry_check_unfaulted(call, src->device) != FERRY_OK ||
        ferry_check_unfaulted(call, dst->device) != FERRY_OK) {
        return FERRY_ERR_DEVICE;
    }
    if (!copy_by_backend(copy)) {
        return ferry_fail(
            FERRY_ERR_DEVICE, call,
            "the copy from %p on %s to %p on %s failed; check that both are still allocated",
            src->pointer, src->device->name, dst->pointer, dst->device->name);
    }
    return FERRY_OK;
}

ferry_status ferry_run_on_gpu(const ferry_device *device, const ferry_gpu_launch *launch) {
    ferry_status status = ferry_check_unfaulted(launch->call, device);
    if (status == FERRY_OK) {
        uint64_t words[ferry_detail_max_args_words] = {0};
        ferry_write_gpu_args(words, launch, ferry_detail_folded);
        /* From LLVM 21 on, a launch asks the driver for shared memory without entering the device.
         */
        const ferry_saved_context saved =
            launch->shared_bytes > 0 ? ferry_enter_device(device) : (ferry_saved_context){0};
        launch->kernel->gpu_region(&(ferry_detail_gpu_launch){
            device->omp_number, ferry_blocks_of(launch->grid), ferry_threads_of(launch->grid),
            launch->shared_bytes, words});
        ferry_leave_device(&saved);
    }
    return status;
}
