/* Part of reduce_by_key.c: the instance whose shape is SHAPE, and a function that runs it. */
#define FERRY_NAME APPLY(NAME_OF, keyed, SHAPE)
#define FERRY_TYPE uint32_t
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_KEY_TYPE uint32_t
#include <ferry/algo/by_key.h>

static void APPLY(NAME_OF, run, SHAPE)(bench_call *call) {
    const scan_problem *p = call->problem;
    call->variant_name = APPLY(LABEL_OF, SHAPE);
    bench_require(FERRY_DETAIL_JOIN(APPLY(NAME_OF, keyed, SHAPE), _reduce)(
        call->queue, p->keys_out, p->out, p->runs, p->keys, p->in, p->n));
}

#undef SHAPE
