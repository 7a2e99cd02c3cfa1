/* Floats as bits, which no flag or mode of the test's own can disturb. */
#ifndef TEST_TOOLCHAIN_FLOATS_BITS_H
#define TEST_TOOLCHAIN_FLOATS_BITS_H

#include "support/test.h"

#define MINUS 0x80000000U
#define TINY 1U /* the least subnormal */
#define ONE 0x3F800000U
#define TWO 0x40000000U
#define THREE 0x40400000U
#define INFINITE 0x7F800000U
#define QUIET_NAN 0x7FC00000U

#define WORDS(...) ((const uint32_t[]){__VA_ARGS__})
#define FLOATS(queue, ...) ((float *)upload(queue, WORDS(__VA_ARGS__), sizeof WORDS(__VA_ARGS__)))
#define expect_bits(queue, actual, ...) expect_elements(queue, actual, uint32_t, __VA_ARGS__)

#endif
