/* The host's side of cpu_lookback.h. */
#ifndef FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H
#define FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H

#include <ferry/detail/algo/common/support.h>

enum { ferry_detail_most_lookback_threads = 1024 };

typedef struct ferry_detail_cpu_lookback {
    uintptr_t order, turns;
    uint32_t threads; /* the items to launch */
} ferry_detail_cpu_lookback;

FERRY_DETAIL_GENERATED ferry_detail_cpu_lookback
ferry_detail_builder_cpu_lookback(ferry_detail_builder *builder, size_t tiles) {
    ferry_detail_workspace workspace = ferry_detail_builder_workspace(builder);
    size_t threads = ferry_detail_min_size(builder->threads, ferry_detail_most_lookback_threads);
    ferry_detail_cpu_lookback cpu_lookback = {(uintptr_t)workspace.tickets,
                                              (uintptr_t)workspace.memory,
                                              (uint32_t)ferry_detail_min_size(threads, tiles)};
    return cpu_lookback;
}

#endif
