/* Loads into shared memory, which some devices do without holding registers or the thread. */
#ifndef FERRY_DETAIL_ARCH_SCAN_PORTABLE_H
#define FERRY_DETAIL_ARCH_SCAN_PORTABLE_H

/* Starts to copy 16 aligned bytes. */
FERRY_DETAIL_INLINE void ferry_detail_stage_16(void *shared, uintptr_t from) {
    ferry_detail_move_pack(__builtin_assume_aligned(shared, 16), (const void *)from, 16, false);
}

/* Waits for the copies that this item started. */
FERRY_DETAIL_INLINE void ferry_detail_await_staged(void) {}

/* One item asks for memory to be brought to the cache that all groups share. It is only a hint. */
FERRY_DETAIL_INLINE void ferry_detail_warm(uintptr_t from, uint32_t bytes) {
    (void)from, (void)bytes;
}

/* Between two looks at a word that another core will soon write. */
FERRY_DETAIL_INLINE void ferry_detail_spin(void) {
#if defined(__x86_64__) && !FERRY_DETAIL_ON_GPU
    __builtin_ia32_pause();
#endif
}

#endif
