/* Copies into shared memory on NVIDIA GPUs from sm_80. compact_portable.h describes them. */
#ifndef FERRY_DETAIL_ARCH_COMPACT_NVPTX_H
#define FERRY_DETAIL_ARCH_COMPACT_NVPTX_H

FERRY_DETAIL_INLINE void ferry_detail_request_16(void *shared, const void *from) {
    uint32_t to = (uint32_t)(uintptr_t)(__attribute__((address_space(3))) void *)shared;
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to),
                     "l"((const FERRY_DETAIL_GLOBAL void *)from)
                     : "memory");
}

FERRY_DETAIL_INLINE void ferry_detail_await_requests(void) {
    __asm__ volatile("cp.async.wait_all;" ::: "memory");
}

#endif
