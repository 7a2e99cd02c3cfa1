/* It must run whether or not the machine has a GPU. */
#pragma omp requires unified_shared_memory

#include <ferry/ferry.h>
#include <stdio.h>

int main(void) {
    static const char *const names[] = {
        [FERRY_DEVICE_HOST] = "host", [FERRY_DEVICE_CPU] = "cpu", [FERRY_DEVICE_GPU] = "gpu"};
    int runs = 0;
#pragma omp target map(tofrom : runs)
    runs++;
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_device *device = ferry_device_get(i);
        ferry_device_properties properties = {0};
        bool is_right = runs == 1 && ferry_device_get_properties(device, &properties) == FERRY_OK;
        printf("%s: %s\n", names[properties.kind], is_right ? "right" : "wrong");
    }
}
