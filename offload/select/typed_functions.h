/* The functions that make one compaction of elements of BITS bits serve each type of that size. */
#ifndef FERRY_OFFLOAD_SELECT_TYPED_FUNCTIONS_H
#define FERRY_OFFLOAD_SELECT_TYPED_FUNCTIONS_H

#include <ferry/select.h>

#define WITH_BITS(prefix) FERRY_DETAIL_JOIN(prefix, BITS)

/* Elements only move, so they are plain bits, whatever type the caller wrote them as. */
typedef FERRY_DETAIL_JOIN(WITH_BITS(uint), _t) __attribute__((may_alias)) element;

/* The rest are the names of the parameters. RUN(name, is_float, arguments...) does the work. */
#define DEFINE_FUNCTIONS_(name, suffix, type, is_float, ...)                                       \
    ferry_status ferry_detail_##name##_##suffix(                                                   \
        ferry_queue *queue, FERRY_DETAIL_PARAMETERS_##name(void), ferry_select_options options) {  \
        return RUN(name, is_float, __VA_ARGS__);                                                   \
    }                                                                                              \
    ferry_status ferry_##name##_##suffix##_ex(                                                     \
        ferry_queue *queue, FERRY_DETAIL_PARAMETERS_##name(type), ferry_select_options options) {  \
        return ferry_detail_##name##_##suffix(queue, __VA_ARGS__, n, options);                     \
    }                                                                                              \
    ferry_status ferry_##name##_##suffix(ferry_queue *queue,                                       \
                                         FERRY_DETAIL_PARAMETERS_##name(type)) {                   \
        return ferry_detail_##name##_##suffix(queue, __VA_ARGS__, n,                               \
                                              ferry_detail_select_defaults());                     \
    }
#define DEFINE_FUNCTIONS(...) DEFINE_FUNCTIONS_(__VA_ARGS__)

#if BITS >= 32
typedef __typeof__(__builtin_choose_expr(BITS == 32, 0.0f, 0.0)) real;
#define DEFINE_FLOAT_FUNCTIONS(name, ...)                                                          \
    DEFINE_FUNCTIONS(name, WITH_BITS(f), real, true, __VA_ARGS__)
#else
#define DEFINE_FLOAT_FUNCTIONS(name, ...)
#endif

#define DEFINE_ALL_FUNCTIONS(name, ...)                                                            \
    DEFINE_FUNCTIONS(name, WITH_BITS(u), FERRY_DETAIL_JOIN(WITH_BITS(uint), _t), false,            \
                     __VA_ARGS__)                                                                  \
    DEFINE_FUNCTIONS(name, WITH_BITS(i), FERRY_DETAIL_JOIN(WITH_BITS(int), _t), false,             \
                     __VA_ARGS__)                                                                  \
    DEFINE_FLOAT_FUNCTIONS(name, __VA_ARGS__)

#endif
