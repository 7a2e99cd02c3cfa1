/* Part of instance.h: a reduction by key on a CPU. Threads draw tiles in order, and list the runs
 * of each before they look back. */

/* Adds a block's elements to `running`, and lists the totals that its heads end. Stores that may be
 * needless spare a branch that could not be predicted. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(fold_values)(FERRY_DETAIL_JOB job,
                                                      const ferry_detail_core_block *block,
                                                      FERRY_DETAIL_VALUE *totals,
                                                      FERRY_DETAIL_VALUE *running) {
    for (uint32_t k = 0; block->heads == 0 && k < block->count; k++) {
        FERRY_DETAIL_VALUE element = FERRY_DETAIL_MY(read)(job, block->first + k);
        *running = FERRY_DETAIL_MY(apply)(job.plan.operation, *running, element);
    }
    for (uint32_t k = 0; block->heads > 0 && k < block->count; k++) {
        FERRY_DETAIL_VALUE element = FERRY_DETAIL_MY(read)(job, block->first + k);
        *totals = *running;
        totals += block->is_head[k];
        *running = __builtin_unpredictable(block->is_head[k])
                       ? FERRY_DETAIL_MY(open_run)(job, element)
                       : FERRY_DETAIL_MY(apply)(job.plan.operation, *running, element);
    }
}

/* Adds `count` elements from `first` on to `own`, and lists the runs that start among them. */
FERRY_DETAIL_INLINE FERRY_DETAIL_CARRY FERRY_DETAIL_MY(fold_block)(FERRY_DETAIL_JOB job,
                                                                   FERRY_DETAIL_MY(list) list,
                                                                   FERRY_DETAIL_CARRY own,
                                                                   size_t first, uint32_t count) {
    uint8_t is_head[FERRY_DETAIL_RUNS_CPU_BLOCK];
    ferry_detail_core_block block = {first, count, 0, is_head};
    block.heads = FERRY_DETAIL_FOR_KEYS(job.plan, list_on_core, job.plan, first, count, is_head,
                                        (char *)list.keys + own.heads * job.plan.key_bytes);
    FERRY_DETAIL_VALUE running = own.value, *totals = list.totals + own.heads;
    if (FERRY_DETAIL_MY(in_is_plain)(job)) {
        ferry_detail_prefetch((const FERRY_DETAIL_VALUE *)job.plan.in + first,
                              count * sizeof running);
    }
    if (count == FERRY_DETAIL_RUNS_CPU_BLOCK && job.plan.operation == 0) {
        /* The usual case gets loops of its own, with fewer tests. */
        job.plan.operation = 0;
        FERRY_DETAIL_FOR_INPUT_SIZE(job,
                                    FERRY_DETAIL_MY(fold_values)(job, &block, totals, &running));
    } else {
        FERRY_DETAIL_MY(fold_values)(job, &block, totals, &running);
    }
    own.value = running;
    own.heads += block.heads;
    return own;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(runs_on_core)(FERRY_DETAIL_JOB job, uint32_t index,
                                                       ferry_detail_scan_tile tile) {
    enum { most = FERRY_DETAIL_MY(core_tile), block = FERRY_DETAIL_RUNS_CPU_BLOCK };
    FERRY_DETAIL_VALUE totals[most];
    char keys[most * FERRY_DETAIL_MY(most_key_bytes)] __attribute__((aligned(16)));
    FERRY_DETAIL_MY(list) list = {totals, keys};
    uint8_t starts_with_head = true;
    if (index > 0) {
        FERRY_DETAIL_FOR_KEYS(job.plan, list_on_core, job.plan, tile.first, 1, &starts_with_head,
                              keys);
    } else {
        __builtin_memcpy(keys, (const void *)job.plan.keys, job.plan.key_bytes);
    }
    FERRY_DETAIL_VALUE element = FERRY_DETAIL_MY(read)(job, tile.first);
    FERRY_DETAIL_CARRY own = {starts_with_head ? FERRY_DETAIL_MY(open_run)(job, element) : element,
                              starts_with_head};
    size_t first = tile.first + 1, end = tile.first + tile.count;
    for (; end - first >= block; first += block) {
        own = FERRY_DETAIL_MY(fold_block)(job, list, own, first, block);
    }
    own = FERRY_DETAIL_MY(fold_block)(job, list, own, first, (uint32_t)(end - first) % block);
    FERRY_DETAIL_CARRY before =
        FERRY_DETAIL_MY(cpu_lookback)(job.plan.cpu_lookback, job.plan.operation, index, own);
    if (own.heads > 0 && index > 0) {
        FERRY_DETAIL_MY(close_run)(job, totals, before.value, starts_with_head);
    }
    ferry_detail_scan_team alone = {0, 1};
    FERRY_DETAIL_MY(write_firsts)(alone, job.plan, list, before.heads, (uint32_t)own.heads, end);
    FERRY_DETAIL_MY(write_totals)(alone, job, list, before.heads, (uint32_t)own.heads);
    if (ferry_detail_is_last_tile(tile)) {
        FERRY_DETAIL_MY(write_last_run)(job,
                                        FERRY_DETAIL_MY(join)(job.plan.operation, before, own));
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(run_cores)(size_t begin, size_t end,
                                                    FERRY_DETAIL_JOB job) {
    size_t n = FERRY_DETAIL_MY(count_keys)(&job.plan, begin == 0);
    for (size_t item = begin; item < end;) {
        uint32_t index = ferry_detail_draw_tile(job.plan.cpu_lookback, job.plan.launched);
        ferry_detail_scan_tile tile =
            ferry_detail_scan_tile_at(index, FERRY_DETAIL_MY(core_tile), n);
        if (index >= job.plan.launched) {
            item++;
        } else if (tile.count > 0) {
            FERRY_DETAIL_MY(runs_on_core)(job, index, tile);
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(run_cores), FERRY_DETAIL_JOB);
