/* Part of ferry/detail/words.h, for one size: floats as integers, whose least is the float that a
 * minimum or a maximum picks. A NaN beats every number, and -0 is below +0, so the result depends
 * neither on the order of the operands nor on the device. */

FERRY_DETAIL_INLINE FERRY_DETAIL_UNSIGNED FERRY_DETAIL_SIZED(key_of_f)(FERRY_DETAIL_REAL value,
                                                                       bool for_maximum) {
    FERRY_DETAIL_UNSIGNED bits = __builtin_bit_cast(FERRY_DETAIL_UNSIGNED, value);
    FERRY_DETAIL_UNSIGNED key = bits < FERRY_DETAIL_SIGN_BIT ? bits | FERRY_DETAIL_SIGN_BIT : ~bits;
    if (FERRY_DETAIL_IS_NAN(value)) {
        return 0;
    }
    return for_maximum ? ~key : key;
}

/* The key 0 gives a NaN. */
FERRY_DETAIL_INLINE FERRY_DETAIL_REAL FERRY_DETAIL_SIZED(from_key_f)(FERRY_DETAIL_UNSIGNED key,
                                                                     bool for_maximum) {
    key = for_maximum ? ~key : key;
    return __builtin_bit_cast(FERRY_DETAIL_REAL,
                              key < FERRY_DETAIL_SIGN_BIT ? ~key : key ^ FERRY_DETAIL_SIGN_BIT);
}
