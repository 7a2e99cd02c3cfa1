/* A group kernel with so few registers that `resident` of its items fit a compute unit. */
#ifndef FERRY_DETAIL_ALGO_RESIDENT_H
#define FERRY_DETAIL_ALGO_RESIDENT_H

#include <ferry/detail/algo/support.h>

/* NVIDIA's assembler takes a bound above the largest group, as far as a unit's own limit. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define FERRY_DETAIL_MOST_RESIDENT 1536
#else
#define FERRY_DETAIL_MOST_RESIDENT 1024
#endif

/* The figure that was `tuned` on small elements in arrays leaves others too few registers. */
#define FERRY_DETAIL_RESIDENT_FOR(bytes, is_plain, threads, tuned)                                 \
    ((bytes) <= 8 && (is_plain) ? (tuned) : (bytes) <= 16 ? 1024 : (threads))

#define FERRY_DETAIL_RESIDENT_BOUND(resident)                                                      \
    ((resident) < FERRY_DETAIL_MOST_RESIDENT ? (resident) : FERRY_DETAIL_MOST_RESIDENT)

/* At -Og the kernel stays a call, which fails to assemble if it needs more registers than the bound
 * allows. No macro tells -Og from -O2, but a build for debugging has no NDEBUG. */
#ifdef NDEBUG
#define FERRY_DETAIL_RESIDENT_SHAPE bounded
#else
#define FERRY_DETAIL_RESIDENT_SHAPE bare
#endif

/* A region with launch bounds faults if it has more than 64 words, so a larger argument goes
 * without. */
#define FERRY_DETAIL_RESIDENT_KERNEL(threads, resident, name, type)                                \
    enum { FERRY_DETAIL_OF(name, size) = (threads) };                                              \
    FERRY_DETAIL_DEFINE_PACKET(name, name, type)                                                   \
    FERRY_DETAIL_DEFINE_CALL(name, name, type)                                                     \
    FERRY_DETAIL_DEFINE_CPU_SIDE(name, sized)                                                      \
    FERRY_DETAIL_DEFINE_GPU_BODY(name, sized)                                                      \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, FERRY_DETAIL_RESIDENT_SHAPE,                              \
                                   FERRY_DETAIL_RESIDENT_BOUND(resident), 64)                      \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, bare, 0, 192)                                             \
    FERRY_DETAIL_GENERATED void FERRY_DETAIL_OF(name, gpu_region)(                                 \
        const ferry_detail_gpu_launch *ferry_launch) {                                             \
        FERRY_DETAIL_IF_FITS(name, 64, FERRY_DETAIL_OF(name, gpu192)(NULL, ferry_launch));         \
    }                                                                                              \
    FERRY_DETAIL_DEFINE_DESCRIPTOR(name, sized, threads, FERRY_DETAIL_OF(name, gpu_region), 1)

#endif
