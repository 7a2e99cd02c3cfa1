/* Macros that every header needs. */
#ifndef FERRY_DETAIL_BASE_H
#define FERRY_DETAIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FERRY_DETAIL_API extern "C" __attribute__((visibility("default")))
#define FERRY_DETAIL_ASSERT(condition, message) static_assert(condition, message)
#else
#define FERRY_DETAIL_API __attribute__((visibility("default")))
#define FERRY_DETAIL_ASSERT(condition, message) _Static_assert(condition, message)
#endif

/* For code that a kernel calls: it must dissolve into the kernel. */
#define FERRY_DETAIL_INLINE static inline __attribute__((always_inline, unused))
/* For generated functions, which a program need not call. */
#define FERRY_DETAIL_GENERATED static inline __attribute__((unused))

#define FERRY_DETAIL_JOIN_(a, b) a##b
#define FERRY_DETAIL_JOIN(a, b) FERRY_DETAIL_JOIN_(a, b)
#define FERRY_DETAIL_STRING_(text) #text
#define FERRY_DETAIL_STRING(text) FERRY_DETAIL_STRING_(text)

#endif
