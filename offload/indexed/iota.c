/* Arithmetic progressions. Integers wrap round, so those of one width share an instance. */
#include "common/scalar.h"

#include <ferry/detail/algo/common/support.h>
#include <ferry/iota.h>

/* The bits of two integers, or of two doubles. */
typedef struct progression {
    uint64_t first, step;
} progression;

static inline uint64_t integer_at(size_t i, progression p) {
    return p.first + i * p.step;
}

static inline double real_at(size_t i, progression p) {
#pragma STDC FP_CONTRACT OFF
    double first = __builtin_bit_cast(double, p.first);
    /* Adding 0 * step would spoil a first element of -0, or one before an infinite step. */
    return i == 0 ? first : first + (double)(int64_t)i * __builtin_bit_cast(double, p.step);
}

#define FERRY_NAME iota_uint8_t
#define FERRY_TYPE uint8_t
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (uint8_t)integer_at
#include <ferry/algo/transform.h>

#define FERRY_NAME iota_uint16_t
#define FERRY_TYPE uint16_t
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (uint16_t)integer_at
#include <ferry/algo/transform.h>

#define FERRY_NAME iota_uint32_t
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (uint32_t)integer_at
#include <ferry/algo/transform.h>

#define FERRY_NAME iota_uint64_t
#define FERRY_TYPE uint64_t
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (uint64_t)integer_at
#include <ferry/algo/transform.h>

#define FERRY_NAME iota_float
#define FERRY_TYPE float
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (float)real_at
#include <ferry/algo/transform.h>

#define FERRY_NAME iota_double
#define FERRY_TYPE double
#define FERRY_CONTEXT progression
#define FERRY_INDEX_FUNCTION (double)real_at
#include <ferry/algo/transform.h>

static const char call[] = "ferry_iota";

/* An instance would check this too, but under its own name. */
static ferry_status check_output(ferry_queue *queue, const void *out, size_t size, size_t n) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    ferry_detail_builder_check_output(&builder, (ferry_detail_array){"out", out, size, size}, n);
    return ferry_detail_builder_submit(&builder);
}

static ferry_status read_progression(progression *p, ferry_detail_type type, ferry_scalar first,
                                     ferry_scalar step) {
    bool is_real = type == ferry_detail_type_f32 || type == ferry_detail_type_f64;
    ferry_detail_type step_type =
        step.detail.type == ferry_detail_type_u64 ? ferry_detail_type_u64 : ferry_detail_type_i64;
    ferry_status status =
        ferry_scalar_bits(&p->first, call, "first", first, is_real ? ferry_detail_type_f64 : type);
    return status != FERRY_OK ? status
                              : ferry_scalar_bits(&p->step, call, "step", step,
                                                  is_real ? ferry_detail_type_f64 : step_type);
}

ferry_status ferry_detail_iota(ferry_queue *queue, void *out, ferry_detail_type type, size_t n,
                               ferry_scalar first, ferry_scalar step) {
    progression p = {0};
    size_t size = ferry_type_size(type);
    ferry_status status = read_progression(&p, type, first, step);
    status = status == FERRY_OK ? check_output(queue, out, size, n) : ferry_refuse_call(queue);
    if (status != FERRY_OK) {
        return status;
    }
    if (type == ferry_detail_type_f32) {
        return iota_float(queue, out, p, n);
    }
    if (type == ferry_detail_type_f64) {
        return iota_double(queue, out, p, n);
    }
    switch (size) {
    case sizeof(uint8_t):
        return iota_uint8_t(queue, out, p, n);
    case sizeof(uint16_t):
        return iota_uint16_t(queue, out, p, n);
    case sizeof(uint32_t):
        return iota_uint32_t(queue, out, p, n);
    default:
        return iota_uint64_t(queue, out, p, n);
    }
}

#define DEFINE_IOTA(suffix, type)                                                                  \
    ferry_status ferry_iota_##suffix(ferry_queue *queue, type *out, size_t n, type first,          \
                                     type step) {                                                  \
        return ferry_iota(queue, out, n, first, step);                                             \
    }

FERRY_DETAIL_EACH_TYPE(DEFINE_IOTA)
