/* Like NVIDIA's profiler and sanitizer, this is preloaded, and must start before the driver. */
#include <dlfcn.h>
#include <stdio.h>

__attribute__((constructor)) static void look_for_driver(void) {
    puts(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD) == NULL ? "in time" : "too late");
}
