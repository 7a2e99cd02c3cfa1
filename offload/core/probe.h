/* Asks an OpenMP device what it is, by running offload/core/probe.c on it. */
#ifndef FERRY_OFFLOAD_CORE_PROBE_H
#define FERRY_OFFLOAD_CORE_PROBE_H

typedef enum ferry_architecture {
    ferry_architecture_host, /* the region fell back, so the device cannot be used */
    ferry_architecture_cpu,
    ferry_architecture_nvptx,
    ferry_architecture_amdgcn
} ferry_architecture;

typedef struct ferry_probe_answer {
    ferry_architecture architecture;
    unsigned warp_width; /* 0 unless it is a GPU */
} ferry_probe_answer;

/* `answer` is memory of that device. It is not written if the region falls back to the host. */
void ferry_probe_device(int omp_number, ferry_probe_answer *answer);

#endif
