#include "core/probe.h"

#include <omp.h>

static ferry_probe_answer answer_here(void) {
#if defined(__NVPTX__)
    return (ferry_probe_answer){ferry_architecture_nvptx, 32};
#elif defined(__AMDGCN__)
    return (ferry_probe_answer){ferry_architecture_amdgcn, __AMDGCN_WAVEFRONT_SIZE__};
#else
    return (ferry_probe_answer){ferry_architecture_cpu, 0};
#endif
}

/* With unified shared memory, a map clause would give a GPU a host address that it may not
 * reach. */
void ferry_probe_device(int omp_number, ferry_probe_answer *answer) {
#pragma omp target device(omp_number) is_device_ptr(answer)
    if (!omp_is_initial_device()) {
        *answer = answer_here();
    }
}
