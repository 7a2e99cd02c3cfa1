/* Asynchronous loads into shared memory, from sm_80 on. scan_portable.h describes them. */
#ifndef FERRY_DETAIL_ARCH_SCAN_NVPTX_H
#define FERRY_DETAIL_ARCH_SCAN_NVPTX_H

FERRY_DETAIL_INLINE void ferry_detail_stage_16(void *shared, uintptr_t from) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"l"(
                         (__attribute__((address_space(3))) void *)shared),
                     "l"(from)
                     : "memory");
}

FERRY_DETAIL_INLINE void ferry_detail_await_staged(void) {
    __asm__ volatile("cp.async.wait_all;" ::: "memory");
}

FERRY_DETAIL_INLINE void ferry_detail_warm(uintptr_t from, uint32_t bytes) {
#if __CUDA_ARCH__ >= 900
    uintptr_t begin = (from + 15) & ~(uintptr_t)15, end = (from + bytes) & ~(uintptr_t)15;
    if (begin < end) {
        __asm__ volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(begin),
                         "r"((uint32_t)(end - begin)));
    }
#else
    (void)from, (void)bytes;
#endif
}

FERRY_DETAIL_INLINE void ferry_detail_spin(void) {}

#endif
