/* The exact sums and dot products for one type: ELEMENT, whose suffix is SUFFIX.  */
#include "common/scalar.h"

#define FOR_ELEMENT(prefix) FERRY_DETAIL_JOIN(prefix, SUFFIX)
#define WITH_OPTIONS(prefix) FERRY_DETAIL_JOIN(FOR_ELEMENT(prefix), _ex)

#define FERRY_NAME add_numbers
#define FERRY_TYPE ELEMENT
#define EXACT_FACTORS 1
#include "exact/instance.h"

#define FERRY_NAME add_products
#define FERRY_TYPE ELEMENT
#define EXACT_FACTORS 2
#include "exact/instance.h"

static exact_request sum_of(const char *call, const ELEMENT *in, size_t n,
                            ferry_exact_options options) {
    return (exact_request){.call = call,
                           .x = FERRY_DETAIL_ARRAY(in),
                           .n = n,
                           .options = options,
                           .add_launch = add_numbers};
}

static exact_request dot_of(const char *call, const ELEMENT *x, const ELEMENT *y, size_t n,
                            ferry_exact_options options) {
    return (exact_request){.call = call,
                           .x = FERRY_DETAIL_ARRAY(x),
                           .y = FERRY_DETAIL_ARRAY(y),
                           .n = n,
                           .options = options,
                           .add_launch = add_products};
}

static ferry_status round_to(ferry_queue *queue, void *out, ferry_detail_type out_type,
                             exact_request request) {
    size_t bytes = ferry_type_size(out_type);
    request.out = (ferry_detail_array){"out", out, bytes, bytes};
    ferry_status status =
        ferry_check_accumulator(request.call, FERRY_SUM, out_type, FOR_ELEMENT(ferry_detail_type_));
    return status == FERRY_OK ? ferry_enqueue_exact(queue, &request) : ferry_refuse_call(queue);
}

static ferry_status add_to(ferry_queue *queue, ferry_exact *sum, exact_request request) {
    request.out = (ferry_detail_array)FERRY_DETAIL_ARRAY(sum);
    return ferry_enqueue_exact(queue, &request);
}

ferry_status FOR_ELEMENT(ferry_detail_sum_exact_)(ferry_queue *queue, void *out,
                                                  ferry_detail_type out_type, const ELEMENT *in,
                                                  size_t n, ferry_exact_options options) {
    return round_to(queue, out, out_type, sum_of("ferry_sum_exact", in, n, options));
}

ferry_status FOR_ELEMENT(ferry_detail_dot_exact_)(ferry_queue *queue, void *out,
                                                  ferry_detail_type out_type, const ELEMENT *x,
                                                  const ELEMENT *y, size_t n,
                                                  ferry_exact_options options) {
    return round_to(queue, out, out_type, dot_of("ferry_dot_exact", x, y, n, options));
}

ferry_status WITH_OPTIONS(ferry_exact_accumulate_)(ferry_queue *queue, ferry_exact *sum,
                                                   const ELEMENT *in, size_t n,
                                                   ferry_exact_options options) {
    return add_to(queue, sum, sum_of("ferry_exact_accumulate", in, n, options));
}

ferry_status WITH_OPTIONS(ferry_exact_accumulate_dot_)(ferry_queue *queue, ferry_exact *sum,
                                                       const ELEMENT *x, const ELEMENT *y, size_t n,
                                                       ferry_exact_options options) {
    return add_to(queue, sum, dot_of("ferry_exact_accumulate_dot", x, y, n, options));
}

ferry_status WITH_OPTIONS(ferry_sum_exact_)(ferry_queue *queue, ELEMENT *out, const ELEMENT *in,
                                            size_t n, ferry_exact_options options) {
    return ferry_sum_exact_ex(queue, out, in, n, options);
}

ferry_status WITH_OPTIONS(ferry_dot_exact_)(ferry_queue *queue, ELEMENT *out, const ELEMENT *x,
                                            const ELEMENT *y, size_t n,
                                            ferry_exact_options options) {
    return ferry_dot_exact_ex(queue, out, x, y, n, options);
}

ferry_status FOR_ELEMENT(ferry_sum_exact_)(ferry_queue *queue, ELEMENT *out, const ELEMENT *in,
                                           size_t n) {
    return ferry_sum_exact(queue, out, in, n);
}

ferry_status FOR_ELEMENT(ferry_dot_exact_)(ferry_queue *queue, ELEMENT *out, const ELEMENT *x,
                                           const ELEMENT *y, size_t n) {
    return ferry_dot_exact(queue, out, x, y, n);
}

ferry_status FOR_ELEMENT(ferry_exact_accumulate_)(ferry_queue *queue, ferry_exact *sum,
                                                  const ELEMENT *in, size_t n) {
    return ferry_exact_accumulate_ex(queue, sum, in, n, ferry_detail_exact_defaults());
}

ferry_status FOR_ELEMENT(ferry_exact_accumulate_dot_)(ferry_queue *queue, ferry_exact *sum,
                                                      const ELEMENT *x, const ELEMENT *y,
                                                      size_t n) {
    return ferry_exact_accumulate_dot_ex(queue, sum, x, y, n, ferry_detail_exact_defaults());
}
