/* Checks of element types, for type-generic macros whose functions take pointers to void. */
#ifndef FERRY_DETAIL_ELEMENT_CHECKS_H
#define FERRY_DETAIL_ELEMENT_CHECKS_H

#include <ferry/detail/types.h>

/* `pointer`. It does not compile unless that points to the type that `model` points to. */
#define FERRY_DETAIL_SAME_ELEMENTS(pointer, model)                                                 \
    ((void)FERRY_DETAIL_REFUSE_VOID(*(model)), (void)FERRY_DETAIL_REFUSE_VOID(*(pointer)),         \
     (void)FERRY_DETAIL_REQUIRE(                                                                   \
         FERRY_DETAIL_SAME_TYPE(__typeof__(*(pointer)), __typeof__(*(model))),                     \
         #pointer " must be a pointer to the same type as " #model),                               \
     (pointer))

/* An expression that does nothing, and does not compile if `pointer` points to a bool. */
#define FERRY_DETAIL_REFUSE_BOOL(pointer)                                                          \
    ((void)FERRY_DETAIL_REQUIRE(!FERRY_DETAIL_POINTS_TO_BOOL(pointer),                             \
                                #pointer " points to bool. Use an integer type"))

#endif
