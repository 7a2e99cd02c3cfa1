/* The built-in types described at run time, so that one test serves them all. */
#ifndef TEST_BUILTIN_NUMBERS_H
#define TEST_BUILTIN_NUMBERS_H

#include <ferry/scalar.h>

typedef enum number_family { SIGNED, UNSIGNED, REAL } number_family;

typedef struct number_type {
    number_family family;
    size_t size;
} number_type;

#define NUMBER_TYPE(type) {(type)0.5 > 0 ? REAL : (type) - 1 < 1 ? SIGNED : UNSIGNED, sizeof(type)}

/* An element of any type, in its first bytes. The rest are 0xFF, which shows a write too wide. */
typedef struct number {
    _Alignas(8) unsigned char bytes[16];
} number;

number blank_number(void);

/* Random elements that all bear on the result of `op`, which is the same in any order. */
void *operands_for(number_type type, ferry_op op, size_t count);

/* The position of the first least or greatest element. There must be no NaN. */
size_t first_extreme(number_type type, const void *in, size_t n, ferry_op op);

/* Reduces on the host, one element after another. */
number reduce_serially(number_type out_type, number_type type, const void *in, size_t n,
                       ferry_op op);

#endif
