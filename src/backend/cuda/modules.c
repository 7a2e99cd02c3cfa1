/* libomptarget keeps its own modules to itself, so an image is loaded once more, and never
 * unloaded. That module has its own copy of every variable, so a kernel may run from it only if it
 * finds libomptarget's through the plugin's pointers. */
#include "backend/cuda/parts.h"
#include "backend/cuda/variables.h"
#include "backend/image.h"
#include "base/settings.h"
#include "core/region_facts.h"

#include <omp.h>
#include <stdlib.h>

typedef struct loaded_image {
    uint64_t image_id;
    const ferry_device *device;
    CUmodule module;
    CUresult result; /* of loading and preparing it, which is tried again if memory was short */
    bool shares_variables;
    struct loaded_image *next;
} loaded_image;

/* What libomptarget 19 gives OpenMP's device runtime. */
typedef struct device_environment {
    uint32_t debug_flags, device_count, device_number, dynamic_shared_bytes;
    uint64_t ticks_per_second, indirect_calls, indirect_call_count, parallelism;
} device_environment;

static loaded_image *loaded_images;

static CUresult prepare(const ferry_device *device, CUmodule module) {
    const device_environment environment = {.device_count = (uint32_t)omp_get_num_devices(),
                                            .device_number = (uint32_t)device->omp_number,
                                            .ticks_per_second = 1000000000};
    CUdeviceptr address = 0;
    size_t size = 0;
    CUresult code =
        IN_CONTEXT(device, cuModuleGetGlobal(&address, &size, module, ferry_environment_symbol));
    if (code != CUDA_SUCCESS) {
        return code == CUDA_ERROR_NOT_FOUND ? CUDA_SUCCESS : code;
    }
    CUstream stream = NULL;
    code = size == sizeof environment
               ? IN_CONTEXT(device, cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING))
               : CUDA_ERROR_INVALID_IMAGE;
    if (code == CUDA_SUCCESS) {
        code = IN_CONTEXT(device, cuMemcpyAsync(address, (CUdeviceptr)&environment, size, stream));
        code = code == CUDA_SUCCESS ? IN_CONTEXT(device, cuStreamSynchronize(stream)) : code;
        IN_CONTEXT(device, cuStreamDestroy(stream));
    }
    return code;
}

/* Returns NULL if memory has run out. */
static const loaded_image *load(const ferry_device *device, const ferry_entry_point *entry) {
    loaded_image *image = loaded_images;
    while (image != NULL && (image->image_id != entry->image_id || image->device != device)) {
        image = image->next;
    }
    if (image == NULL) {
        image = malloc(sizeof *image);
        if (image == NULL) {
            return NULL;
        }
        *image = (loaded_image){entry->image_id,          device, NULL,
                                CUDA_ERROR_OUT_OF_MEMORY, false,  loaded_images};
        loaded_images = image;
    }
    if (image->result == CUDA_ERROR_OUT_OF_MEMORY) {
        CUmodule module = image->module;
        image->result = module == NULL ? IN_CONTEXT(device, cuModuleLoadData(&module, entry->image))
                                       : CUDA_SUCCESS;
        if (image->result == CUDA_SUCCESS) {
            image->module = module;
            image->result = prepare(device, module);
            image->shares_variables =
                ferry_settings_get()->takes_regions &&
                ferry_cuda_share_variables(device, module, entry->variable_list);
        }
    }
    return image->result != CUDA_ERROR_OUT_OF_MEMORY ? image : NULL;
}

static CUresult find_function(ferry_loaded_kernel *loaded, const ferry_device *device,
                              CUmodule module, const char *name) {
    CUfunction function = NULL;
    int threads = 0;
    int shared = 0;
    int registers = 0;
    CUresult code = IN_CONTEXT(device, cuModuleGetFunction(&function, module, name));
    if (code == CUDA_SUCCESS) {
        code = IN_CONTEXT(device, cuFuncGetAttribute(
                                      &threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
    }
    if (code == CUDA_SUCCESS) {
        code = IN_CONTEXT(
            device, cuFuncGetAttribute(&shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function));
    }
    if (code == CUDA_SUCCESS) {
        code = IN_CONTEXT(device,
                          cuFuncGetAttribute(&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function));
    }
    /* Beyond 48 KiB, shared memory must be asked for. */
    int dynamic = (int)context_of(device)->max_shared_bytes - shared;
    if (code == CUDA_SUCCESS) {
        code = IN_CONTEXT(
            device,
            cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, dynamic));
    }
    if (code == CUDA_SUCCESS) {
        loaded->function = function;
        loaded->max_group_size = (size_t)threads;
        loaded->static_shared_bytes = (size_t)shared;
        loaded->registers = (size_t)registers;
    }
    return code;
}

bool ferry_cuda_load_kernel(ferry_loaded_kernel *loaded, const ferry_device *device,
                            const ferry_entry_point *entry) {
    *loaded = (ferry_loaded_kernel){.parameter_words = entry->parameter_words,
                                    .first_args_word = entry->first_args_word,
                                    .obstacle = entry->unknown_because};
    if (loaded->obstacle != NULL) {
        return true;
    }
    const loaded_image *image = load(device, entry);
    if (image == NULL) {
        return false;
    }
    CUresult code = image->module != NULL
                        ? find_function(loaded, device, image->module, entry->name)
                        : image->result;
    if (code != CUDA_SUCCESS || image->result != CUDA_SUCCESS) {
        loaded->obstacle = code != CUDA_SUCCESS
                               ? "the driver did not load its code"
                               : "it has an OpenMP device runtime that Ferry does not know";
        return code != CUDA_ERROR_OUT_OF_MEMORY;
    }
    ferry_image notes;
    loaded->may_start_early = ferry_open_image(&notes, entry->image, entry->image_bytes) &&
                              ferry_image_has_note(&notes, FERRY_WAITS_PREFIX, entry->name);
    static const char *const obstacles[] = {
        [ferry_may_use_variable] = "it may use the device variable ",
        [ferry_image_not_understood] = "Ferry cannot tell which variables it uses",
        [ferry_search_lacks_memory] = NULL};
    ferry_search_result result = ferry_search_for_variable(
        &loaded->variable, entry->image, entry->image_bytes, entry->name, image->shares_variables);
    loaded->obstacle = obstacles[result];
    return result != ferry_search_lacks_memory;
}
