/* Kernel primitives for CPU devices and the host, where a group is a set of fibers on one thread.
 * ferry/detail/arch/arch.h includes this. */
#ifndef FERRY_DETAIL_ARCH_CPU_INTRINSICS_H
#define FERRY_DETAIL_ARCH_CPU_INTRINSICS_H

#include <sched.h>

#define FERRY_DETAIL_ON_GPU 0
#define FERRY_DETAIL_GLOBAL
#define FERRY_DETAIL_REDUCES_WORDS 0
#define FERRY_DETAIL_ARCHITECTURE 0

/* A thread runs one group at a time. AddressSanitizer does not guard a thread's variables, so under
 * it they are ordinary ones, and the runtime gives all groups to one thread. */
#if __has_feature(address_sanitizer)
#define FERRY_DETAIL_SHARED static
#else
#define FERRY_DETAIL_SHARED static __thread
#endif

/* A CPU device's image would get a second copy of the sanitizer's runtime, and fail to link. */
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#pragma omp begin declare variant match(device = {kind(nohost)})
FERRY_DETAIL_ASSERT(false, "sanitizers do not link with CPU offload devices; use a Ferry that was "
                           "built with -DFERRY_OFFLOAD=OFF, such as the asan preset's");
#pragma omp end declare variant
#endif

FERRY_DETAIL_INLINE uint64_t ferry_detail_sync(struct ferry_item it, ferry_detail_sync_kind kind,
                                               const char *site, uint64_t operand) {
    const char *place = it.detail.caller != NULL ? it.detail.caller : site;
    return it.detail.work->sync_point(it.detail.work, kind, place, operand);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_width(struct ferry_item it) {
    /* The items of a reduction over a range belong to no launch. */
    return it.detail.work != NULL ? it.detail.work->warp_width : 32;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_barrier_count(struct ferry_item it, const char *site,
                                                        bool vote) {
    return (uint32_t)ferry_detail_sync(it, ferry_detail_sync_barrier, site, vote);
}

FERRY_DETAIL_INLINE void ferry_detail_barrier(struct ferry_item it, const char *site) {
    ferry_detail_barrier_count(it, site, false);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_ballot(struct ferry_item it, const char *site,
                                                 bool vote) {
    return ferry_detail_sync(it, ferry_detail_sync_ballot, site, vote);
}

FERRY_DETAIL_INLINE void ferry_detail_warp_barrier(struct ferry_item it, const char *site) {
    ferry_detail_ballot(it, site, false);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_match(struct ferry_item it, const char *site,
                                                uint64_t bits, size_t bytes) {
    (void)bytes;
    return ferry_detail_sync(it, ferry_detail_sync_match, site, bits);
}

FERRY_DETAIL_INLINE void ferry_detail_shuffle(struct ferry_item it, const char *site, void *value,
                                              size_t bytes, ferry_detail_shuffle_mode mode,
                                              uint32_t operand) {
    ferry_detail_cpu_work *work = it.detail.work;
    work->value = value;
    work->bytes = bytes;
    ferry_detail_sync(it, ferry_detail_sync_shuffle, site,
                      ferry_detail_source_lane(it, work->warp_width, mode, operand));
}

FERRY_DETAIL_INLINE void *ferry_detail_dynamic_shared(struct ferry_item it) {
    return it.detail.work->dynamic_shared;
}

/* Shared memory is like any other here. */
FERRY_DETAIL_INLINE bool ferry_detail_is_shared(const void *pointer) {
    (void)pointer;
    return false;
}

FERRY_DETAIL_INLINE void ferry_detail_fence(int scope) {
    if (scope == __MEMORY_SCOPE_WRKGRP) {
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
    } else {
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    }
}

FERRY_DETAIL_INLINE void ferry_detail_load_16(void *to, const void *from) {
    __builtin_memcpy(to, __builtin_assume_aligned(from, 16), 16);
}

FERRY_DETAIL_INLINE void ferry_detail_store_16(void *to, const void *from) {
    __builtin_memcpy(__builtin_assume_aligned(to, 16), from, 16);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_add_ordered(uint32_t *to, uint32_t value) {
    return __atomic_fetch_add(to, value, __ATOMIC_ACQ_REL);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_load_acquire_32(const uint32_t *from) {
    return __atomic_load_n(from, __ATOMIC_ACQUIRE);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_load_acquire_64(const uint64_t *from) {
    return __atomic_load_n(from, __ATOMIC_ACQUIRE);
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_32(uint32_t *to, uint32_t value) {
    __atomic_store_n(to, value, __ATOMIC_RELEASE);
}

FERRY_DETAIL_INLINE void ferry_detail_store_release_64(uint64_t *to, uint64_t value) {
    __atomic_store_n(to, value, __ATOMIC_RELEASE);
}

FERRY_DETAIL_INLINE void ferry_detail_post_word(uintptr_t to, uint64_t word) {
    ferry_detail_store_release_64((uint64_t *)to, word);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_peek_word(uintptr_t from) {
    return ferry_detail_load_acquire_64((const uint64_t *)from);
}

FERRY_DETAIL_INLINE void ferry_detail_peek_pair(uint64_t *words, uintptr_t from) {
    words[0] = ferry_detail_peek_word(from);
    words[1] = ferry_detail_peek_word(from + sizeof *words);
}

/* The writer may be waiting for this core. */
FERRY_DETAIL_INLINE void ferry_detail_back_off(uint32_t nanoseconds) {
    (void)nanoseconds;
    (void)sched_yield();
}

FERRY_DETAIL_INLINE void ferry_detail_spin(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("isb"); /* `yield` takes no time on most cores */
#endif
}

FERRY_DETAIL_INLINE void ferry_detail_stage_16(void *shared, const void *from) {
    ferry_detail_load_16(__builtin_assume_aligned(shared, 16), from);
}

#endif
