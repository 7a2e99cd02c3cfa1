#include "trace/nvtx.h"

#include <stdio.h>
#include <stdlib.h>

bool ferry_nvtx_is_on;

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>

/* A profiler names its library here. */
__attribute__((constructor)) static void look_for_profiler(void) {
    ferry_nvtx_is_on = getenv("NVTX_INJECTION64_PATH") != NULL;
}

void ferry_nvtx_push(const ferry_operation *operation) {
    char name[ferry_trace_name_bytes];
    (void)snprintf(name, sizeof name, "%.*s", (int)ferry_operation_name_length(operation),
                   operation->call);
    (void)nvtxRangePushA(name);
}

void ferry_nvtx_pop(void) {
    (void)nvtxRangePop();
}
#else
void ferry_nvtx_push(const ferry_operation *operation) {
    (void)operation;
}

void ferry_nvtx_pop(void) {}
#endif
