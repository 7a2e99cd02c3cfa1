/* The typed functions behind the type-generic macros of ferry/collectives.h. */
#ifndef FERRY_DETAIL_ALGO_COLLECTIVES_BUILTIN_H
#define FERRY_DETAIL_ALGO_COLLECTIVES_BUILTIN_H

#include <ferry/detail/algo/common/group_support.h>
#include <ferry/detail/words.h>

/* A kernel has no way to report a bad operator, so the compiler does. */
#define FERRY_DETAIL_COLLECT(form, of_group, it, value, op)                                        \
    __extension__({                                                                                \
        FERRY_DETAIL_ASSERT((unsigned)(op) <= FERRY_MAX,                                           \
                            "op must be FERRY_SUM, FERRY_PRODUCT, FERRY_MIN or FERRY_MAX");        \
        FERRY_DETAIL_BY_WORD_TYPE(ferry_detail_collect_, value)(                                   \
            FERRY_DETAIL_CALLED_HERE(it), ferry_detail_form_##form, of_group, value, op);          \
    })

#define FERRY_DETAIL_CALLED_HERE(it) ferry_detail_called_from(FERRY_DETAIL_SYNC_POINT(it))

/* A program may have begun to define an instance of its own. */
#pragma push_macro("FERRY_NAME")
#undef FERRY_NAME
#define FERRY_DETAIL_BITS 32
#include <ferry/detail/algo/collectives/builtin_sized.h>
#undef FERRY_DETAIL_BITS
#define FERRY_DETAIL_BITS 64
#include <ferry/detail/algo/collectives/builtin_sized.h>
#undef FERRY_DETAIL_BITS
#pragma pop_macro("FERRY_NAME")

#endif
