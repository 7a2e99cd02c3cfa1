#include "device/probe.h"

#include <omp.h>

static ferry_probe_answer answer_here(void) {
#if defined(__NVPTX__)
    return (ferry_probe_answer){ferry_architecture_nvptx, 32};
#elif defined(__AMDGCN__)
    return (ferry_probe_answer){ferry_architecture_amdgcn, __AMDGCN_WAVEFRONT_SIZE__};
#else
    return (ferry_probe_answer){
        omp_is_initial_device() ? ferry_architecture_host : ferry_architecture_cpu, 0};
#endif
}

ferry_probe_answer ferry_probe_device(int omp_number) {
    ferry_probe_answer answer = {ferry_architecture_host, 0};
#pragma omp target device(omp_number) map(from : answer)
    answer = answer_here();
    return answer;
}
