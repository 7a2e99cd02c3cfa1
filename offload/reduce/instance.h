/* Part of builtin.c: one instance of the public template, and its function.
 *
 * FINISHED_AS is the type in which the initial value joins the total. Without it, the instance
 * finds a position. */
#define FERRY_INPUT_TYPE ELEMENT
#define FERRY_COMMUTATIVE 1
#define FERRY_DETAIL_FINISH_TYPE ending

#define FERRY_DETAIL_FINISH_EMPTY(out, end) store(out, end, initial_of(end))

#ifdef FINISHED_AS
#define FERRY_MAP(x) ((FERRY_TYPE)(x))
#define FERRY_DETAIL_FINISH(out, unused, end, total)                                               \
    FINISH(FINISHED_AS, FERRY_OPERATOR, out, end, total)
#else
#define FERRY_DETAIL_INDEXED_MAP(x, position) ((located){position, x})
#define FERRY_DETAIL_FINISH(index, value, unused, best) store_located(index, value, best)
#endif

#include <ferry/algo/reduce.h>

#undef FINISHED_AS
