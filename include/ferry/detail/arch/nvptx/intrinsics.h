/* Kernel primitives for NVIDIA GPUs, sm_70 and later. ferry/detail/arch/arch.h includes this.
 *
 * The items of a group are the first threads of its block, and the other threads have exited.
 * Barriers and warp instructions do not wait for exited threads, so the full mask is always
 * right. */
#ifndef FERRY_DETAIL_ARCH_NVPTX_INTRINSICS_H
#define FERRY_DETAIL_ARCH_NVPTX_INTRINSICS_H

#define FERRY_DETAIL_ON_GPU 1
#ifdef __cplusplus
#define FERRY_DETAIL_GLOBAL /* C++ cannot copy a struct in an address space */
#else
#define FERRY_DETAIL_GLOBAL __attribute__((address_space(1)))
#endif
/* Without `used`, OpenMP's optimiser replaces a load with the value that this thread would have
 * stored, even where another thread did the store. */
#define FERRY_DETAIL_SHARED static __attribute__((address_space(3), loader_uninitialized, used))

typedef __attribute__((address_space(1))) char ferry_detail_global_byte;

#define FERRY_DETAIL_ARCHITECTURE (__CUDA_ARCH__ / 10)
#define FERRY_DETAIL_ALL_LANES 0xffffffffU

FERRY_DETAIL_INLINE uint32_t ferry_detail_block(void) {
    return (uint32_t)__nvvm_read_ptx_sreg_ctaid_x();
}

