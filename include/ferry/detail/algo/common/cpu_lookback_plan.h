/* The host's side of relay.h. */
#ifndef FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H
#define FERRY_DETAIL_ALGO_COMMON_CPU_LOOKBACK_PLAN_H

#include <ferry/detail/algo/common/builder.h>

typedef struct ferry_detail_relay {
    uintptr_t line, so_far;
    uint32_t threads; /* the items to launch */
} ferry_detail_relay;

FERRY_DETAIL_GENERATED ferry_detail_relay ferry_detail_batch_relay(ferry_detail_batch *batch,
                                                                   size_t tiles) {
    ferry_detail_workspace workspace = ferry_detail_batch_workspace(batch);
    ferry_detail_relay relay = {(uintptr_t)workspace.tickets, (uintptr_t)workspace.memory,
                                (uint32_t)(batch->threads < tiles ? batch->threads : tiles)};
    return relay;
}

#endif
