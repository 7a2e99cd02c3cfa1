/* Usage: plugin-loader local|global FIRST SECOND. Passes queues and memory between two libraries.
 */
#include "plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const plugin *load(const char *path, int scope) {
    void *library = dlopen(path, RTLD_NOW | scope);
    void *functions = library ? dlsym(library, "plugin_functions") : NULL;
    if (!functions) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    return ((const plugin *(*)(void))functions)();
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return EXIT_FAILURE;
    }
    int scope = strcmp(argv[1], "local") == 0 ? RTLD_LOCAL : RTLD_GLOBAL;
    const plugin *first = load(argv[2], scope);
    const plugin *second = load(argv[3], scope);
    bool right = first->queue_of(0) != NULL;
    for (size_t device = 0; right && first->queue_of(device); device++) {
        ferry_queue *queue = first->queue_of(device);
        uint32_t *cell = first->make_cell(queue);
        first->append_digit(queue, cell);
        second->append_digit(queue, cell);
        uint32_t value = second->take_cell(queue, cell);
        right = value == 1122 && second->queue_of(device) == queue;
        if (!right) {
            fprintf(stderr, "Device %zu gave %u, or has two default queues.\n", device, value);
        }
    }
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
