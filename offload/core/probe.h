/* Asks an OpenMP device what it is, by running offload/core/probe.c on it. */
#ifndef FERRY_OFFLOAD_CORE_PROBE_H
#define FERRY_OFFLOAD_CORE_PROBE_H

typedef enum ferry_processor {
    ferry_processor_host, /* the region fell back, so the device cannot be used */
    ferry_processor_cpu,
    ferry_processor_gpu
} ferry_processor;

/* All but the first are 0 unless it is a GPU. */
typedef struct ferry_probe_answer {
    ferry_processor processor;
    unsigned architecture; /* of the image that libomptarget has chosen */
    unsigned warp_width;
    unsigned resident_warps; /* of all its compute units */
} ferry_probe_answer;

/* `answer` is memory of that device. It is not written if the region falls back to the host. */
void ferry_probe_device(int omp_number, ferry_probe_answer *answer);

#endif
