/* Usage: PROGRAM [LIBRARY]. Runs exercise() in the program, if it has that, and in the library,
 * which it opens and closes several times. */
#include "exercise.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#pragma weak exercise

static bool exercise_program(void) {
    return !exercise || exercise();
}

static bool exercise_library(const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    bool (*its_exercise)(void) = library ? (bool (*)(void))dlsym(library, "exercise") : NULL;
    if (!its_exercise) {
        fprintf(stderr, "%s\n", dlerror());
        return false;
    }
    return its_exercise() && exercise_program() && its_exercise() && dlclose(library) == 0;
}

int main(int argc, char **argv) {
    bool right = (exercise || argc > 1) && exercise_program();
    for (int opening = 0; right && argc > 1 && opening < 3; opening++) {
        right = exercise_library(argv[1]) && exercise_program();
    }
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
