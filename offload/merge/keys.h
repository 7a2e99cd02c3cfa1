/* The instances of TEMPLATE, a template that merges, for built-in keys of KEY_BITS bits that are
 * floats if IS_FLOAT.
 *
 * Signedness and direction are chosen at run time, by bits that are flipped in each key before it
 * is compared. EACH_KEY_TYPE lists the types that the instances serve, with whether each is
 * signed. */
#include <ferry/detail/algo/merge/plan.h>

#define WITH_BITS(prefix) FERRY_DETAIL_JOIN(prefix, KEY_BITS)
#define OF_BITS(prefix) FERRY_DETAIL_JOIN(WITH_BITS(prefix), _t)

typedef OF_BITS(uint) key_bits;
static const key_bits all_bits = FERRY_DETAIL_JOIN(WITH_BITS(UINT), _MAX);
static const key_bits sign_bit = 1ULL << (KEY_BITS - 1);

#if IS_FLOAT
#if KEY_BITS == 32
typedef float key_type;
#else
typedef double key_type;
#endif
#define EACH_KEY_TYPE(apply) apply(WITH_BITS(f), key_type, false)
#else
typedef key_bits key_type;
#define EACH_KEY_TYPE(apply)                                                                       \
    apply(WITH_BITS(u), key_type, false) apply(WITH_BITS(i), OF_BITS(int), true)
#endif

FERRY_DETAIL_INLINE key_bits flips_for(bool is_signed, bool descending) {
    key_bits flips = is_signed ? sign_bit : 0;
    if (descending) {
        /* A negated NaN is still a NaN, and so still comes last. */
        flips ^= IS_FLOAT ? sign_bit : all_bits;
    }
    return flips;
}

FERRY_DETAIL_INLINE key_type flip(key_type key, key_bits flips) {
    flips ^= __builtin_bit_cast(key_bits, key);
    return __builtin_bit_cast(key_type, flips);
}

#define KEYS(argument) {#argument, argument, sizeof(key_type), sizeof(key_type)}
#define VALUES(argument) {#argument, argument, value_size, 1}

#define FERRY_NAME pairs_by_key
#define FERRY_KEY_TYPE key_type
#define FERRY_VALUE_TYPE uint32_t
#define FERRY_CONTEXT key_bits
#define FERRY_DETAIL_RECODE flip
#define FERRY_DETAIL_ANY_VALUES
#include TEMPLATE

/* The commonest keys get an instance that does not track where each came from. */
#define HAS_KEYS_INSTANCE (KEY_BITS == 32 || (KEY_BITS == 64 && !IS_FLOAT))
#if HAS_KEYS_INSTANCE
#define FERRY_NAME keys_alone
#define FERRY_KEY_TYPE key_type
#define FERRY_CONTEXT key_bits
#define FERRY_DETAIL_RECODE flip
#if !IS_FLOAT
#define FERRY_DETAIL_TIES_ARE_ALIKE
#endif
#include TEMPLATE
#endif

static ferry_status enqueue(ferry_queue *queue, ferry_detail_merge_call *call, key_bits flips) {
    call->is_builtin = true;
#if HAS_KEYS_INSTANCE
    if (call->out.values.name == NULL) {
        return FERRY_DETAIL_OF(keys_alone, enqueue)(queue, call, flips);
    }
#endif
    return FERRY_DETAIL_OF(pairs_by_key, enqueue)(queue, call, flips);
}
