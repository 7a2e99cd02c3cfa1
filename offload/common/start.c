/* Every program links this, so that OpenMP has its devices from the start even if the program has
 * no image of its own. */
#include "base/system.h"
#include "launch/binaries.h"

void ferry_start(void);

__attribute__((constructor(101))) void ferry_start(void) {
    static const char here;
    if (ferry_file_holding(&here).is_program) {
        ferry_register_own_binaries();
    }
}
