/* Part of a template: on a CPU, gives each tile the reduction of all tiles before it.
 *
 * It needs FERRY_DETAIL_CPU_LOOKBACK_TYPE and FERRY_DETAIL_CPU_LOOKBACK_COMBINE(earlier, later),
 * which may use `operation`, and undefines them. Totals are combined strictly from left to
 * right. */
#include <ferry/detail/algo/common/cpu_tile_order.h>

/* It lives on the stack of the thread that waits. */
typedef struct __attribute__((aligned(64))) {
    uint32_t is_served;
    FERRY_DETAIL_CPU_LOOKBACK_TYPE total, before;
} FERRY_DETAIL_MY(waiter);

/* It lies in the workspace. */
typedef struct {
    FERRY_DETAIL_MY(waiter) * waiters[ferry_detail_most_lookback_threads];
    FERRY_DETAIL_CPU_LOOKBACK_TYPE so_far;
} FERRY_DETAIL_MY(turns);

/* The result is all zero bytes for the first tile. Once it returns, all earlier tiles have called
 * it. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CPU_LOOKBACK_TYPE
FERRY_DETAIL_MY(cpu_lookback)(ferry_detail_cpu_lookback cpu_lookback, uint32_t operation,
                              uint32_t tile, FERRY_DETAIL_CPU_LOOKBACK_TYPE total) {
    (void)operation;
    FERRY_DETAIL_MY(turns) *turns = (FERRY_DETAIL_MY(turns) *)cpu_lookback.turns;
    FERRY_DETAIL_MY(waiter) own;
    FERRY_DETAIL_ZERO(own);
    own.total = total;
    turns->waiters[ferry_detail_place_of(tile)] = &own;
    for (; tile == 0 || ferry_detail_completes_turn(cpu_lookback, tile); tile++) {
        FERRY_DETAIL_MY(waiter) *served = turns->waiters[ferry_detail_place_of(tile)];
        total = served->total;
        if (tile > 0) {
            FERRY_DETAIL_CPU_LOOKBACK_TYPE before = served->before = turns->so_far;
            total = FERRY_DETAIL_CPU_LOOKBACK_COMBINE(before, total);
        }
        turns->so_far = total;
        ferry_store_release(&served->is_served, 1);
    }
    ferry_detail_await_turn(&own.is_served);
    return own.before;
}

#undef FERRY_DETAIL_CPU_LOOKBACK_TYPE
#undef FERRY_DETAIL_CPU_LOOKBACK_COMBINE
