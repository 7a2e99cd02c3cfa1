#include "copy/runs.h"

#include <ferry/detail/arch/cpu/tuning.h>
#include <ferry/detail/item.h>
#include <string.h>

/* Such stores do not first read the line that they overwrite. */
static void copy_past_cache(char *to, const char *from, size_t bytes) {
    typedef long long pack __attribute__((vector_size(16), may_alias));
    enum { into_second_level = 2 };
    size_t at = ferry_detail_min_size(-(uintptr_t)to % ferry_cache_line, bytes);
    memcpy(to, from, at);
    for (; at + ferry_cache_line <= bytes; at += ferry_cache_line) {
        if (at + FERRY_DETAIL_PREFETCH_BYTES < bytes) {
            __builtin_prefetch(from + at + FERRY_DETAIL_PREFETCH_BYTES, 0, into_second_level);
        }
        for (size_t part = 0; part < ferry_cache_line; part += sizeof(pack)) {
            pack value;
            memcpy(&value, from + at + part, sizeof value);
            __builtin_nontemporal_store(value, (pack *)(void *)(to + at + part));
        }
    }
    memcpy(to + at, from + at, bytes - at);
}

FERRY_DETAIL_INLINE void copy_runs(ferry_byte_box dst, ferry_byte_box src, size_t run,
                                   bool past_cache) {
    for (size_t plane = 0; plane < dst.count[1]; plane++) {
        for (size_t row = 0; row < dst.count[0]; row++) {
            char *to = dst.begin + (row * dst.pitch[0]) + (plane * dst.pitch[1]);
            const char *from = src.begin + (row * src.pitch[0]) + (plane * src.pitch[1]);
            if (past_cache) {
                copy_past_cache(to, from, run);
            } else {
                memcpy(to, from, run);
            }
        }
    }
}

void ferry_copy_on_host(const ferry_byte_box *dst, const ferry_byte_box *src, bool past_cache) {
    /* With a constant size, each run is one move. */
    switch (dst->run) {
    case 1:
        copy_runs(*dst, *src, 1, false);
        break;
    case 2:
        copy_runs(*dst, *src, 2, false);
        break;
    case 4:
        copy_runs(*dst, *src, 4, false);
        break;
    case 8:
        copy_runs(*dst, *src, 8, false);
        break;
    case 16:
        copy_runs(*dst, *src, 16, false);
        break;
    default:
        copy_runs(*dst, *src, dst->run, past_cache);
    }
#if defined(__x86_64__)
    if (past_cache) {
        __builtin_ia32_sfence(); /* those stores escape the ordering of the others */
    }
#endif
}

void ferry_demote(const char *begin, size_t bytes) {
#if defined(__x86_64__)
    for (size_t at = 0; at < bytes; at += ferry_cache_line) {
        __asm__ volatile("cldemote %0" ::"m"(begin[at])); /* a core that lacks it does nothing */
    }
#else
    (void)begin, (void)bytes;
#endif
}
