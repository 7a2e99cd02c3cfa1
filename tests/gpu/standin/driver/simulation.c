/* Runs the kernels of the one image that $STANDIN_CODE has been translated from. */
#include "parts.h"

#include "gpu/simulator/threads.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Each load is of another file, so that it has its own variables. */
void *load_translation(void) {
    const char *path = getenv("STANDIN_CODE");
    if (!path) {
        return NULL;
    }
    int original = open(path, O_RDONLY | O_CLOEXEC);
    int copy = memfd_create("translation", MFD_CLOEXEC);
    require(sendfile(copy, original, NULL, INT32_MAX) > 0, "a file in STANDIN_CODE");
    close(original);
    char name[64];
    snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    void *code = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    require(code, dlerror());
    return code;
}

bool run_translation(const void *argument) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const kernel_call *call = argument;
    simulated_launch launch = {
        .kernel = call->translated, .words = call->words, .is_strict = call->is_copy};
    memcpy(launch.grid, call->grid, sizeof launch.grid);
    memcpy(launch.block, call->block, sizeof launch.block);
    simulate_function *run = NULL;
    void *found = dlsym(translation_of(call->module), "simulate");
    memcpy((void *)&run, (const void *)&found, sizeof run);
    pthread_mutex_lock(&lock);
    bool is_sound = run(&launch);
    pthread_mutex_unlock(&lock);
    return is_sound;
}
