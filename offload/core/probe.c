#include "core/probe.h"

#include <ferry/detail/arch/arch.h>
#include <omp.h>

static ferry_probe_answer answer_here(void) {
#if FERRY_DETAIL_ON_GPU
    return (ferry_probe_answer){ferry_processor_gpu, FERRY_DETAIL_ARCHITECTURE,
                                ferry_detail_warp_width((struct ferry_item){0}),
                                (unsigned)omp_get_num_procs()};
#else
    return (ferry_probe_answer){.processor = ferry_processor_cpu};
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
