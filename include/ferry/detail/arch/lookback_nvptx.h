/* Words that groups hand to each other, on NVIDIA GPUs. lookback_portable.h describes them. */
#ifndef FERRY_DETAIL_ARCH_LOOKBACK_NVPTX_H
#define FERRY_DETAIL_ARCH_LOOKBACK_NVPTX_H

FERRY_DETAIL_INLINE void ferry_detail_post_word(uintptr_t to, uint64_t word) {
    __asm__ volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(to), "l"(word) : "memory");
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_peek_word(uintptr_t from) {
    uint64_t word;
    __asm__ volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
    return word;
}

FERRY_DETAIL_INLINE void ferry_detail_peek_pair(uint64_t *words, uintptr_t from) {
    __asm__ volatile("ld.relaxed.gpu.global.v2.b64 {%0, %1}, [%2];"
                     : "=l"(words[0]), "=l"(words[1])
                     : "l"(from)
                     : "memory");
}

FERRY_DETAIL_INLINE void ferry_detail_back_off(uint32_t nanoseconds) {
    if (nanoseconds > 0) {
        __asm__ volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
    }
}

#endif
