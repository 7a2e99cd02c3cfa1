/* <math.h> for GPUs. The plugin gives ferry_gpu_NAME to code that calls NAME. */
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__NVPTX__) || defined(__AMDGCN__)
#pragma omp begin declare target

#define REAL double
#define NAME(name) name
#include "real_typed.h"

#define REAL float
#define NAME(name) name##f
#include "real_typed.h"

double ferry_gpu_lgamma_r(double x, int *sign) {
    int is_negative = x == 0 ? signbit(x) : x < 0 && x != floor(x) && fmod(floor(x), 2) != 0;
    *sign = is_negative ? -1 : 1;
    return lgamma(x);
}

float ferry_gpu_lgammaf_r(float x, int *sign) {
    return (float)ferry_gpu_lgamma_r(x, sign);
}

#ifdef __AMDGCN__ /* for which Clang does not take these for builtins */

void *ferry_gpu_memcpy(void *to, const void *from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}

void *ferry_gpu_memset(void *to, int value, size_t bytes) {
    return __builtin_memset(to, value, bytes);
}

#else /* AMD's instructions have no rounding of their own */

/* Rounds an exact result to float, given the doubles on each side of it. Of those, the odd one can
 * never be a tie between two floats, so the second rounding does no harm. */
static float narrowed(double below, double nearest, double above) {
    uint64_t bits;
    __builtin_memcpy(&bits, &below, sizeof bits);
    double odd = bits % 2 != 0 ? below : above;
    return (float)(below == above ? nearest : odd);
}

#define NARROWED(operation, ...)                                                                   \
    narrowed(__nvvm_##operation##_rm_d(__VA_ARGS__), __nvvm_##operation##_rn_d(__VA_ARGS__),       \
             __nvvm_##operation##_rp_d(__VA_ARGS__))

float ferry_gpu_fadd(double x, double y) {
    return NARROWED(add, x, y);
}

float ferry_gpu_fsub(double x, double y) {
    return NARROWED(add, x, -y);
}

float ferry_gpu_fmul(double x, double y) {
    return NARROWED(mul, x, y);
}

float ferry_gpu_fdiv(double x, double y) {
    return NARROWED(div, x, y);
}

float ferry_gpu_ffma(double x, double y, double z) {
    return NARROWED(fma, x, y, z);
}

float ferry_gpu_fsqrt(double x) {
    return NARROWED(sqrt, x);
}

#endif
#pragma omp end declare target
#endif
