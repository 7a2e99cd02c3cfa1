/* Part of types.h: what the type-generic macros use in C++, which has no _Generic. */
#include <type_traits>

template <class Type> constexpr ferry_detail_type ferry_detail_type_of() {
    using Plain = std::remove_cv_t<std::remove_reference_t<Type>>;
    if constexpr (std::is_enum_v<Plain>) {
        return ferry_detail_type_of<std::underlying_type_t<Plain>>();
    } else if constexpr (std::is_integral_v<Plain> && sizeof(Plain) <= sizeof(int64_t)) {
        constexpr int first = std::is_signed_v<Plain> ? ferry_detail_type_i8 : ferry_detail_type_u8;
        return static_cast<ferry_detail_type>(first + __builtin_ctzl(sizeof(Plain)));
    } else {
        static_assert(std::is_same_v<Plain, float> || std::is_same_v<Plain, double>,
                      "this call takes integers, floats and doubles");
        return sizeof(Plain) == sizeof(float) ? ferry_detail_type_f32 : ferry_detail_type_f64;
    }
}

/* A program refers only to the choice that it takes, and so links no other. */
template <int index, auto first, auto... rest>
struct ferry_detail_choice : ferry_detail_choice<index - 1, rest...> {};
template <auto first, auto... rest> struct ferry_detail_choice<0, first, rest...> {
    static constexpr auto value = first;
};

/* `type`, which does not compile unless the call takes it. */
template <ferry_detail_type type, bool is_taken> struct ferry_detail_taken {
    static_assert(is_taken, "this call does not take elements of that type");
    static constexpr ferry_detail_type value = type;
};

/* NULL is an integer, which is a null pointer only as a literal. */
template <class Type> constexpr Type *ferry_detail_pointer(Type *pointer) {
    return pointer;
}
constexpr decltype(nullptr) ferry_detail_pointer(decltype(nullptr)) {
    return nullptr;
}

template <bool holds> constexpr int ferry_detail_require() {
    static_assert(holds, "an argument points to elements of a type that this call does not take");
    return 1;
}

/* An expression can hold no message of its own here. */
#define FERRY_DETAIL_REQUIRE(condition, message) ferry_detail_require<(condition)>()
#define FERRY_DETAIL_POINTER(pointer) ferry_detail_pointer(pointer)
#define FERRY_DETAIL_TYPE_OF(x) ferry_detail_type_of<decltype(x)>()
#define FERRY_DETAIL_IS_REAL_TYPE(x) (FERRY_DETAIL_TYPE_OF(x) >= ferry_detail_type_f32)
#define FERRY_DETAIL_TAKEN_IF(x, condition)                                                        \
    (ferry_detail_taken<FERRY_DETAIL_TYPE_OF(x), (condition)>::value)

#define FERRY_DETAIL_SAME_TYPE(a, b) (std::is_same_v<std::remove_cv_t<a>, std::remove_cv_t<b>>)

#define FERRY_DETAIL_BY_TYPE(prefix, x)                                                            \
    (ferry_detail_choice<FERRY_DETAIL_TYPE_OF(x) - ferry_detail_type_i8, prefix##i8, prefix##i16,  \
                         prefix##i32, prefix##i64, prefix##u8, prefix##u16, prefix##u32,           \
                         prefix##u64, prefix##f32, prefix##f64>::value)
