/* Part of a template: turns the parameters that describe an input into one set of names.
 *
 * It defines the type `source`, and `element` (by index) and `element_at` (by position), which give
 * a FERRY_TYPE. An array also gets `input` and `lift`, which turns one into a FERRY_TYPE. */
#if defined(FERRY_INDEX_FUNCTION) + defined(FERRY_ITEM_FUNCTION) +                                 \
        (defined(FERRY_MAP) || defined(FERRY_INPUT_TYPE)) >                                        \
    1
#error "An input is one of: an array (FERRY_MAP), FERRY_INDEX_FUNCTION or FERRY_ITEM_FUNCTION."
#endif

#if defined(FERRY_INDEX_FUNCTION) || defined(FERRY_ITEM_FUNCTION)
#define FERRY_DETAIL_FROM_ARRAY 0
#else
#define FERRY_DETAIL_FROM_ARRAY 1
#endif

typedef FERRY_TYPE FERRY_DETAIL_VALUE;

#ifdef FERRY_INPUT_TYPE
typedef FERRY_INPUT_TYPE FERRY_DETAIL_INPUT;
#else
typedef FERRY_TYPE FERRY_DETAIL_INPUT;
#endif

typedef struct {
#if FERRY_DETAIL_FROM_ARRAY
    const FERRY_DETAIL_INPUT *in;
#elif defined(FERRY_ITEM_FUNCTION)
    ferry_detail_box box;
#elif !defined(FERRY_CONTEXT)
    char unused;
#endif
#ifdef FERRY_CONTEXT
    FERRY_CONTEXT context;
#endif
} FERRY_DETAIL_SOURCE;

#ifdef FERRY_CONTEXT
#define FERRY_DETAIL_APPLY(function, argument) function(argument, ferry_source.context)
#define FERRY_DETAIL_CONTEXT_PARAMETER FERRY_CONTEXT context,
#define FERRY_DETAIL_CONTEXT_ARGUMENT context,
#else
#define FERRY_DETAIL_APPLY(function, argument) function(argument)
#define FERRY_DETAIL_CONTEXT_PARAMETER
#define FERRY_DETAIL_CONTEXT_ARGUMENT
#endif

#if FERRY_DETAIL_FROM_ARRAY
#define FERRY_DETAIL_SOURCE_PARAMETERS                                                             \
    const FERRY_DETAIL_INPUT *in, FERRY_DETAIL_CONTEXT_PARAMETER size_t n
#define FERRY_DETAIL_SOURCE_ARGUMENTS in, FERRY_DETAIL_CONTEXT_ARGUMENT n
#elif defined(FERRY_INDEX_FUNCTION)
#define FERRY_DETAIL_SOURCE_PARAMETERS FERRY_DETAIL_CONTEXT_PARAMETER size_t n
#define FERRY_DETAIL_SOURCE_ARGUMENTS FERRY_DETAIL_CONTEXT_ARGUMENT n
#else
#define FERRY_DETAIL_SOURCE_PARAMETERS FERRY_DETAIL_CONTEXT_PARAMETER ferry_range range
#define FERRY_DETAIL_SOURCE_ARGUMENTS FERRY_DETAIL_CONTEXT_ARGUMENT range
#endif

/* Checks a call's input, and notes it for the kernels. Returns the number of elements. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(take_input)(ferry_detail_builder *builder,
                                                       FERRY_DETAIL_SOURCE *source,
                                                       FERRY_DETAIL_SOURCE_PARAMETERS) {
    (void)source;
#ifdef FERRY_CONTEXT
    FERRY_DETAIL_ASSERT(FERRY_DETAIL_SAME_TYPE(__typeof__(context), FERRY_CONTEXT),
                        "FERRY_CONTEXT is an array; wrap it in a struct");
    __builtin_memcpy((void *)&source->context, (const void *)&context, sizeof(FERRY_CONTEXT));
#endif
#ifdef FERRY_ITEM_FUNCTION
    return ferry_detail_builder_read_range(builder, &source->box, &range);
#else
    if (n > PTRDIFF_MAX) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "n is %zu, which overflows; check for a negative size", n);
    }
#if FERRY_DETAIL_FROM_ARRAY
    ferry_detail_array array = FERRY_DETAIL_ARRAY(in);
    ferry_detail_builder_check(builder, array, n);
    source->in = in;
#endif
    return n;
#endif
}

/* The input's array, which has no name if the input is a function. */
FERRY_DETAIL_INLINE ferry_detail_array
FERRY_DETAIL_MY(array_of)(const FERRY_DETAIL_SOURCE *source) {
#if FERRY_DETAIL_FROM_ARRAY
    const FERRY_DETAIL_INPUT *in = source->in;
    ferry_detail_array array = FERRY_DETAIL_ARRAY(in);
#else
    (void)source;
    ferry_detail_array array = {NULL, NULL, 0, 1};
#endif
    return array;
}

#if FERRY_DETAIL_FROM_ARRAY
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(lift)(FERRY_DETAIL_SOURCE ferry_source,
                                                             FERRY_DETAIL_INPUT ferry_element,
                                                             size_t ferry_index) {
    (void)ferry_source, (void)ferry_index;
#if defined(FERRY_DETAIL_INDEXED_MAP)
    return FERRY_DETAIL_INDEXED_MAP(ferry_element, ferry_index);
#elif defined(FERRY_MAP)
    return FERRY_DETAIL_APPLY(FERRY_MAP, ferry_element);
#else
    return ferry_element;
#endif
}
#endif

FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING FERRY_DETAIL_VALUE FERRY_DETAIL_MY(element_at)(
    FERRY_DETAIL_SOURCE ferry_source, size_t ferry_x, size_t ferry_y, size_t ferry_z) {
    (void)ferry_source, (void)ferry_y, (void)ferry_z;
#if FERRY_DETAIL_FROM_ARRAY
    /* A struct that is passed straight from memory gets loaded a byte at a time. */
    FERRY_DETAIL_INPUT ferry_element = ferry_source.in[ferry_x];
    return FERRY_DETAIL_MY(lift)(ferry_source, ferry_element, ferry_x);
#elif defined(FERRY_INDEX_FUNCTION)
    return FERRY_DETAIL_APPLY(FERRY_INDEX_FUNCTION, ferry_x);
#else
    ferry_item ferry_it = ferry_detail_item(ferry_detail_in_box(ferry_source.box.x, ferry_x),
                                            ferry_detail_in_box(ferry_source.box.y, ferry_y),
                                            ferry_detail_in_box(ferry_source.box.z, ferry_z), NULL);
    return FERRY_DETAIL_APPLY(FERRY_ITEM_FUNCTION, ferry_it);
#endif
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(element)(FERRY_DETAIL_SOURCE source,
                                                                size_t index) {
#ifdef FERRY_ITEM_FUNCTION
    size_t yz = ferry_detail_over_size(index, source.box.x);
    size_t z = ferry_detail_over_size(yz, source.box.y);
    return FERRY_DETAIL_MY(element_at)(source, index - yz * source.box.x.size,
                                       yz - z * source.box.y.size, z);
#else
    return FERRY_DETAIL_MY(element_at)(source, index, 0, 0);
#endif
}
