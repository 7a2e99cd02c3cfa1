/* Preprocessor loops: over the parameter types of a kernel, and over the words of its argument
 * block. */
#ifndef FERRY_DETAIL_REPEAT_H
#define FERRY_DETAIL_REPEAT_H

#include <ferry/detail/base.h>

#define FERRY_DETAIL_FIRST(...) FERRY_DETAIL_FIRST_(__VA_ARGS__, unused)
#define FERRY_DETAIL_FIRST_(first, ...) first

#define FERRY_DETAIL_COUNT(...)                                                                    \
    FERRY_DETAIL_COUNT_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18,   \
                        17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, unused)
#define FERRY_DETAIL_COUNT_(name, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14,     \
                            t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25, t26, t27, t28,  \
                            t29, t30, t31, t32, count, ...)                                        \
    count

/* Takes (apply, name, types...) and calls apply(k, type) for up to 32 types. k counts down to 1. */
#define FERRY_DETAIL_EACH(apply, ...)                                                              \
    FERRY_DETAIL_JOIN(FERRY_DETAIL_EACH_, FERRY_DETAIL_COUNT(__VA_ARGS__))(apply, __VA_ARGS__)
#define FERRY_DETAIL_EACH_0(f, n)
#define FERRY_DETAIL_EACH_1(f, n, t) f(1, t)
#define FERRY_DETAIL_EACH_2(f, n, t, ...) f(2, t) FERRY_DETAIL_EACH_1(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_3(f, n, t, ...) f(3, t) FERRY_DETAIL_EACH_2(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_4(f, n, t, ...) f(4, t) FERRY_DETAIL_EACH_3(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_5(f, n, t, ...) f(5, t) FERRY_DETAIL_EACH_4(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_6(f, n, t, ...) f(6, t) FERRY_DETAIL_EACH_5(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_7(f, n, t, ...) f(7, t) FERRY_DETAIL_EACH_6(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_8(f, n, t, ...) f(8, t) FERRY_DETAIL_EACH_7(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_9(f, n, t, ...) f(9, t) FERRY_DETAIL_EACH_8(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_10(f, n, t, ...) f(10, t) FERRY_DETAIL_EACH_9(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_11(f, n, t, ...) f(11, t) FERRY_DETAIL_EACH_10(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_12(f, n, t, ...) f(12, t) FERRY_DETAIL_EACH_11(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_13(f, n, t, ...) f(13, t) FERRY_DETAIL_EACH_12(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_14(f, n, t, ...) f(14, t) FERRY_DETAIL_EACH_13(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_15(f, n, t, ...) f(15, t) FERRY_DETAIL_EACH_14(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_16(f, n, t, ...) f(16, t) FERRY_DETAIL_EACH_15(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_17(f, n, t, ...) f(17, t) FERRY_DETAIL_EACH_16(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_18(f, n, t, ...) f(18, t) FERRY_DETAIL_EACH_17(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_19(f, n, t, ...) f(19, t) FERRY_DETAIL_EACH_18(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_20(f, n, t, ...) f(20, t) FERRY_DETAIL_EACH_19(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_21(f, n, t, ...) f(21, t) FERRY_DETAIL_EACH_20(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_22(f, n, t, ...) f(22, t) FERRY_DETAIL_EACH_21(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_23(f, n, t, ...) f(23, t) FERRY_DETAIL_EACH_22(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_24(f, n, t, ...) f(24, t) FERRY_DETAIL_EACH_23(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_25(f, n, t, ...) f(25, t) FERRY_DETAIL_EACH_24(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_26(f, n, t, ...) f(26, t) FERRY_DETAIL_EACH_25(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_27(f, n, t, ...) f(27, t) FERRY_DETAIL_EACH_26(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_28(f, n, t, ...) f(28, t) FERRY_DETAIL_EACH_27(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_29(f, n, t, ...) f(29, t) FERRY_DETAIL_EACH_28(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_30(f, n, t, ...) f(30, t) FERRY_DETAIL_EACH_29(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_31(f, n, t, ...) f(31, t) FERRY_DETAIL_EACH_30(f, n, __VA_ARGS__)
#define FERRY_DETAIL_EACH_32(f, n, t, ...) f(32, t) FERRY_DETAIL_EACH_31(f, n, __VA_ARGS__)

/* Each gives a list of apply(k), with k counting up from 0 in octal. */
#define FERRY_DETAIL_OCTET(f, p)                                                                   \
    f(p##0), f(p##1), f(p##2), f(p##3), f(p##4), f(p##5), f(p##6), f(p##7)
#define FERRY_DETAIL_OCTETS(f, a, b, c, d)                                                         \
    FERRY_DETAIL_OCTET(f, a), FERRY_DETAIL_OCTET(f, b), FERRY_DETAIL_OCTET(f, c),                  \
        FERRY_DETAIL_OCTET(f, d)
#define FERRY_DETAIL_WORDS_24(f)                                                                   \
    FERRY_DETAIL_OCTET(f, 00), FERRY_DETAIL_OCTET(f, 01), FERRY_DETAIL_OCTET(f, 02)
#define FERRY_DETAIL_WORDS_32(f) FERRY_DETAIL_OCTETS(f, 00, 01, 02, 03)
#define FERRY_DETAIL_WORDS_64(f) FERRY_DETAIL_WORDS_32(f), FERRY_DETAIL_OCTETS(f, 04, 05, 06, 07)
#define FERRY_DETAIL_WORDS_192(f)                                                                  \
    FERRY_DETAIL_WORDS_64(f), FERRY_DETAIL_OCTETS(f, 010, 011, 012, 013),                          \
        FERRY_DETAIL_OCTETS(f, 014, 015, 016, 017), FERRY_DETAIL_OCTETS(f, 020, 021, 022, 023),    \
        FERRY_DETAIL_OCTETS(f, 024, 025, 026, 027)

#endif
