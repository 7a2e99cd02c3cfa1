/* Picks the typed function or the builtin behind each macro of ferry/atomic.h. */
#ifndef FERRY_DETAIL_KERNEL_ATOMICS_H
#define FERRY_DETAIL_KERNEL_ATOMICS_H

#include <ferry/detail/arch/arch.h>
#include <ferry/detail/words.h>

#define FERRY_DETAIL_RELAXED __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE

/* The cast takes a pointer out of a GPU's shared address space, in a way that the optimiser sees
 * through. It would also drop a const, so the unevaluated builtin refuses one. */
#define FERRY_DETAIL_ATOMIC_BY_TYPE(operation, pointer, ...)                                       \
    ((void)(0 && __atomic_fetch_add(pointer, 0, __ATOMIC_RELAXED) != 0),                           \
     FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_atomic_##operation##_, *(pointer))((void *)(pointer),  \
                                                                               __VA_ARGS__))

#define FERRY_DETAIL_ATOMIC_LOAD(pointer)                                                          \
    FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_atomic_load_acquire_, *(pointer))                       \
    ((const void *)(pointer))

#define FERRY_DETAIL_ATOMIC(operation, pointer, value)                                             \
    ((void)FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_atomic_min_, *(pointer)),                        \
     __scoped_atomic_##operation(pointer, value, FERRY_DETAIL_RELAXED))

/* An operation's function for the present type, whose suffix is FERRY_DETAIL_SUFFIX. */
#define FERRY_DETAIL_TYPED(operation)                                                              \
    FERRY_DETAIL_JOIN(ferry_detail_atomic_##operation, FERRY_DETAIL_SUFFIX)
#define FERRY_DETAIL_NUMBER FERRY_DETAIL_JOIN(ferry_detail, FERRY_DETAIL_SUFFIX)

#define FERRY_DETAIL_BITS 32
#define FERRY_DETAIL_SUFFIX _i32
#include <ferry/detail/kernel/atomics_typed.h>
#define FERRY_DETAIL_SUFFIX _u32
#include <ferry/detail/kernel/atomics_typed.h>
#define FERRY_DETAIL_SUFFIX _f32
#define FERRY_DETAIL_IS_REAL
#include <ferry/detail/kernel/atomics_typed.h>
#undef FERRY_DETAIL_BITS

#define FERRY_DETAIL_BITS 64
#define FERRY_DETAIL_SUFFIX _i64
#include <ferry/detail/kernel/atomics_typed.h>
#define FERRY_DETAIL_SUFFIX _u64
#include <ferry/detail/kernel/atomics_typed.h>
#define FERRY_DETAIL_SUFFIX _f64
#define FERRY_DETAIL_IS_REAL
#include <ferry/detail/kernel/atomics_typed.h>
#undef FERRY_DETAIL_BITS

#endif
