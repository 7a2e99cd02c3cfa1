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

#endif
