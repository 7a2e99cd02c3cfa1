/* The built-in unique and run-length encoding for elements of BITS bits. */
#include "select/typed_functions.h"

static inline bool are_equal(element a, element b, bool is_float) {
#if BITS >= 32
    if (is_float) {
        return __builtin_bit_cast(real, a) == __builtin_bit_cast(real, b);
    }
#endif
    (void)is_float;
    return a == b;
}

#define FERRY_NAME runs_unique
#define FERRY_TYPE element
#define FERRY_CONTEXT bool
#define FERRY_EQUAL are_equal
#define FERRY_DETAIL_CALL_NAME "ferry_unique"
#include <ferry/algo/unique.h>

#define FERRY_NAME runs_run_length_encode
#define FERRY_TYPE element
#define FERRY_CONTEXT bool
#define FERRY_EQUAL are_equal
#define FERRY_DETAIL_CALL_NAME "ferry_run_length_encode"
#include <ferry/algo/run_length_encode.h>

#define RUN(name, is_float, ...) runs_##name##_ex(queue, __VA_ARGS__, is_float, n, options)
DEFINE_ALL_FUNCTIONS(unique, out, count, in)
DEFINE_ALL_FUNCTIONS(run_length_encode, values, lengths, count, in)
