#include "algo/nesting.h"

static _Thread_local struct {
    ferry_detail_builder *outer;
    ferry_arena arena;
} next_call;

void ferry_nest_next_call(ferry_detail_builder *builder, ferry_arena arena) {
    next_call.outer = builder;
    next_call.arena = arena;
}

ferry_arena ferry_make_arena(ferry_detail_builder *builder, size_t count, size_t elem_size) {
    void *memory =
        count > 0 && elem_size > 0 ? ferry_detail_builder_scratch(builder, count, elem_size) : NULL;
    return (ferry_arena){memory, memory != NULL ? count * elem_size : 0};
}

bool ferry_begin_nested(ferry_detail_builder *builder) {
    if (next_call.outer == NULL) {
        return false;
    }
    *builder = *next_call.outer;
    builder->outer = next_call.outer;
    builder->arena = next_call.arena.memory;
    builder->arena_bytes = next_call.arena.bytes;
    next_call.outer = NULL;
    return true;
}

ferry_status ferry_end_nested(ferry_detail_builder *builder) {
    ferry_detail_builder *outer = builder->outer;
    builder->outer = outer->outer;
    builder->arena = outer->arena;
    builder->arena_bytes = outer->arena_bytes;
    *outer = *builder;
    return outer->status;
}
