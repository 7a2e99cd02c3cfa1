/* Part of arch.h: loads for an architecture that has no hints to caches and no copies that run in
 * the background. */
#ifndef FERRY_DETAIL_ARCH_PLAIN_LOADS_H
#define FERRY_DETAIL_ARCH_PLAIN_LOADS_H

#include <ferry/detail/base.h>

FERRY_DETAIL_INLINE uint64_t ferry_detail_load_once(const void *from, size_t bytes) {
    return bytes == sizeof(uint32_t) ? *(const uint32_t *)from : *(const uint64_t *)from;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_once_policy(void) {
    return 0;
}

FERRY_DETAIL_INLINE void ferry_detail_stage_once(void *shared, const void *from, size_t bytes,
                                                 uint64_t policy) {
    (void)policy;
    __builtin_memcpy(__builtin_assume_aligned(shared, 4), __builtin_assume_aligned(from, 4), bytes);
}

FERRY_DETAIL_INLINE void ferry_detail_await_staged(void) {}

FERRY_DETAIL_INLINE void ferry_detail_warm(uintptr_t from, uint32_t bytes) {
    (void)from, (void)bytes;
}

#endif