#define FERRY_DETAIL_POSITION(dim)                                                                 \
    ((uint32_t)__nvvm_read_ptx_sreg_ctaid_##dim() * (uint32_t)__nvvm_read_ptx_sreg_ntid_##dim() +  \
     (uint32_t)__nvvm_read_ptx_sreg_tid_##dim())

FERRY_DETAIL_INLINE uint32_t ferry_detail_position(unsigned dim) {
    if (dim == 0) {
        return FERRY_DETAIL_POSITION(x);
    }
    return dim == 1 ? FERRY_DETAIL_POSITION(y) : FERRY_DETAIL_POSITION(z);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_high_product(uint32_t a, uint32_t b) {
    return __nvvm_mulhi_ui(a, b);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_thread(void) {
    return (uint32_t)__nvvm_read_ptx_sreg_tid_x();
}

/* A plain return could run into the barrier that ends a region with launch bounds. */
FERRY_DETAIL_INLINE void ferry_detail_leave(void) {
    __nvvm_exit();
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_width(struct ferry_item it) {
    (void)it;
    return 32;
}

FERRY_DETAIL_INLINE void ferry_detail_barrier(struct ferry_item it, const char *site) {
    (void)it, (void)site;
    /* OpenMP's optimiser takes the builtin for its own, and may remove it. */
    __asm__ volatile("bar.sync 0;" ::: "memory");
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_barrier_count(struct ferry_item it, const char *site,
                                                        bool vote) {
    (void)it, (void)site;
    uint32_t count;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                     : "=r"(count)
                     : "r"((uint32_t)vote)
                     : "memory");
    return count;
}

FERRY_DETAIL_INLINE void ferry_detail_warp_barrier(struct ferry_item it, const char *site) {
    (void)it, (void)site;
    __nvvm_bar_warp_sync(FERRY_DETAIL_ALL_LANES);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_ballot(struct ferry_item it, const char *site,
                                                 bool vote) {
    (void)it, (void)site;
    return __nvvm_vote_ballot_sync(FERRY_DETAIL_ALL_LANES, vote);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_match(struct ferry_item it, const char *site,
                                                uint64_t bits, size_t bytes) {
    (void)it, (void)site;
    return bytes <= 4 ? __nvvm_match_any_sync_i32(FERRY_DETAIL_ALL_LANES, (uint32_t)bits)
                      : __nvvm_match_any_sync_i64(FERRY_DETAIL_ALL_LANES, (int64_t)bits);
}

#if __CUDA_ARCH__ >= 800
#define FERRY_DETAIL_REDUCES_WORDS 1

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_sum(uint32_t value) {
    return (uint32_t)__nvvm_redux_sync_add((int)value, (int)FERRY_DETAIL_ALL_LANES);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_min(uint32_t value) {
    return __nvvm_redux_sync_umin(value, (int)FERRY_DETAIL_ALL_LANES);
}
#else
#define FERRY_DETAIL_REDUCES_WORDS 0
#endif

/* The instruction's last operand bounds the source lane; beyond it an item keeps its own value. */
FERRY_DETAIL_INLINE int ferry_detail_shuffle_word(struct ferry_item it, int word,
                                                  ferry_detail_shuffle_mode mode,
                                                  uint32_t operand) {
    int last = (int)ferry_detail_lanes_of(it, 32) - 1;
    if (mode == ferry_detail_shuffle_index) {
        int source = (int)ferry_detail_source_lane(it, 32, mode, operand);
        return __nvvm_shfl_sync_idx_i32(FERRY_DETAIL_ALL_LANES, word, source, 31);
    }
    int step = operand < 32 ? (int)operand : 0;
    if (mode == ferry_detail_shuffle_up) {
        return __nvvm_shfl_sync_up_i32(FERRY_DETAIL_ALL_LANES, word, step, 0);
    }
    if (mode == ferry_detail_shuffle_down) {
        return __nvvm_shfl_sync_down_i32(FERRY_DETAIL_ALL_LANES, word, step, last);
    }
    return __nvvm_shfl_sync_bfly_i32(FERRY_DETAIL_ALL_LANES, word, step, last);
}

FERRY_DETAIL_INLINE void ferry_detail_shuffle(struct ferry_item it, const char *site, void *value,
                                              size_t bytes, ferry_detail_shuffle_mode mode,
                                              uint32_t operand) {
    (void)site;
#pragma unroll
    for (size_t at = 0; at < bytes; at += 4) {
        size_t size = ferry_detail_min_size(4, bytes - at);
        int word = 0;
        __builtin_memcpy(&word, (char *)value + at, size);
        word = ferry_detail_shuffle_word(it, word, mode, operand);
        __builtin_memcpy((char *)value + at, &word, size);
    }
}

FERRY_DETAIL_INLINE void *ferry_detail_dynamic_shared(struct ferry_item it) {
    (void)it;
    extern __attribute__((address_space(3), aligned(16))) char ferry_detail_dynamic_memory[];
    return (void *)ferry_detail_dynamic_memory;
}

FERRY_DETAIL_INLINE bool ferry_detail_is_shared(const void *pointer) {
    return __nvvm_isspacep_shared(pointer);
}

#define FERRY_DETAIL_LOAD_PIECE(type, builtin)                                                     \
    do {                                                                                           \
        type piece = builtin((const type *)(const void *)((const char *)from + at));               \
        __builtin_memcpy((char *)value + at, &piece, sizeof piece);                                \
    } while (0)

FERRY_DETAIL_INLINE void ferry_detail_load_cached(void *value, const void *from, size_t bytes,
                                                  size_t alignment) {
    typedef unsigned quad __attribute__((ext_vector_type(4)));
#pragma unroll
    for (size_t at = 0; at < bytes; at += ferry_detail_min_size(alignment, 16)) {
        if (alignment >= 16) {
            FERRY_DETAIL_LOAD_PIECE(quad, __nvvm_ldg_ui4);
        } else if (alignment == 8) {
            FERRY_DETAIL_LOAD_PIECE(unsigned long, __nvvm_ldg_ul);
        } else if (alignment == 4) {
            FERRY_DETAIL_LOAD_PIECE(unsigned, __nvvm_ldg_ui);
        } else if (alignment == 2) {
            FERRY_DETAIL_LOAD_PIECE(unsigned short, __nvvm_ldg_us);
        } else {
            FERRY_DETAIL_LOAD_PIECE(unsigned char, __nvvm_ldg_uc);
        }
    }
}

/* LLVM 19 cannot select fences or ordered loads and stores for this target. */
FERRY_DETAIL_INLINE void ferry_detail_fence(int scope) {
    if (scope == __MEMORY_SCOPE_WRKGRP) {
        __asm__ volatile("fence.sc.cta;" ::: "memory");
    } else if (scope == __MEMORY_SCOPE_DEVICE) {
        __asm__ volatile("fence.sc.gpu;" ::: "memory");
    } else {
        __asm__ volatile("fence.sc.sys;" ::: "memory");
    }
}

/* LLVM 19 would split a vector that is taken apart at once, or was put together from bytes. */
FERRY_DETAIL_INLINE void ferry_detail_load_16(void *to, const void *from) {
    uint32_t words[4];
    __asm__ volatile("ld.global.v4.b32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                     : "l"((const ferry_detail_global_byte *)from)
                     : "memory");
    __builtin_memcpy(to, words, sizeof words);
}

FERRY_DETAIL_INLINE void ferry_detail_store_16(void *to, const void *from) {
    uint32_t words[4];
    __builtin_memcpy(words, from, sizeof words);
    __asm__ volatile(
        "st.global.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"((ferry_detail_global_byte *)to),
        "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
        : "memory");
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_add_ordered(uint32_t *to, uint32_t value) {
    uint32_t old;
    __asm__ volatile("atom.acq_rel.gpu.add.u32 %0, [%1], %2;"
                     : "=r"(old)
                     : "l"(to), "r"(value)
                     : "memory");
    return old;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_load_acquire_32(const uint32_t *from) {
    uint32_t value;
    __asm__ volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(value) : "l"(from) : "memory");
    return value;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_load_acquire_64(const uint64_t *from) {
    uint64_t value;
    __asm__ volatile("ld.acquire.gpu.b64 %0, [%1];" : "=l"(value) : "l"(from) : "memory");
    return value;
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_32(uint32_t *to, uint32_t value) {
    __asm__ volatile("st.release.gpu.b32 [%0], %1;" ::"l"(to), "r"(value) : "memory");
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_64(uint64_t *to, uint64_t value) {
    __asm__ volatile("st.release.gpu.b64 [%0], %1;" ::"l"(to), "l"(value) : "memory");
}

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

FERRY_DETAIL_INLINE void ferry_detail_spin(void) {}

FERRY_DETAIL_INLINE void ferry_detail_stage_16(void *shared, const void *from) {
#if __CUDA_ARCH__ >= 800
    uint32_t to = (uint32_t)(uintptr_t)(__attribute__((address_space(3))) void *)shared;
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to),
                     "l"((const ferry_detail_global_byte *)from)
                     : "memory");
#else
    ferry_detail_load_16(__builtin_assume_aligned(shared, 16), from);
#endif
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_load_once(const void *from, size_t bytes) {
    const ferry_detail_global_byte *address = (const ferry_detail_global_byte *)from;
    if (bytes == sizeof(uint32_t)) {
        uint32_t word;
        __asm__ volatile("ld.global.cs.b32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
        return word;
    }
    uint64_t word;
    __asm__ volatile("ld.global.cs.b64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
    return word;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_once_policy(void) {
    uint64_t policy = 0;
#if __CUDA_ARCH__ >= 800
    __asm__ volatile("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
#endif
    return policy;
}

FERRY_DETAIL_INLINE void ferry_detail_stage_once(void *shared, const void *from, size_t bytes,
                                                 uint64_t policy) {
#if __CUDA_ARCH__ >= 800
    uint32_t to = (uint32_t)(uintptr_t)(__attribute__((address_space(3))) void *)shared;
    const ferry_detail_global_byte *address = (const ferry_detail_global_byte *)from;
    if (bytes == sizeof(uint32_t)) {
        __asm__ volatile("cp.async.ca.shared.global.L2::cache_hint [%0], [%1], 4, %2;" ::"r"(to),
                         "l"(address), "l"(policy)
                         : "memory");
    } else {
        __asm__ volatile("cp.async.ca.shared.global.L2::cache_hint [%0], [%1], 8, %2;" ::"r"(to),
                         "l"(address), "l"(policy)
                         : "memory");
    }
#else
    (void)policy;
    uint64_t word = ferry_detail_load_once(from, bytes);
    __builtin_memcpy(__builtin_assume_aligned(shared, 4), &word, bytes);
#endif
}

FERRY_DETAIL_INLINE void ferry_detail_await_staged(void) {
#if __CUDA_ARCH__ >= 800
    __asm__ volatile("cp.async.wait_all;" ::: "memory");
#endif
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

#endif
