/* Lets one algorithm be made of calls of others, which become steps of its own. */
#ifndef FERRY_ALGO_NESTING_H
#define FERRY_ALGO_NESTING_H

#include <ferry/detail/algo/common/builder.h>

/* Scratch that each nested call may use in turn. A call that needs more takes that as usual. */
typedef struct ferry_arena {
    void *memory;
    size_t bytes;
} ferry_arena;

ferry_arena ferry_make_arena(ferry_detail_builder *builder, size_t count, size_t elem_size);

/* The thread's next call of an algorithm adds its steps to `builder`, and fails that in its name.
 * Its arrays are not checked, so they are scratch, or the outer call has checked them. */
void ferry_nest_next_call(ferry_detail_builder *builder, ferry_arena arena);

#define FERRY_NEST(builder, arena, call)                                                           \
    ((builder)->status == FERRY_OK ? (ferry_nest_next_call(builder, arena), (void)(call)) : (void)0)

/* For the builder: the first begins the call if it is a nested one, and returns whether it is. */
bool ferry_begin_nested(ferry_detail_builder *builder);
ferry_status ferry_end_nested(ferry_detail_builder *builder);

#endif
