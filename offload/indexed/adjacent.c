/* The built-in adjacent differences. Integers wrap round, so those of one width share an
 * instance. */
#include <ferry/adjacent.h>

#define FERRY_NAME subtract_uint8_t
#define FERRY_TYPE uint8_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME subtract_uint16_t
#define FERRY_TYPE uint16_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME subtract_uint32_t
#define FERRY_TYPE uint32_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME subtract_uint64_t
#define FERRY_TYPE uint64_t
#include <ferry/algo/adjacent.h>

#define FERRY_NAME subtract_float
#define FERRY_TYPE float
#include <ferry/algo/adjacent.h>

#define FERRY_NAME subtract_double
#define FERRY_TYPE double
#include <ferry/algo/adjacent.h>

#define DEFINE_DIFFERENCE(suffix, type, computed_as)                                               \
    ferry_status ferry_detail_adjacent_##suffix(ferry_queue *queue, void *out, const void *in,     \
                                                size_t n, ferry_adjacent_options options) {        \
        return FERRY_DETAIL_OF(subtract_##computed_as, enqueue)("ferry_adjacent_difference",       \
                                                                queue, out, in, n, options);       \
    }                                                                                              \
    ferry_status ferry_adjacent_difference_##suffix##_ex(                                          \
        ferry_queue *queue, type *out, const type *in, size_t n, ferry_adjacent_options options) { \
        return ferry_adjacent_difference_ex(queue, out, in, n, options);                           \
    }                                                                                              \
    ferry_status ferry_adjacent_difference_##suffix(ferry_queue *queue, type *out, const type *in, \
                                                    size_t n) {                                    \
        return ferry_adjacent_difference(queue, out, in, n);                                       \
    }

#define DEFINE_INTEGER_DIFFERENCES(bits)                                                           \
    DEFINE_DIFFERENCE(u##bits, uint##bits##_t, uint##bits##_t)                                     \
    DEFINE_DIFFERENCE(i##bits, int##bits##_t, uint##bits##_t)

DEFINE_INTEGER_DIFFERENCES(8)
DEFINE_INTEGER_DIFFERENCES(16)
DEFINE_INTEGER_DIFFERENCES(32)
DEFINE_INTEGER_DIFFERENCES(64)
DEFINE_DIFFERENCE(f32, float, float)
DEFINE_DIFFERENCE(f64, double, double)
