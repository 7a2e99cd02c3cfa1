/* The typed functions behind ferry/atomic.h. */
#ifndef FERRY_DETAIL_ATOMICS_H
#define FERRY_DETAIL_ATOMICS_H

#include <ferry/detail/arch.h>

#define FERRY_DETAIL_RELAXED __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE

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

/* The cast takes a pointer out of a GPU's shared address space. */
#define FERRY_DETAIL_ATOMIC_BY_TYPE(operation, pointer, ...)                                       \
    FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_atomic_##operation##_, *(pointer))                      \
    ((void *)(uintptr_t)(const volatile void *)(pointer), __VA_ARGS__)

#define FERRY_DETAIL_ATOMIC(operation, pointer, value)                                             \
    ((void)FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_atomic_min_, *(pointer)),                        \
     __scoped_atomic_##operation(pointer, value, FERRY_DETAIL_RELAXED))

#endif
