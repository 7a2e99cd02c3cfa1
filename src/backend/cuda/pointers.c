/* Both copies of an image have the plugin's list of pointers and variables, in the same order. */
#include "backend/cuda/parts.h"
#include "core/region_facts.h"

typedef struct copier {
    const ferry_device *device;
    CUstream stream;
} copier;

static bool copy(copier with, void *to, const void *from, size_t bytes) {
    return IN_CONTEXT(with.device, cuMemcpyAsync((CUdeviceptr)to, (CUdeviceptr)from, bytes,
                                                 with.stream)) == CUDA_SUCCESS &&
           IN_CONTEXT(with.device, cuStreamSynchronize(with.stream)) == CUDA_SUCCESS;
}

/* Each argument is the place on the device of a pointer to a list. */
static bool share(copier with, const void *own_place, const void *their_place) {
    const ferry_listed_variable *own = NULL;
    const ferry_listed_variable *theirs = NULL;
    if (!copy(with, (void *)&own, own_place, sizeof own) ||
        !copy(with, (void *)&theirs, their_place, sizeof theirs) || own == NULL || theirs == NULL) {
        return false;
    }
    for (ferry_listed_variable entry; copy(with, &entry, own, sizeof entry); own++, theirs++) {
        if (entry.pointer == NULL) {
            return true;
        }
        if (!copy(with, (void *)entry.pointer, (const void *)&theirs->variable,
                  sizeof entry.variable)) {
            break;
        }
    }
    return false;
}

bool ferry_cuda_share_variables(const ferry_device *device, CUmodule module,
                                const void *host_list) {
    CUdeviceptr own = 0;
    size_t bytes = 0;
    copier with = {device, NULL};
    const void *theirs = host_list != NULL ? ferry_cuda_mapped(device, host_list) : NULL;
    if (theirs == NULL ||
        IN_CONTEXT(device, cuModuleGetGlobal(&own, &bytes, module, FERRY_VARIABLE_LIST)) !=
            CUDA_SUCCESS ||
        IN_CONTEXT(device, cuStreamCreate(&with.stream, CU_STREAM_NON_BLOCKING)) != CUDA_SUCCESS) {
        return false;
    }
    bool is_shared = share(with, (const void *)own, theirs);
    IN_CONTEXT(device, cuStreamDestroy(with.stream));
    return is_shared;
}
