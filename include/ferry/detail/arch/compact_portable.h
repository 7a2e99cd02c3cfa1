/* Copies into shared memory, which some GPUs make without holding registers. */
#ifndef FERRY_DETAIL_ARCH_COMPACT_PORTABLE_H
#define FERRY_DETAIL_ARCH_COMPACT_PORTABLE_H

/* Starts to copy 16 aligned bytes. */
FERRY_DETAIL_INLINE void ferry_detail_request_16(void *shared, const void *from) {
    __builtin_memcpy(__builtin_assume_aligned(shared, 16), __builtin_assume_aligned(from, 16), 16);
}

/* Waits for the copies that this thread has started. */
FERRY_DETAIL_INLINE void ferry_detail_await_requests(void) {}

#endif
