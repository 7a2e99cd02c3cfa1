/* Generates the types and functions of FERRY_SOA. */
#ifndef FERRY_DETAIL_SOA_H
#define FERRY_DETAIL_SOA_H

#include <ferry/columns.h>
#include <ferry/detail/repeat.h>
#include <ferry/queue.h>

enum { ferry_detail_column_alignment = 256 };

/* Where the next column starts, or SIZE_MAX once a size has overflowed. */
FERRY_DETAIL_INLINE size_t ferry_detail_after_column(size_t start, size_t count, size_t elem_size) {
    const size_t slack = ferry_detail_column_alignment - 1;
    size_t end = 0;
    if (__builtin_mul_overflow(count, elem_size, &end) ||
        __builtin_add_overflow(end, start, &end) || __builtin_add_overflow(end, slack, &end)) {
        return SIZE_MAX;
    }
    return end & ~slack;
}

typedef struct ferry_detail_columns {
    void *memory;
    size_t count;
    bool is_intact; /* its columns are where its memory and its count put them */
} ferry_detail_columns;

FERRY_DETAIL_API void *ferry_detail_alloc_columns(const char *call, ferry_queue *queue,
                                                  size_t count, size_t bytes, bool pinned);
FERRY_DETAIL_API ferry_status ferry_detail_free_columns(const char *call, ferry_queue *queue,
                                                        void *memory);
FERRY_DETAIL_API ferry_status ferry_detail_copy_columns(const char *call, ferry_queue *queue,
                                                        ferry_detail_columns dst,
                                                        ferry_detail_columns src, size_t bytes);

FERRY_DETAIL_GENERATED ferry_column ferry_detail_counted_column(void *out, size_t out_count,
                                                                const void *in, size_t in_count,
                                                                size_t elem_size) {
    ferry_column column = {out, in, elem_size, {true, out_count, in_count}};
    return column;
}

#define FERRY_DETAIL_COLUMN_TYPE(type, name) __typeof__(type)
#define FERRY_DETAIL_COLUMN_NAME(type, name) name

#define FERRY_DETAIL_COLUMN_POINTER(k, column)                                                     \
    FERRY_DETAIL_COLUMN_TYPE column *FERRY_DETAIL_COLUMN_NAME column;
#define FERRY_DETAIL_COLUMN_CONST(k, column) const FERRY_DETAIL_COLUMN_POINTER(k, column)
#define FERRY_DETAIL_COLUMN_VALUE(k, column)                                                       \
    FERRY_DETAIL_COLUMN_TYPE column FERRY_DETAIL_COLUMN_NAME column;
#define FERRY_DETAIL_COLUMN_OF(k, column)                                                          \
    (const FERRY_DETAIL_COLUMN_TYPE column *)ferry_view.FERRY_DETAIL_COLUMN_NAME column,
/* A column may hold arrays, which cannot be assigned. The types give the copy their alignment. */
#define FERRY_DETAIL_COLUMN_GET(k, column)                                                         \
    __builtin_memcpy(&ferry_row.FERRY_DETAIL_COLUMN_NAME column,                                   \
                     &ferry_view.FERRY_DETAIL_COLUMN_NAME column[ferry_i],                         \
                     sizeof(FERRY_DETAIL_COLUMN_TYPE column));
#define FERRY_DETAIL_COLUMN_SET(k, column)                                                         \
    __builtin_memcpy(&ferry_view.FERRY_DETAIL_COLUMN_NAME column[ferry_i],                         \
                     &ferry_row.FERRY_DETAIL_COLUMN_NAME column,                                   \
                     sizeof(FERRY_DETAIL_COLUMN_TYPE column));
#define FERRY_DETAIL_COLUMN_PASS(k, column)                                                        \
    ferry_at =                                                                                     \
        ferry_detail_after_column(ferry_at, ferry_count, sizeof(FERRY_DETAIL_COLUMN_TYPE column));
#define FERRY_DETAIL_COLUMN_PLACE(k, column)                                                       \
    ferry_view.FERRY_DETAIL_COLUMN_NAME column =                                                   \
        (FERRY_DETAIL_COLUMN_TYPE column *)(void *)((char *)ferry_memory + ferry_at);              \
    FERRY_DETAIL_COLUMN_PASS(k, column)
#define FERRY_DETAIL_COLUMN_SAME(k, column)                                                        \
    ferry_view.FERRY_DETAIL_COLUMN_NAME column == ferry_made.FERRY_DETAIL_COLUMN_NAME column &&
#define FERRY_DETAIL_COLUMN_ONE(k, column) +1
#define FERRY_DETAIL_COLUMN_LIST(k, column)                                                        \
    *ferry_list++ =                                                                                \
        ferry_detail_counted_column(ferry_out.FERRY_DETAIL_COLUMN_NAME column, ferry_out.count,    \
                                    ferry_in.FERRY_DETAIL_COLUMN_NAME column, ferry_in.count,      \
                                    sizeof(FERRY_DETAIL_COLUMN_TYPE column));
#define FERRY_DETAIL_COLUMN_FITS(k, column)                                                        \
    __alignof__(FERRY_DETAIL_COLUMN_TYPE column) <= ferry_detail_column_alignment &&

