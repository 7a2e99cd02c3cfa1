/* Kernel primitives for AMD GPUs. They are linked, and have never been run.
 * ferry/detail/arch/arch.h includes this.
 *
 * The items of a group are the first threads of its block, and the other threads have returned. */
#ifndef FERRY_DETAIL_ARCH_AMDGCN_INTRINSICS_H
#define FERRY_DETAIL_ARCH_AMDGCN_INTRINSICS_H

#if defined(__gfx908__)
#define FERRY_DETAIL_ARCHITECTURE 0x908
#elif defined(__gfx90a__)
#define FERRY_DETAIL_ARCHITECTURE 0x90a
#elif defined(__gfx942__)
#define FERRY_DETAIL_ARCHITECTURE 0x942
#elif defined(__gfx950__)
#define FERRY_DETAIL_ARCHITECTURE 0x950
#else
#error "Of AMD's GPUs, Ferry's kernels compile for gfx908, gfx90a, gfx942 and gfx950."
#endif

#define FERRY_DETAIL_WAVEFRONT 64
#define FERRY_DETAIL_ON_GPU 1
#ifdef __cplusplus
#define FERRY_DETAIL_GLOBAL /* C++ cannot copy a struct in an address space */
#else
#define FERRY_DETAIL_GLOBAL __attribute__((address_space(1)))
#endif
/* `used` hides it from OpenMP's optimiser, as in nvptx/intrinsics.h. */
#define FERRY_DETAIL_SHARED static __attribute__((address_space(3), loader_uninitialized, used))
#define FERRY_DETAIL_REDUCES_WORDS 0

FERRY_DETAIL_INLINE uint32_t ferry_detail_block(void) {
    return __builtin_amdgcn_workgroup_id_x();
}

/* Every launch here has one dimension. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_position(unsigned dim) {
    return dim == 0 ? __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
                          __builtin_amdgcn_workitem_id_x()
                    : 0;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_high_product(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_thread(void) {
    return __builtin_amdgcn_workitem_id_x();
}

/* Only a whole wavefront can end early, so the thread just returns. */
FERRY_DETAIL_INLINE void ferry_detail_leave(void) {}

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_width(struct ferry_item it) {
    (void)it;
    return FERRY_DETAIL_WAVEFRONT;
}

FERRY_DETAIL_INLINE void ferry_detail_barrier(struct ferry_item it, const char *site) {
    (void)it, (void)site;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    /* OpenMP's optimiser takes the builtin for its own, and may remove it. */
    __asm__ volatile("s_barrier" ::: "memory");
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

FERRY_DETAIL_INLINE void ferry_detail_warp_barrier(struct ferry_item it, const char *site) {
    (void)it, (void)site;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_ballot(struct ferry_item it, const char *site,
                                                 bool vote) {
    (void)it, (void)site;
    return __builtin_amdgcn_ballot_w64(vote);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_barrier_count(struct ferry_item it, const char *site,
                                                        bool vote) {
    FERRY_DETAIL_SHARED uint32_t counts[1024 / FERRY_DETAIL_WAVEFRONT];
    uint32_t width = ferry_detail_warp_width(it);
    counts[it.detail.rank / width] =
        (uint32_t)__builtin_popcountll(ferry_detail_ballot(it, site, vote));
    ferry_detail_barrier(it, site);
    uint32_t count = 0;
    for (uint32_t warp = 0; warp * width < it.detail.group_size; warp++) {
        count += counts[warp];
    }
    ferry_detail_barrier(it, site);
    return count;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_match(struct ferry_item it, const char *site,
                                                uint64_t bits, size_t bytes) {
    uint64_t same = ferry_detail_ballot(it, site, true);
    for (size_t bit = 0; bit < 8 * bytes; bit++) {
        bool set = (bits >> bit & 1) != 0;
        uint64_t ones = ferry_detail_ballot(it, site, set);
        same &= set ? ones : ~ones;
    }
    return same;
}

FERRY_DETAIL_INLINE void ferry_detail_shuffle(struct ferry_item it, const char *site, void *value,
                                              size_t bytes, ferry_detail_shuffle_mode mode,
                                              uint32_t operand) {
    (void)site;
    uint32_t source = ferry_detail_source_lane(it, ferry_detail_warp_width(it), mode, operand);
#pragma unroll
    for (size_t at = 0; at < bytes; at += 4) {
        size_t size = ferry_detail_min_size(4, bytes - at);
        int word = 0;
        __builtin_memcpy(&word, (char *)value + at, size);
        word = __builtin_amdgcn_ds_bpermute((int)(4 * source), word);
        __builtin_memcpy((char *)value + at, &word, size);
    }
}

FERRY_DETAIL_INLINE void *ferry_detail_dynamic_shared(struct ferry_item it) {
    (void)it;
    extern __attribute__((address_space(3), aligned(16))) char ferry_detail_dynamic_memory[];
    return (void *)ferry_detail_dynamic_memory;
}

FERRY_DETAIL_INLINE bool ferry_detail_is_shared(const void *pointer) {
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}

FERRY_DETAIL_INLINE void ferry_detail_load_cached(void *value, const void *from, size_t bytes,
                                                  size_t alignment) {
    (void)alignment;
    __builtin_memcpy(value, from, bytes);
}

FERRY_DETAIL_INLINE void ferry_detail_fence(int scope) {
    if (scope == __MEMORY_SCOPE_WRKGRP) {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    } else if (scope == __MEMORY_SCOPE_DEVICE) {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
    } else {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    }
}

typedef uint32_t __attribute__((vector_size(16), may_alias)) ferry_detail_quad;

FERRY_DETAIL_INLINE void ferry_detail_load_16(void *to, const void *from) {
    ferry_detail_quad words = *(const ferry_detail_quad *)from;
    __builtin_memcpy(to, &words, sizeof words);
}

FERRY_DETAIL_INLINE void ferry_detail_store_16(void *to, const void *from) {
    ferry_detail_quad words;
    __builtin_memcpy(&words, from, sizeof words);
    *(ferry_detail_quad *)to = words;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_add_ordered(uint32_t *to, uint32_t value) {
    return __scoped_atomic_fetch_add(to, value, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_load_acquire_32(const uint32_t *from) {
    return __scoped_atomic_load_n(from, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_load_acquire_64(const uint64_t *from) {
    return __scoped_atomic_load_n(from, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_32(uint32_t *to, uint32_t value) {
    __scoped_atomic_store_n(to, value, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_64(uint64_t *to, uint64_t value) {
    __scoped_atomic_store_n(to, value, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE void ferry_detail_post_word(uintptr_t to, uint64_t word) {
    __scoped_atomic_store_n((uint64_t *)to, word, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_peek_word(uintptr_t from) {
    return __scoped_atomic_load_n((uint64_t *)from, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

FERRY_DETAIL_INLINE void ferry_detail_peek_pair(uint64_t *words, uintptr_t from) {
    words[0] = ferry_detail_peek_word(from);
    words[1] = ferry_detail_peek_word(from + sizeof *words);
}

FERRY_DETAIL_INLINE void ferry_detail_back_off(uint32_t nanoseconds) {
    (void)nanoseconds;
    __builtin_amdgcn_s_sleep(1);
}

FERRY_DETAIL_INLINE void ferry_detail_spin(void) {}

FERRY_DETAIL_INLINE void ferry_detail_stage_16(void *shared, const void *from) {
    *(ferry_detail_quad *)shared = *(const ferry_detail_quad *)from;
}

#endif
