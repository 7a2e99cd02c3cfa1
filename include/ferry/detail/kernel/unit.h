/* A number that tells this translation unit from the others.
 *
 * Clang names a target region after its file, line and function. Two units that get a region from
 * one header would therefore share one kernel, silently, even if their code differs. Region
 * functions carry this number in their mangled names, which keeps them apart. */
#ifndef FERRY_DETAIL_KERNEL_UNIT_H
#define FERRY_DETAIL_KERNEL_UNIT_H

#include <ferry/detail/base.h>

/* Tells apart two compilations of one source file. The CMake target sets it to the user's
 * target. */
#ifdef FERRY_UNIT
#define FERRY_DETAIL_UNIT_TEXT __BASE_FILE__ FERRY_DETAIL_STRING(FERRY_UNIT)
#else
#define FERRY_DETAIL_UNIT_TEXT __BASE_FILE__
#endif

/* A polynomial hash of the last 256 characters, modulo a prime below 2^31. */
#define FERRY_DETAIL_UNIT_SIZE sizeof(FERRY_DETAIL_UNIT_TEXT)
#define FERRY_DETAIL_HASH_1(hash, i)                                                               \
    (((hash) * 263ULL +                                                                            \
      (unsigned char)FERRY_DETAIL_UNIT_TEXT[(FERRY_DETAIL_UNIT_SIZE * 256 - 1 - (i)) %             \
                                            FERRY_DETAIL_UNIT_SIZE]) %                             \
     2147483629)
#define FERRY_DETAIL_HASH_4(hash, i)                                                               \
    FERRY_DETAIL_HASH_1(                                                                           \
        FERRY_DETAIL_HASH_1(FERRY_DETAIL_HASH_1(FERRY_DETAIL_HASH_1(hash, i), (i) + 1), (i) + 2),  \
        (i) + 3)
#define FERRY_DETAIL_HASH_16(hash, i)                                                              \
    FERRY_DETAIL_HASH_4(                                                                           \
        FERRY_DETAIL_HASH_4(FERRY_DETAIL_HASH_4(FERRY_DETAIL_HASH_4(hash, i), (i) + 4), (i) + 8),  \
        (i) + 12)
#define FERRY_DETAIL_HASH_64(hash, i)                                                              \
    FERRY_DETAIL_HASH_16(                                                                          \
        FERRY_DETAIL_HASH_16(FERRY_DETAIL_HASH_16(FERRY_DETAIL_HASH_16(hash, i), (i) + 16),        \
                             (i) + 32),                                                            \
        (i) + 48)

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-folding-constant"
enum {
    ferry_detail_hash_64 = FERRY_DETAIL_HASH_64(FERRY_DETAIL_UNIT_SIZE, 0),
    ferry_detail_hash_128 = FERRY_DETAIL_HASH_64(ferry_detail_hash_64, 64),
    ferry_detail_hash_192 = FERRY_DETAIL_HASH_64(ferry_detail_hash_128, 128),
    ferry_detail_hash_256 = FERRY_DETAIL_HASH_64(ferry_detail_hash_192, 192)
};
#pragma clang diagnostic pop

typedef char (*ferry_detail_unit)[ferry_detail_hash_256 + 1];

#endif
