/* Words that groups hand to each other. Each is atomic, and on a GPU orders no other access. */
#ifndef FERRY_DETAIL_ARCH_LOOKBACK_PORTABLE_H
#define FERRY_DETAIL_ARCH_LOOKBACK_PORTABLE_H

#if !FERRY_DETAIL_ON_GPU
#include <sched.h>
#endif

FERRY_DETAIL_INLINE void ferry_detail_post_word(uintptr_t to, uint64_t word) {
    __scoped_atomic_store_n((uint64_t *)to, word,
                            FERRY_DETAIL_ON_GPU ? __ATOMIC_RELAXED : __ATOMIC_RELEASE,
                            __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_peek_word(uintptr_t from) {
    return __scoped_atomic_load_n((uint64_t *)from,
                                  FERRY_DETAIL_ON_GPU ? __ATOMIC_RELAXED : __ATOMIC_ACQUIRE,
                                  __MEMORY_SCOPE_DEVICE);
}

/* Two words, aligned to 16 bytes. They are not atomic together. */
FERRY_DETAIL_INLINE void ferry_detail_peek_pair(uint64_t *words, uintptr_t from) {
    words[0] = ferry_detail_peek_word(from);
    words[1] = ferry_detail_peek_word(from + sizeof *words);
}

/* Between two looks at a word. On a CPU its writer may be waiting for this core. */
FERRY_DETAIL_INLINE void ferry_detail_back_off(uint32_t nanoseconds) {
    (void)nanoseconds;
#if !FERRY_DETAIL_ON_GPU
    (void)sched_yield();
#endif
}

#endif
