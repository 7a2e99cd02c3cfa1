/* Part of a template: on a CPU, gives each tile the reduction of all tiles before it.
 *
 * It needs FERRY_DETAIL_CPU_LOOKBACK_TYPE and FERRY_DETAIL_CPU_LOOKBACK_COMBINE(earlier, later),
 * which may use `operation`, and undefines them. Totals are combined strictly from left to
 * right. */
#include <ferry/detail/algo/common/cpu_tile_order.h>

typedef struct {
    ferry_detail_absentee base;
    FERRY_DETAIL_CPU_LOOKBACK_TYPE total, before;
} FERRY_DETAIL_MY(absentee);

/* The result is all zero bytes for the first tile. Once it returns, all earlier tiles have called
 * it. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CPU_LOOKBACK_TYPE
FERRY_DETAIL_MY(cpu_lookback)(ferry_detail_cpu_lookback cpu_lookback, uint32_t operation,
                              uint32_t tile, FERRY_DETAIL_CPU_LOOKBACK_TYPE total) {
    (void)operation;
    ferry_detail_cpu_tile_order *line = (ferry_detail_cpu_tile_order *)cpu_lookback.line;
    FERRY_DETAIL_CPU_LOOKBACK_TYPE *so_far = (FERRY_DETAIL_CPU_LOOKBACK_TYPE *)cpu_lookback.so_far;
    FERRY_DETAIL_MY(absentee) own;
    FERRY_DETAIL_ZERO(own);
    own.base.tile = tile;
    own.total = total;
    ferry_detail_join_line(line, &own.base);
    for (ferry_detail_absentee *next; (next = ferry_detail_next_in_line(line)) != NULL;) {
        FERRY_DETAIL_MY(absentee) *served = (FERRY_DETAIL_MY(absentee) *)next;
        total = served->total;
        if (next->tile > 0) {
            FERRY_DETAIL_CPU_LOOKBACK_TYPE before = served->before = *so_far;
            total = FERRY_DETAIL_CPU_LOOKBACK_COMBINE(before, total);
        }
        *so_far = total;
        ferry_store_release(&next->is_served, 1);
    }
    ferry_detail_leave_line(line, &own.base);
    return own.before;
}

#undef FERRY_DETAIL_CPU_LOOKBACK_TYPE
#undef FERRY_DETAIL_CPU_LOOKBACK_COMBINE
