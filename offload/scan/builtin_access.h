/* Takes the place of ferry/detail/algo/scan/access.h for the built-in types. One instance serves
 * all operators, and all inputs and outputs that fit its ACCUMULATOR. */

FERRY_DETAIL_INLINE ACCUMULATOR FERRY_DETAIL_MY(apply)(uint32_t operation, ACCUMULATOR a,
                                                       ACCUMULATOR b) {
    uint32_t op = operation & ~(uint32_t)ferry_compare_signed;
#if IS_FLOAT
    bool takes_later = (op == FERRY_MIN ? b < a : b > a) || __builtin_isnan(b);
#else
    ACCUMULATOR sign = (ACCUMULATOR)(op != operation) << (8 * sizeof sign - 1);
    bool takes_later = ((b ^ sign) < (a ^ sign)) == (op == FERRY_MIN);
#endif
    ACCUMULATOR extreme = takes_later ? b : a, other = op == FERRY_PRODUCT ? a * b : extreme;
    return op == FERRY_SUM ? a + b : other;
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(in_is_plain)(FERRY_DETAIL_JOB job) {
    return job.plan.in_bytes == sizeof(ACCUMULATOR);
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(out_is_plain)(FERRY_DETAIL_JOB job) {
    return IS_FLOAT || sizeof(ACCUMULATOR) == 8 || job.plan.out_bytes == sizeof(ACCUMULATOR);
}

FERRY_DETAIL_INLINE ACCUMULATOR FERRY_DETAIL_MY(read)(FERRY_DETAIL_JOB job, size_t index) {
    if (FERRY_DETAIL_MY(in_is_plain)(job)) {
        return FERRY_DETAIL_AT(ACCUMULATOR, job.plan.in, index);
    }
#if IS_FLOAT
    return (ACCUMULATOR)FERRY_DETAIL_AT(float, job.plan.in, index);
#else
    ACCUMULATOR bits = 0, sign = (ACCUMULATOR)job.plan.in_is_signed << (8 * job.plan.in_bytes - 1);
    if (job.plan.in_bytes == 1) {
        bits = FERRY_DETAIL_AT(uint8_t, job.plan.in, index);
    } else if (job.plan.in_bytes == 2) {
        bits = FERRY_DETAIL_AT(uint16_t, job.plan.in, index);
    } else {
        bits = FERRY_DETAIL_AT(uint32_t, job.plan.in, index);
    }
    return (bits ^ sign) - sign;
#endif
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write)(FERRY_DETAIL_JOB job, size_t index,
                                                ACCUMULATOR value) {
    if (FERRY_DETAIL_MY(out_is_plain)(job)) {
        FERRY_DETAIL_AT(ACCUMULATOR, job.plan.out, index) = value;
    } else if (job.plan.out_bytes == 2) {
        FERRY_DETAIL_AT(uint16_t, job.plan.out, index) = (uint16_t)value;
    } else {
        FERRY_DETAIL_AT(uint8_t, job.plan.out, index) = (uint8_t)value;
    }
}

/* A sum gets its own copy of the steps for which later tiles wait. */
#define FERRY_DETAIL_FOR_OPERATION(operation, statement)                                           \
    do {                                                                                           \
        if (FERRY_DETAIL_ON_GPU && (operation) == FERRY_SUM) {                                     \
            (operation) = FERRY_SUM;                                                               \
            statement;                                                                             \
            break;                                                                                 \
        }                                                                                          \
        statement;                                                                                 \
    } while (0)

/* The same for each operator but the product, which gets past it. */
#define RETURN_IF(op, sign, operation, statement)                                                  \
    if (FERRY_DETAIL_ON_GPU && ((operation) & ~(sign)) == (op)) {                                  \
        (operation) = (op) | ((operation) & (sign));                                               \
        statement;                                                                                 \
        return;                                                                                    \
    }
#define FERRY_DETAIL_RETURN_IF_USUAL(operation, statement)                                         \
    RETURN_IF(FERRY_SUM, 0, operation, statement)                                                  \
    RETURN_IF(FERRY_MIN, ferry_compare_signed, operation, statement)                               \
    RETURN_IF(FERRY_MAX, ferry_compare_signed, operation, statement)(void) 0

/* A copy of the loop for each size, since a branch between loads would make each wait for the
 * last. */
#define IF_INPUT_SIZE(bytes, job, loop)                                                            \
    if ((bytes) < sizeof(ACCUMULATOR) && ((bytes) == 4 || !IS_FLOAT) &&                            \
        (job).plan.in_bytes == (bytes)) {                                                          \
        loop;                                                                                      \
        break;                                                                                     \
    }
#define FERRY_DETAIL_FOR_INPUT_SIZE(job, loop)                                                     \
    do {                                                                                           \
        IF_INPUT_SIZE(1, job, loop)                                                                \
        IF_INPUT_SIZE(2, job, loop)                                                                \
        IF_INPUT_SIZE(4, job, loop)                                                                \
        (job).plan.in_bytes = sizeof(ACCUMULATOR);                                                 \
        loop;                                                                                      \
    } while (0)

#ifdef FERRY_DETAIL_SCAN_BY_KEY
/* The usual reduction is a sum by integers of 4 bytes, which does not widen its values. */
FERRY_DETAIL_INLINE ferry_detail_scan_plan FERRY_DETAIL_MY(as_usual)(ferry_detail_scan_plan plan) {
    plan.operation = FERRY_SUM;
    plan.key_bytes = sizeof(uint32_t);
    plan.keys_are_real = false;
    plan.in_bytes = plan.out_bytes = sizeof(ACCUMULATOR);
    return plan;
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_usual)(ferry_detail_scan_plan plan) {
    return plan.operation == FERRY_SUM && plan.key_bytes == sizeof(uint32_t) &&
           !plan.keys_are_real && plan.in_bytes == sizeof(ACCUMULATOR) &&
           plan.out_bytes == sizeof(ACCUMULATOR);
}

#define FERRY_DETAIL_SAME_KEY(a, b) ((a) == (b))

#define FERRY_DETAIL_SCAN_KEY uint8_t
#define FERRY_DETAIL_KEYED(part) part##_8
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_SCAN_KEY uint16_t
#define FERRY_DETAIL_KEYED(part) part##_16
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_SCAN_KEY uint32_t
#define FERRY_DETAIL_KEYED(part) part##_32
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_SCAN_KEY uint64_t
#define FERRY_DETAIL_KEYED(part) part##_64
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_SCAN_KEY float
#define FERRY_DETAIL_KEYED(part) part##_f32
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_SCAN_KEY double
#define FERRY_DETAIL_KEYED(part) part##_f64
#include <ferry/detail/algo/scan/keys.h>

#define FERRY_DETAIL_FOR_KEY_SIZE(plan, function, ...)                                             \
    ((plan).key_bytes == 4   ? function##_32(__VA_ARGS__)                                          \
     : (plan).key_bytes == 8 ? function##_64(__VA_ARGS__)                                          \
     : (plan).key_bytes == 2 ? function##_16(__VA_ARGS__)                                          \
                             : function##_8(__VA_ARGS__))
#define FERRY_DETAIL_FOR_KEYS(plan, function, ...)                                                 \
    (!(plan).keys_are_real   ? FERRY_DETAIL_FOR_KEY_SIZE(plan, function, __VA_ARGS__)              \
     : (plan).key_bytes == 4 ? function##_f32(__VA_ARGS__)                                         \
                             : function##_f64(__VA_ARGS__))
#endif
