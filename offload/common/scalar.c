#include "common/scalar.h"

#include "base/float_mode.h"
#include "queue/queue.h"

#include <ferry/reduce.h>
#include <math.h>
#include <string.h>

#pragma STDC FENV_ACCESS ON

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low bytes must come first");

typedef enum family { signed_family, unsigned_family, float_family } family;

static family family_of(ferry_detail_type type) {
    if (type >= ferry_detail_type_f32) {
        return float_family;
    }
    return type >= ferry_detail_type_u8 ? unsigned_family : signed_family;
}

#define SIZE_OF(suffix, type) [ferry_detail_type_##suffix] = sizeof(type),
#define NAME_OF(suffix, type) [ferry_detail_type_##suffix] = #type,

size_t ferry_type_size(ferry_detail_type type) {
    static const size_t sizes[] = {FERRY_DETAIL_EACH_TYPE(SIZE_OF)};
    return sizes[type];
}

size_t ferry_index_limit(ferry_detail_type type, size_t count) {
    size_t most = type == ferry_detail_type_u32 ? UINT32_MAX : SIZE_MAX;
    most = type == ferry_detail_type_i32 ? (size_t)INT32_MAX + 1 : most;
    return count < most ? count : most;
}

static const char *name_of(ferry_detail_type type) {
    static const char *const names[] = {"bool", FERRY_DETAIL_EACH_TYPE(NAME_OF)};
    return names[type];
}

/* A long double holds every value of every built-in type exactly. */
_Static_assert(__LDBL_MANT_DIG__ >= 64, "a long double must hold any 64-bit integer");

static long double greatest(ferry_detail_type type) {
    size_t bits = (8 * ferry_type_size(type)) - (family_of(type) == signed_family);
    return family_of(type) == float_family ? HUGE_VALL : (long double)(UINT64_MAX >> (64 - bits));
}

static long double least(ferry_detail_type type) {
    return family_of(type) == unsigned_family ? 0 : -greatest(type) - 1;
}

static uint64_t bits_of(long double value, ferry_detail_type type) {
    uint64_t bits = 0;
    if (type == ferry_detail_type_f32) {
        float narrow = (float)value;
        memcpy(&bits, &narrow, sizeof narrow);
    } else if (type == ferry_detail_type_f64) {
        double wide = (double)value;
        memcpy(&bits, &wide, sizeof wide);
    } else {
        bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    }
    return bits;
}

static long double value_of(ferry_scalar scalar) {
    uint64_t bits = scalar.detail.bits;
    if (family_of(scalar.detail.type) == float_family) {
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        return (long double)value;
    }
    return family_of(scalar.detail.type) == signed_family ? (long double)(int64_t)bits
                                                          : (long double)bits;
}

ferry_scalar ferry_scalar_i64(int64_t value) {
    return (ferry_scalar){{ferry_detail_type_i64, (uint64_t)value}};
}

ferry_scalar ferry_scalar_u64(uint64_t value) {
    return (ferry_scalar){{ferry_detail_type_u64, value}};
}

ferry_scalar ferry_scalar_f64(double value) {
    return (ferry_scalar){{ferry_detail_type_f64, __builtin_bit_cast(uint64_t, value)}};
}

ferry_scalar ferry_detail_scalar_f32(float value) {
    femode_t mode = ferry_use_default_float_mode();
    ferry_scalar scalar = ferry_scalar_f64((double)value);
    ferry_restore_float_mode(mode);
    return scalar;
}

ferry_reduce_options ferry_detail_reduce_defaults(void) {
    return (ferry_reduce_options){0};
}

ferry_status ferry_scalar_bits(uint64_t *bits, const char *call, const char *name,
                               ferry_scalar scalar, ferry_detail_type type) {
    long double value = value_of(scalar);
    if (family_of(type) != float_family &&
        !(value >= least(type) && value <= greatest(type) && value == truncl(value))) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s is %.20Lg; use a value that %s holds exactly", name, value,
                          name_of(type));
    }
    femode_t mode = ferry_use_default_float_mode();
    *bits = bits_of(value, type);
    ferry_restore_float_mode(mode);
    return FERRY_OK;
}

uint64_t ferry_identity_bits(ferry_op op, ferry_detail_type type) {
    if (op == FERRY_MIN || op == FERRY_MAX) {
        return bits_of(op == FERRY_MIN ? greatest(type) : least(type), type);
    }
    return bits_of(op == FERRY_PRODUCT ? 1 : 0, type);
}

ferry_status ferry_check_accumulator(const char *call, ferry_op op, ferry_detail_type out,
                                     ferry_detail_type in) {
    if ((unsigned)op > FERRY_MAX) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "op is %d; use FERRY_SUM, FERRY_PRODUCT, FERRY_MIN or FERRY_MAX",
                          (int)op);
    }
    bool gains_sign = (op == FERRY_SUM || op == FERRY_PRODUCT) &&
                      family_of(in) == unsigned_family && family_of(out) == signed_family;
    bool fits = family_of(out) == family_of(in)
                    ? ferry_type_size(out) >= ferry_type_size(in)
                    : gains_sign && ferry_type_size(out) > ferry_type_size(in);
    if (!fits) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "out points to %s, which cannot accumulate %s; use that type, or a wider "
                          "one of its kind",
                          name_of(out), name_of(in));
    }
    return FERRY_OK;
}

ferry_status ferry_refuse_call(const ferry_queue *queue) {
    FERRY_CALL_ON(queue);
    return ferry_raise(ferry_thread_failure());
}
