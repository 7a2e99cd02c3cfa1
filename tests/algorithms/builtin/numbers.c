#include "numbers.h"

#include "support/test.h"

#include <math.h>

number blank_number(void) {
    number blank;
    memset(&blank, 0xFF, sizeof blank);
    return blank;
}

static double real_at(number_type type, const void *in, size_t i) {
    return type.size == sizeof(float) ? ((const float *)in)[i] : ((const double *)in)[i];
}

static void set_real(number_type type, void *out, size_t i, double value) {
    if (type.size == sizeof(float)) {
        ((float *)out)[i] = (float)value;
    } else {
        ((double *)out)[i] = value;
    }
}

static uint64_t top_bit(number_type type) {
    return (uint64_t)1 << (8 * type.size - 1);
}

/* Extended to 64 bits, with its sign if it has one. */
static uint64_t integer_at(number_type type, const void *in, size_t i) {
    uint64_t bits = 0;
    switch (type.size) {
    case 1:
        bits = ((const uint8_t *)in)[i];
        break;
    case 2:
        bits = ((const uint16_t *)in)[i];
        break;
    case 4:
        bits = ((const uint32_t *)in)[i];
        break;
    default:
        bits = ((const uint64_t *)in)[i];
    }
    return type.family == SIGNED ? (bits ^ top_bit(type)) - top_bit(type) : bits;
}

static double real_operand(ferry_op op, size_t i, size_t count) {
    uint64_t bits = random_bits();
    double sign = bits & 1 ? -1 : 1;
    if (op == FERRY_SUM) {
        return sign * (double)(1 + bits / 2 % 4);
    }
    if (op == FERRY_PRODUCT) {
        /* Few enough are 2 that no partial product overflows. */
        return i < 8 || bits / 2 % (count / 32 + 1) == 0 ? 2 * sign : sign;
    }
    return sign * (double)(bits >> 8) * 1e-9;
}

void *operands_for(number_type type, ferry_op op, size_t count) {
    unsigned char *operands = random_bytes(count * type.size);
    for (size_t i = 0; i < count; i++) {
        if (type.family == REAL) {
            set_real(type, operands, i, real_operand(op, i, count));
        } else if (op == FERRY_PRODUCT) {
            operands[i * type.size] |= 1; /* even factors would soon make it 0 */
        }
    }
    return operands;
}

static bool is_less(number_type type, const void *in, size_t i, size_t j) {
    if (type.family == REAL) {
        return real_at(type, in, i) < real_at(type, in, j);
    }
    uint64_t a = integer_at(type, in, i);
    uint64_t b = integer_at(type, in, j);
    return type.family == SIGNED ? (int64_t)a < (int64_t)b : a < b;
}

size_t first_extreme(number_type type, const void *in, size_t n, ferry_op op) {
    size_t best = 0;
    for (size_t i = 1; i < n; i++) {
        if (op == FERRY_MIN ? is_less(type, in, i, best) : is_less(type, in, best, i)) {
            best = i;
        }
    }
    return best;
}

static double reduce_reals(number_type type, const void *in, size_t n, ferry_op op) {
    if (op == FERRY_MIN || op == FERRY_MAX) {
        double identity = op == FERRY_MIN ? INFINITY : -INFINITY;
        return n == 0 ? identity : real_at(type, in, first_extreme(type, in, n, op));
    }
    double total = op == FERRY_PRODUCT;
    for (size_t i = 0; i < n; i++) {
        total = op == FERRY_SUM ? total + real_at(type, in, i) : total * real_at(type, in, i);
    }
    return total;
}

static uint64_t reduce_integers(number_type out_type, number_type type, const void *in, size_t n,
                                ferry_op op) {
    if (op == FERRY_MIN || op == FERRY_MAX) {
        uint64_t least = out_type.family == SIGNED ? top_bit(out_type) : 0;
        uint64_t identity = op == FERRY_MIN ? least - 1 : least;
        return n == 0 ? identity : integer_at(type, in, first_extreme(type, in, n, op));
    }
    uint64_t total = op == FERRY_PRODUCT;
    for (size_t i = 0; i < n; i++) {
        total = op == FERRY_SUM ? total + integer_at(type, in, i) : total * integer_at(type, in, i);
    }
    return total;
}

number reduce_serially(number_type out_type, number_type type, const void *in, size_t n,
                       ferry_op op) {
    number result = blank_number();
    if (type.family == REAL) {
        set_real(out_type, result.bytes, 0, reduce_reals(type, in, n, op));
    } else {
        uint64_t total = reduce_integers(out_type, type, in, n, op);
        memcpy(result.bytes, &total, out_type.size); /* little-endian, as Ferry's platforms are */
    }
    return result;
}
