/* Chooses a value of the tuning tables by architecture.
 *
 * The host plans a launch with the same tile shapes that the kernel was compiled with, so those are
 * the same for every GPU, and fit the smallest. The values that go through FERRY_DETAIL_TUNED count
 * on the size of one GPU's cache or registers. Its last column is for GPUs that were not measured,
 * and counts on neither. */
#ifndef FERRY_DETAIL_ARCH_TUNING_CHOICE_H
#define FERRY_DETAIL_ARCH_TUNING_CHOICE_H

/* A kernel gives FERRY_DETAIL_ARCHITECTURE, and the host its builder's. */
#define FERRY_DETAIL_TUNED(architecture, sm_90, others) ((architecture) == 90 ? (sm_90) : (others))

/* The greatest launch bound. NVIDIA's assembler takes one above the largest group. */
#define FERRY_DETAIL_MOST_RESIDENT FERRY_DETAIL_TUNED(FERRY_DETAIL_ARCHITECTURE, 1536, 1024)

#endif
