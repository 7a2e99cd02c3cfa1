/* Part of merge.c: the instances for tiles of THREADS items with SHARE elements each. */
#define FERRY_NAME SHAPED(sort_keys)
#define FERRY_KEY_TYPE uint32_t
#include <ferry/algo/merge_sort.h>

#define FERRY_NAME SHAPED(sort_pairs)
#define FERRY_KEY_TYPE uint32_t
#define FERRY_VALUE_TYPE uint32_t
#include <ferry/algo/merge_sort.h>

#define FERRY_NAME SHAPED(sort_segments)
#define FERRY_KEY_TYPE uint32_t
#include <ferry/algo/segmented_sort.h>

static void SHAPED(sort)(bench_call *call) {
    const merge_problem *p = call->problem;
    call->variant_name = FERRY_DETAIL_STRING(THREADS) " x " FERRY_DETAIL_STRING(SHARE);
    if (p->offsets != NULL) {
        bench_require(SHAPED(sort_segments)(call->queue, p->keys_out, p->keys_in, p->offsets, p->n,
                                            p->segments));
    } else if (p->values_in != NULL) {
        bench_require(SHAPED(sort_pairs)(call->queue, p->keys_out, p->values_out, p->keys_out,
                                         p->values_out, p->n));
    } else {
        bench_require(SHAPED(sort_keys)(call->queue, p->keys_out, p->keys_out, p->n));
    }
}

#undef THREADS
#undef SHARE
