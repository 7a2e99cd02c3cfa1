/* Part of scan.c: the instance of TEMPLATE whose shape is SHAPE, and a function that runs it. */
#define FERRY_NAME APPLY(NAME_OF, FAMILY, SHAPE)
#define FERRY_TYPE ELEMENT
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#ifdef KEY
#define FERRY_KEY_TYPE KEY
#endif
#include TEMPLATE

static void APPLY(RUN_OF, FAMILY, SHAPE)(bench_call *call) {
    static const char *const labels[] = {APPLY(LABELS_OF, SHAPE)};
    const scan_problem *p = call->problem;
    call->variant_name = labels[call->variant % BENCH_COUNT(distances)];
    distance_kib = distances[call->variant % BENCH_COUNT(distances)];
    bench_require(ENQUEUE(APPLY(NAME_OF, FAMILY, SHAPE), call->queue, p));
}

#undef SHAPE
