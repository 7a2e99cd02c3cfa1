/* It must run whether or not the machine has a GPU. */
#pragma omp requires unified_shared_memory

#include <ferry/ferry.h>
#include <stdio.h>

int main(void) {
    int runs = 0;
#pragma omp target map(tofrom : runs)
    runs++;
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_device *device = ferry_device_get(i);
        bool is_right = runs == 1 && ferry_device_queue(device) != NULL;
        printf("%s: %s\n", ferry_device_name(device), is_right ? "right" : "wrong");
    }
}
