/* The host's side of cpu_lookback.h. */
#ifndef FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H
#define FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H

#include <ferry/detail/algo/common/builder.h>

typedef struct ferry_detail_cpu_lookback {
    uintptr_t line, so_far;
    uint32_t threads; /* the items to launch */
} ferry_detail_cpu_lookback;

FERRY_DETAIL_GENERATED ferry_detail_cpu_lookback
ferry_detail_builder_cpu_lookback(ferry_detail_builder *builder, size_t tiles) {
    ferry_detail_workspace workspace = ferry_detail_builder_workspace(builder);
    ferry_detail_cpu_lookback cpu_lookback = {
        (uintptr_t)workspace.tickets, (uintptr_t)workspace.memory,
        (uint32_t)(builder->threads < tiles ? builder->threads : tiles)};
    return cpu_lookback;
}

#endif
