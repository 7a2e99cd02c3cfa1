/* The 32- and 64-bit types that atomics and built-in collectives take.
 *
 * Their functions are written once, in files that are included with FERRY_DETAIL_BITS at each size.
 */
#ifndef FERRY_DETAIL_WORDS_H
#define FERRY_DETAIL_WORDS_H

#include <ferry/detail/floats.h>
#include <ferry/detail/types.h>

typedef int32_t ferry_detail_i32;
typedef int64_t ferry_detail_i64;
typedef uint32_t ferry_detail_u32;
typedef uint64_t ferry_detail_u64;
typedef float ferry_detail_f32;
typedef double ferry_detail_f64;

/* `ferry_detail_`, the stem, and the present size. */
#define FERRY_DETAIL_SIZED(stem) FERRY_DETAIL_JOIN(ferry_detail_##stem, FERRY_DETAIL_BITS)
#define FERRY_DETAIL_SIGNED FERRY_DETAIL_SIZED(i)
#define FERRY_DETAIL_UNSIGNED FERRY_DETAIL_SIZED(u)
#define FERRY_DETAIL_REAL FERRY_DETAIL_SIZED(f)
#define FERRY_DETAIL_SIGN_BIT ((FERRY_DETAIL_UNSIGNED)1 << (FERRY_DETAIL_BITS - 1))

/* Like FERRY_DETAIL_BY_TYPE(), for these types alone. */
#define FERRY_DETAIL_BY_WORD_TYPE(prefix, value)                                                   \
    (__extension__ _Generic((value),                                                               \
         int: prefix##i32,                                                                         \
         long: prefix##i64,                                                                        \
         long long: prefix##i64,                                                                   \
         unsigned: prefix##u32,                                                                    \
         unsigned long: prefix##u64,                                                               \
         unsigned long long: prefix##u64,                                                          \
         float: prefix##f32,                                                                       \
         double: prefix##f64))

#define FERRY_DETAIL_BITS 32
#include <ferry/detail/words_order.h>
#undef FERRY_DETAIL_BITS
#define FERRY_DETAIL_BITS 64
#include <ferry/detail/words_order.h>
#undef FERRY_DETAIL_BITS

#endif
