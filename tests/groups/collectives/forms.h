/* The six reductions and scans, and what each combines for an item. */
#ifndef TEST_GROUPS_COLLECTIVES_FORMS_H
#define TEST_GROUPS_COLLECTIVES_FORMS_H

#include "groups/shapes.h"

enum {
    WARP_REDUCE,
    WARP_INCLUSIVE,
    WARP_EXCLUSIVE,
    GROUP_REDUCE,
    GROUP_INCLUSIVE,
    GROUP_EXCLUSIVE,
    FORMS
};

static inline span inputs_of(shape at, size_t form, size_t slot) {
    span all = form < GROUP_REDUCE ? at.warp_of[slot] : at.group_of[slot];
    const size_t counts[] = {all.count, slot - all.first + 1, slot - all.first};
    return (span){all.first, counts[form % GROUP_REDUCE]};
}

#endif
