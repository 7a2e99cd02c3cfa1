/* A check for generic fronts whose arithmetic would leave a bool with a value that it cannot have.
 */
#ifndef FERRY_DETAIL_NUMBERS_H
#define FERRY_DETAIL_NUMBERS_H

#include <ferry/detail/types.h>

/* An expression that does nothing, and does not compile if `pointer` points to a bool. */
#define FERRY_DETAIL_REFUSE_BOOL(pointer)                                                          \
    ((void)sizeof(char[__extension__ _Generic(*(pointer), bool: -1, default: 1)]))

#endif