#define FERRY_DETAIL_SOA_TYPES(name, ...)                                                          \
    typedef struct name {                                                                          \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_POINTER, __VA_ARGS__)                                \
        size_t count;                                                                              \
        void *memory;                                                                              \
    } name;                                                                                        \
    typedef struct name##_const {                                                                  \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_CONST, __VA_ARGS__)                                  \
        size_t count;                                                                              \
        const void *memory;                                                                        \
    } name##_const;                                                                                \
    typedef struct name##_row {                                                                    \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_VALUE, __VA_ARGS__)                                  \
    } name##_row;

#define FERRY_DETAIL_SOA_ACCESS(name, ...)                                                         \
    FERRY_DETAIL_INLINE name##_const name##_as_const(name ferry_view) {                            \
        name##_const ferry_reader = {FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_OF, __VA_ARGS__)        \
                                         ferry_view.count,                                         \
                                     ferry_view.memory};                                           \
        return ferry_reader;                                                                       \
    }                                                                                              \
    FERRY_DETAIL_INLINE name##_row name##_get(name##_const ferry_view, size_t ferry_i) {           \
        name##_row ferry_row;                                                                      \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_GET, __VA_ARGS__)                                    \
        return ferry_row;                                                                          \
    }                                                                                              \
    FERRY_DETAIL_INLINE void name##_set(name ferry_view, size_t ferry_i, name##_row ferry_row) {   \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_SET, __VA_ARGS__)                                    \
    }

#define FERRY_DETAIL_SOA_LAYOUT(name, ...)                                                         \
    FERRY_DETAIL_GENERATED size_t name##_bytes(size_t ferry_count) {                               \
        size_t ferry_at = 0;                                                                       \
        FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_PASS, __VA_ARGS__)                                   \
        return ferry_at;                                                                           \
    }                                                                                              \
    FERRY_DETAIL_GENERATED name name##_at(void *ferry_memory, size_t ferry_count) {                \
        name ferry_view;                                                                           \
        size_t ferry_at = 0;                                                                       \
        __builtin_memset(&ferry_view, 0, sizeof ferry_view);                                       \
        if (ferry_memory != NULL && name##_bytes(ferry_count) != SIZE_MAX) {                       \
            FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_PLACE, __VA_ARGS__)                              \
            ferry_view.count = ferry_count;                                                        \
            ferry_view.memory = ferry_memory;                                                      \
        }                                                                                          \
        (void)ferry_at;                                                                            \
        return ferry_view;                                                                         \
    }                                                                                              \
    FERRY_DETAIL_GENERATED ferry_detail_columns ferry_detail_##name##_columns(name ferry_view) {   \
        name ferry_made = name##_at(ferry_view.memory, ferry_view.count);                          \
        ferry_detail_columns ferry_columns = {                                                     \
            ferry_view.memory, ferry_view.count,                                                   \
            FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_SAME, __VA_ARGS__) true};                        \
        return ferry_columns;                                                                      \
    }

#define FERRY_DETAIL_SOA_ALLOC(name, function, pinned)                                             \
    FERRY_DETAIL_GENERATED name function(ferry_queue *ferry_on, size_t ferry_count) {              \
        return name##_at(ferry_detail_alloc_columns(#function, ferry_on, ferry_count,              \
                                                    name##_bytes(ferry_count), pinned),            \
                         ferry_count);                                                             \
    }

#define FERRY_DETAIL_SOA_(name, ...)                                                               \
    FERRY_DETAIL_SOA_TYPES(name, __VA_ARGS__)                                                      \
    FERRY_DETAIL_SOA_ACCESS(name, __VA_ARGS__)                                                     \
    FERRY_DETAIL_SOA_LAYOUT(name, __VA_ARGS__)                                                     \
    FERRY_DETAIL_SOA_ALLOC(name, name##_alloc, false)                                              \
    FERRY_DETAIL_SOA_ALLOC(name, name##_alloc_pinned, true)                                        \
    FERRY_DETAIL_GENERATED ferry_status name##_free(ferry_queue *ferry_on, name ferry_view) {      \
        return ferry_detail_free_columns(#name "_free", ferry_on, ferry_view.memory);              \
    }                                                                                              \
    FERRY_DETAIL_GENERATED ferry_status name##_copy(ferry_queue *ferry_on, name ferry_dst,         \
                                                    name ferry_src) {                              \
        return ferry_detail_copy_columns(                                                          \
            #name "_copy", ferry_on, ferry_detail_##name##_columns(ferry_dst),                     \
            ferry_detail_##name##_columns(ferry_src), name##_bytes(ferry_src.count));              \
    }                                                                                              \
    enum { name##_column_count = FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_ONE, __VA_ARGS__) };        \
    FERRY_DETAIL_GENERATED void name##_list_columns(ferry_column *ferry_list, name ferry_out,      \
                                                    name ferry_in){FERRY_DETAIL_EACH(              \
        FERRY_DETAIL_COLUMN_LIST,                                                                  \
        __VA_ARGS__)} FERRY_DETAIL_ASSERT(FERRY_DETAIL_EACH(FERRY_DETAIL_COLUMN_FITS,              \
                                                            __VA_ARGS__) true,                     \
                                          "a column's type may be aligned to at most 256 bytes")
#define FERRY_DETAIL_SOA(name, ...) FERRY_DETAIL_SOA_(name, __VA_ARGS__)

#endif
