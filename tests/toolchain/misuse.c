/* Correct as it stands. Each macro that CMakeLists.txt overrides turns one line into a mistake. */
#include <ferry/ferry.h>

#ifndef INPUT_TYPE
#define INPUT_TYPE const unsigned
#endif
#ifndef OUTPUT_TYPE
#define OUTPUT_TYPE unsigned
#endif
#ifndef LIST
#define LIST unsigned *, const unsigned *, payload
#endif
#ifndef SOURCE_TYPE
#define SOURCE_TYPE const float
#endif
#ifndef DESTINATION_TYPE
#define DESTINATION_TYPE float
#endif
#ifndef EXTREME_TYPE
#define EXTREME_TYPE double
#endif
#ifndef PAYLOAD_BYTES
#define PAYLOAD_BYTES 1008
#endif

typedef struct payload {
    unsigned char bytes[PAYLOAD_BYTES];
} payload;

static inline void add(ferry_item it, unsigned *out, const unsigned *in, payload extra) {
    size_t i = ferry_global_id(it, 0);
    out[i] = in[i] + extra.bytes[i];
}
FERRY_KERNEL(add, LIST);

/* Types that end in a word, which is not a parameter's name. */
void spelled(ferry_item it, int *a, int *b, long c, unsigned d, double _Complex e, payload *f,
             size_t g, ferry_range h);
FERRY_KERNEL(spelled, int *restrict, int *const, long int, int unsigned, double _Complex,
             struct payload *__restrict__, size_t const, struct ferry_range);

ferry_status launch(ferry_queue *queue, OUTPUT_TYPE *out, INPUT_TYPE *in) {
    return add_launch(queue, ferry_range_1d(1), out, in, (payload){{0}});
}

ferry_status copy(ferry_queue *queue, DESTINATION_TYPE *dst, SOURCE_TYPE *src) {
    return ferry_copy_matrix_typed(queue, dst, 3, src, 3, 2, 2, 0);
}

ferry_status find(ferry_queue *queue, size_t *index, EXTREME_TYPE *value, const double *in) {
    return ferry_argmin(queue, index, value, in, 1);
}
