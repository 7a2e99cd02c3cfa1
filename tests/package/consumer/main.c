#include "powers.h"

#include <stdlib.h>

int main(void) {
#ifdef WITH_CUBES
    if (!check_cubes()) {
        return EXIT_FAILURE;
    }
#endif
    return check_squares() ? EXIT_SUCCESS : EXIT_FAILURE;
}
