/* Kernel primitives for CPU devices and the host, where a group is a set of fibers on one thread.
 * ferry/detail/arch.h includes this. */
#ifndef FERRY_DETAIL_ARCH_CPU_H
#define FERRY_DETAIL_ARCH_CPU_H

#define FERRY_DETAIL_ON_GPU 0
#define FERRY_DETAIL_GLOBAL
/* A thread runs one group at a time. */
#define FERRY_DETAIL_SHARED static __thread

FERRY_DETAIL_INLINE uint32_t ferry_detail_warp_width(struct ferry_item it) {
    return it.detail.work->warp_width;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_barrier_count(struct ferry_item it, const char *site,
                                                        bool vote) {
    return (uint32_t)it.detail.work->meet(it.detail.work, ferry_detail_meet_barrier, site, vote);
}

FERRY_DETAIL_INLINE void ferry_detail_barrier(struct ferry_item it, const char *site) {
    ferry_detail_barrier_count(it, site, false);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_ballot(struct ferry_item it, const char *site,
                                                 bool vote) {
    return it.detail.work->meet(it.detail.work, ferry_detail_meet_ballot, site, vote);
}

FERRY_DETAIL_INLINE void ferry_detail_warp_barrier(struct ferry_item it, const char *site) {
    ferry_detail_ballot(it, site, false);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_match(struct ferry_item it, const char *site,
                                                uint64_t bits, size_t bytes) {
    (void)bytes;
    return it.detail.work->meet(it.detail.work, ferry_detail_meet_match, site, bits);
}

FERRY_DETAIL_INLINE void ferry_detail_shuffle(struct ferry_item it, const char *site, void *value,
                                              size_t bytes, ferry_detail_shuffle_mode mode,
                                              uint32_t operand) {
    ferry_detail_cpu_work *work = it.detail.work;
    work->value = value;
    work->bytes = bytes;
    work->meet(work, ferry_detail_meet_shuffle, site,
               ferry_detail_source_lane(it, work->warp_width, mode, operand));
}

FERRY_DETAIL_INLINE void *ferry_detail_dynamic_shared(struct ferry_item it) {
    return it.detail.work->dynamic_shared;
}

FERRY_DETAIL_INLINE void ferry_detail_fence(int scope) {
    if (scope == __MEMORY_SCOPE_WRKGRP) {
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
    } else {
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    }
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

#endif
