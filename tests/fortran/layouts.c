/* The C values of what the module declares again, in the order that runtime.f90 lists them. */
#include <ferry/ferry.h>

void c_layouts(int64_t values[18]);

void c_layouts(int64_t values[18]) {
    const int64_t known[] = {FERRY_ERR_MPI,
                             FERRY_ERR_NO_DEVICE,
                             FERRY_DEVICE_GPU,
                             FERRY_QUEUE_BLOCKING,
                             FERRY_QUEUE_STREAM_ENGINE,
                             FERRY_ENGINE_STREAM,
                             FERRY_WAIT_SLEEP,
                             FERRY_MEMORY_FREED,
                             FERRY_MAX,
                             FERRY_COPY_PADDING,
                             FERRY_IS_AT_LEAST,
                             sizeof(ferry_box_transfer),
                             sizeof(ferry_exact),
                             sizeof(ferry_pool_statistics),
                             sizeof(ferry_pointer_properties),
                             sizeof(ferry_device_properties),
                             sizeof(ferry_column),
                             sizeof(ferry_coefficient)};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        values[i] = known[i];
    }
}
