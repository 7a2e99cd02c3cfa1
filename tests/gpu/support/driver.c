#include "driver.h"

#include <cuda.h>
#include <dlfcn.h>

/* It opens the driver once, since dlopen() waits for regions that were left running. */
void *driver_function(const char *name) {
    static void *_Atomic library;
    if (library == NULL) {
        library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    }
    return library ? dlsym(library, name) : NULL;
}

ferry_status set_cells_on_stream(struct CUstream_st *stream, void *setting) {
    const cell_setting *set = setting;
    CUresult result =
        DRIVER(cuMemsetD32Async)((CUdeviceptr)set->cells, set->value, set->count, stream);
    return result == CUDA_SUCCESS ? FERRY_OK : FERRY_ERR_DEVICE;
}
