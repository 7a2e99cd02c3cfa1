/* ferry_axpy(), ferry_axpby() and ferry_scale(), which are all `y = a * x + b * y`. */
#include "linear/number.h"

#include <ferry/vector.h>

typedef struct update {
    number *y;
    const number *x;
    size_t n;
    ferry_factor a, b;
    bool reads_y;
} update;

enum {
    threads = FERRY_DETAIL_TRANSFORM_THREADS,
    loads = FERRY_DETAIL_TRANSFORM_ARRAY_LOADS,
    pack = FERRY_DETAIL_PER_PACK(sizeof(number)),
    stride = threads * pack,
    tile = stride * loads
};

FERRY_DETAIL_INLINE number updated(multiplier a, number x, multiplier b, number y) {
    return is_zero(b) ? scaled(a, x) : combination(a, x, b, y);
}

/* The vectors' loads do not wait for those of the coefficients. */
FERRY_DETAIL_INLINE void update_packs(update job, size_t first) {
    number x[loads][pack], y[loads][pack] = {0};
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < loads; load++) {
        ferry_detail_move_pack(x[load], job.x + first + load * stride, sizeof *x, false);
        if (job.reads_y) {
            ferry_detail_move_pack(y[load], job.y + first + load * stride, sizeof *y, false);
        }
    }
    multiplier a = value_of(job.a), b = value_of(job.b);
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < loads; load++) {
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < pack; k++) {
            y[load][k] = updated(a, x[load][k], b, y[load][k]);
        }
        ferry_detail_move_pack(job.y + first + load * stride, y[load], sizeof *y, true);
    }
}

FERRY_DETAIL_INLINE void update_singles(update job, size_t first) {
    enum { share = loads * pack };
    number x[share], y[share] = {0};
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < share; k++) {
        size_t at = first + k * threads < job.n ? first + k * threads : first;
        x[k] = job.x[at];
        if (job.reads_y) {
            y[k] = job.y[at];
        }
    }
    multiplier a = value_of(job.a), b = value_of(job.b);
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < share; k++) {
        if (first + k * threads < job.n) {
            job.y[first + k * threads] = updated(a, x[k], b, y[k]);
        }
    }
}

FERRY_DETAIL_INLINE void update_on_groups(ferry_item it, update job) {
    size_t begin = ferry_group_id(it, 0) * tile;
    if (begin + tile <= job.n && ((uintptr_t)job.x | (uintptr_t)job.y) % 16 == 0) {
        update_packs(job, begin + (size_t)ferry_local_rank(it) * pack);
    } else if (begin + ferry_local_rank(it) < job.n) {
        update_singles(job, begin + ferry_local_rank(it));
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, update_on_groups, update);

FERRY_DETAIL_INLINE void update_on_cores(size_t begin, size_t end, update job) {
    const multiplier a = value_of(job.a), b = value_of(job.b);
    if (!is_zero(b)) {
        for (size_t i = begin; i < end; i++) {
            job.y[i] = combination(a, job.x[i], b, job.y[i]);
        }
    } else if (job.x == job.y) { /* the vectoriser's test for overlap would refuse this case */
        for (size_t i = begin; i < end; i++) {
            job.y[i] = scaled(a, job.y[i]);
        }
    } else {
        for (size_t i = begin; i < end; i++) {
            job.y[i] = scaled(a, job.x[i]);
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(update_on_cores, update);

static ferry_status enqueue(const char *call, ferry_queue *queue, ferry_detail_array y,
                            ferry_coefficient a, ferry_detail_array x, ferry_coefficient b,
                            size_t n) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    ferry_detail_builder_check_output(&builder, y, n);
    ferry_detail_builder_check(&builder, x, n);
    ferry_detail_builder_check_apart(&builder, y, n, x, n, ferry_detail_share_in_place);
    update job = {.y = (number *)y.pointer, .x = x.pointer, .n = n};
    job.a = ferry_take_coefficient(&builder, "a", a, own_type, y, n);
    job.b = ferry_take_coefficient(&builder, "b", b, own_type, y, n);
    job.reads_y = !ferry_is_always_zero(job.b);
    if (builder.on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(&builder, update_on_groups, job, ferry_detail_divide_up(n, tile),
                                  0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(&builder, update_on_cores, job, n,
                                  n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
    return ferry_detail_builder_submit(&builder);
}

ferry_status NAMED(ferry_detail_axpby_)(const char *call, ferry_queue *queue, void *y,
                                        ferry_coefficient a, const void *x, ferry_coefficient b,
                                        size_t n) {
    return enqueue(call, queue, ferry_number_array("y", y, own_type), a,
                   ferry_number_array("x", x, own_type), b, n);
}

ferry_status NAMED(ferry_detail_scale_)(ferry_queue *queue, void *x, ferry_coefficient a,
                                        size_t n) {
    const ferry_detail_array array = ferry_number_array("x", x, own_type);
    return enqueue("ferry_scale", queue, array, a, array, FERRY_COEFFICIENT(0), n);
}

ferry_status NAMED(ferry_axpy_)(ferry_queue *queue, public_number *y, ferry_coefficient a,
                                const public_number *x, size_t n) {
    return ferry_axpy(queue, y, a, x, n);
}

ferry_status NAMED(ferry_axpby_)(ferry_queue *queue, public_number *y, ferry_coefficient a,
                                 const public_number *x, ferry_coefficient b, size_t n) {
    return ferry_axpby(queue, y, a, x, b, n);
}

ferry_status NAMED(ferry_scale_)(ferry_queue *queue, public_number *x, ferry_coefficient a,
                                 size_t n) {
    return ferry_scale(queue, x, a, n);
}
