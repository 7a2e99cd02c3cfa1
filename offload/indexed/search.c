/* The built-in searches. Integers of one width share an instance: flipping the sign bit puts signed
 * ones in unsigned order. */
#define FLIPPED_LESS(a, b, flip) (((a) ^ (flip)) < ((b) ^ (flip)))

#define FERRY_NAME search_8
#define FERRY_KEY_TYPE uint8_t
#define FERRY_CONTEXT uint8_t
#define FERRY_LESS FLIPPED_LESS
#include <ferry/algo/search.h>

#define FERRY_NAME search_16
#define FERRY_KEY_TYPE uint16_t
#define FERRY_CONTEXT uint16_t
#define FERRY_LESS FLIPPED_LESS
#include <ferry/algo/search.h>

#define FERRY_NAME search_32
#define FERRY_KEY_TYPE uint32_t
#define FERRY_CONTEXT uint32_t
#define FERRY_LESS FLIPPED_LESS
#include <ferry/algo/search.h>

#define FERRY_NAME search_64
#define FERRY_KEY_TYPE uint64_t
#define FERRY_CONTEXT uint64_t
#define FERRY_LESS FLIPPED_LESS
#include <ferry/algo/search.h>

#define FERRY_NAME search_float
#define FERRY_KEY_TYPE float
#include <ferry/algo/search.h>

#define FERRY_NAME search_double
#define FERRY_KEY_TYPE double
#include <ferry/algo/search.h>

#define DEFINE_BOUND(bound, suffix, type)                                                          \
    ferry_status bound##_##suffix(FERRY_DETAIL_SEARCH_PARAMETERS(type)) {                          \
        return bound(queue, positions, sorted, values, sorted_count, n);                           \
    }                                                                                              \
    ferry_status bound##_##suffix##_ex(FERRY_DETAIL_SEARCH_PARAMETERS(type),                       \
                                       ferry_search_options options) {                             \
        return bound##_ex(queue, positions, sorted, values, sorted_count, n, options);             \
    }

/* The last arguments are those of the instance, from `values` to before `sorted_count`. */
#define DEFINE_SEARCH(suffix, type, instance, ...)                                                 \
    ferry_status ferry_detail_search_##suffix(bool upper, FERRY_DETAIL_SEARCH_PARAMETERS(void),    \
                                              ferry_search_options options) {                      \
        return FERRY_DETAIL_OF(instance, enqueue)(                                                 \
            upper ? "ferry_upper_bound" : "ferry_lower_bound", upper, queue, positions, sorted,    \
            __VA_ARGS__, sorted_count, n, options);                                                \
    }                                                                                              \
    DEFINE_BOUND(ferry_lower_bound, suffix, type)                                                  \
    DEFINE_BOUND(ferry_upper_bound, suffix, type)

#define DEFINE_INTEGER_SEARCHES(bits)                                                              \
    DEFINE_SEARCH(u##bits, uint##bits##_t, search_##bits, values, 0)                               \
    DEFINE_SEARCH(i##bits, int##bits##_t, search_##bits, values, (uint##bits##_t)INT##bits##_MIN)

DEFINE_INTEGER_SEARCHES(8)
DEFINE_INTEGER_SEARCHES(16)
DEFINE_INTEGER_SEARCHES(32)
DEFINE_INTEGER_SEARCHES(64)
DEFINE_SEARCH(f32, float, search_float, values)
DEFINE_SEARCH(f64, double, search_double, values)
