#include "test.h"

size_t test_length(const ferry_device *device, size_t index) {
    static const size_t lengths[TEST_LENGTHS - 1] = {
        0, 1, 2, 31, 32, 33, 255, 256, 257, 1025, 2048, 4095, 4096, 4097, 8193, 16384, 100003};
    return index < COUNT_OF(lengths) ? lengths[index] : long_length(device);
}

size_t long_length(const ferry_device *device) {
    if (properties_of(device).kind == FERRY_DEVICE_GPU) {
        return 3000017;
    }
    const char *path = getenv("FERRY_CPU_ALGORITHMS");
    return path && strcmp(path, "gpu") == 0 ? 131101 : 1000003;
}

void require_free_memory(const ferry_device *device, size_t bytes) {
    size_t wanted = bytes + bytes / 4;
    ferry_device_properties properties = properties_of(device);
    bool fits = properties.memory_free >= wanted;
    if (properties.memory_total == 0) {
        ferry_queue *queue = ferry_device_queue((ferry_device *)device);
        void *trial = ferry_alloc(queue, wanted, 1);
        fits = trial != NULL;
        expect_ok(ferry_free(queue, trial));
    }
    if (!fits) {
        skip();
    }
}
