/* Where segments start: an array of any index type, or a fixed length. */
#ifndef FERRY_DETAIL_OFFSETS_H
#define FERRY_DETAIL_OFFSETS_H

#include <ferry/detail/types.h>

typedef struct ferry_detail_offsets {
    uintptr_t address;
    size_t length; /* of every segment, or 0 */
    ferry_detail_type type;
} ferry_detail_offsets;

#define FERRY_DETAIL_DEFINE_OFFSETS(name, type, suffix)                                            \
    FERRY_DETAIL_GENERATED ferry_detail_offsets ferry_detail_offsets_of_##name(                    \
        const type *pointer) {                                                                     \
        ferry_detail_offsets offsets = {(uintptr_t)pointer, 0, ferry_detail_type_##suffix};        \
        return offsets;                                                                            \
    }
FERRY_DETAIL_DEFINE_OFFSETS(int, int, i32)
FERRY_DETAIL_DEFINE_OFFSETS(unsigned, unsigned, u32)
FERRY_DETAIL_DEFINE_OFFSETS(size, size_t, u64)
FERRY_DETAIL_DEFINE_OFFSETS(any_wide, void, u64)

/* NULL and a `void *` count as offsets of size_t. */
#ifdef __cplusplus
extern "C++" {
inline ferry_detail_offsets ferry_detail_typed_offsets(const size_t *pointer) {
    return {reinterpret_cast<uintptr_t>(pointer), 0, ferry_detail_type_u64};
}

template <class Type> ferry_detail_offsets ferry_detail_typed_offsets(const Type *pointer) {
    static_assert(std::is_integral_v<Type> && sizeof(Type) >= 4,
                  "offsets must be integers of 32 or 64 bits");
    return {reinterpret_cast<uintptr_t>(pointer), 0, ferry_detail_type_of<Type>()};
}
}
#define FERRY_DETAIL_OFFSETS(pointer) ferry_detail_typed_offsets(pointer)
#else
#define FERRY_DETAIL_OFFSETS_AS(type, name)                                                        \
    type * : ferry_detail_offsets_of_##name, const type * : ferry_detail_offsets_of_##name
#define FERRY_DETAIL_OFFSETS(pointer)                                                              \
    __extension__ _Generic((pointer),                                                              \
        FERRY_DETAIL_OFFSETS_AS(int, int),                                                         \
        FERRY_DETAIL_OFFSETS_AS(unsigned, unsigned),                                               \
        FERRY_DETAIL_OFFSETS_AS(long, any_wide),                                                   \
        FERRY_DETAIL_OFFSETS_AS(long long, any_wide),                                              \
        FERRY_DETAIL_OFFSETS_AS(unsigned long long, any_wide),                                     \
        default: ferry_detail_offsets_of_size)(pointer)
#endif

#endif
