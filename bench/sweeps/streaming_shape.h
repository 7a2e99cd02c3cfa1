/* Part of streaming.c: the four instances for one value of THREADS and LOADS. */
#undef FERRY_DETAIL_TRANSFORM_THREADS
#define FERRY_DETAIL_TRANSFORM_THREADS THREADS
#undef FERRY_DETAIL_TRANSFORM_ARRAY_LOADS
#define FERRY_DETAIL_TRANSFORM_ARRAY_LOADS LOADS
#undef FERRY_DETAIL_TRANSFORM_FUNCTION_LOADS
#define FERRY_DETAIL_TRANSFORM_FUNCTION_LOADS LOADS
#undef FERRY_DETAIL_REDUCE_THREADS
#define FERRY_DETAIL_REDUCE_THREADS THREADS
#undef FERRY_DETAIL_REDUCE_ARRAY_LOADS
#define FERRY_DETAIL_REDUCE_ARRAY_LOADS LOADS
#undef FERRY_DETAIL_REDUCE_FUNCTION_LOADS
#define FERRY_DETAIL_REDUCE_FUNCTION_LOADS LOADS
#undef FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT
#define FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT groups_per_unit
#undef FERRY_DETAIL_REDUCE_FUNCTION_GROUPS_PER_UNIT
#define FERRY_DETAIL_REDUCE_FUNCTION_GROUPS_PER_UNIT groups_per_unit

#define SHAPED(name)                                                                               \
    FERRY_DETAIL_JOIN(FERRY_DETAIL_JOIN(name##_, THREADS), FERRY_DETAIL_JOIN(_, LOADS))

#define FERRY_NAME SHAPED(sum)
#define FERRY_TYPE float
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_COMMUTATIVE 1
#include <ferry/algo/reduce.h>

#define FERRY_NAME SHAPED(dot)
#define FERRY_TYPE float
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT problem
#define FERRY_INDEX_FUNCTION(i, p) ((p).x[i] * (p).y[i])
#include <ferry/algo/reduce.h>

#define FERRY_NAME SHAPED(scale)
#define FERRY_TYPE float
#define FERRY_MAP(x) (2 * (x))
#include <ferry/algo/transform.h>

#define FERRY_NAME SHAPED(triad)
#define FERRY_TYPE float
#define FERRY_CONTEXT problem
#define FERRY_INDEX_FUNCTION(i, p) ((p).x[i] + 2 * (p).y[i])
#include <ferry/algo/transform.h>

static ferry_status SHAPED(run)(ferry_queue *queue, work which, problem p) {
    if (which <= DOT) {
        return which == SUM ? SHAPED(sum)(queue, p.out, p.x, p.n)
                            : SHAPED(dot)(queue, p.out, p, p.n);
    }
    return which == SCALE ? SHAPED(scale)(queue, p.out, p.x, p.n)
                          : SHAPED(triad)(queue, p.out, p, p.n);
}

static const shape SHAPED(shape) = {THREADS, LOADS, SHAPED(run)};

#undef THREADS
#undef LOADS
