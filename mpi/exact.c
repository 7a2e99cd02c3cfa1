/* Exact sums and dot products over all ranks. */
#include "combine.h"
#include "common/scalar.h"
#include "queue/queue.h"
#include "staging.h"

#include <string.h>

typedef struct request {
    const char *call;
    ferry_detail_type out_type, in_type;
    bool is_dot;
    const void *x, *y;
    size_t n;
} request;

static ferry_status accumulate(ferry_queue *queue, ferry_exact *sum, const request *terms) {
    *sum = (ferry_exact){0};
    if (terms->in_type == ferry_detail_type_f32) {
        return terms->is_dot
                   ? ferry_exact_accumulate_dot_f32(queue, sum, terms->x, terms->y, terms->n)
                   : ferry_exact_accumulate_f32(queue, sum, terms->x, terms->n);
    }
    return terms->is_dot ? ferry_exact_accumulate_dot_f64(queue, sum, terms->x, terms->y, terms->n)
                         : ferry_exact_accumulate_f64(queue, sum, terms->x, terms->n);
}

static void round_in_place(void *values, ferry_detail_type type) {
    union {
        float f32;
        double f64;
    } result = {0};
    (void)(type == ferry_detail_type_f32 ? ferry_exact_round_f32(&result.f32, values)
                                         : ferry_exact_round_f64(&result.f64, values));
    memcpy(values, &result, ferry_type_size(type));
}

static ferry_status reduce(ferry_queue *queue, MPI_Comm comm, void *out, request terms) {
    FERRY_CALL_ON(queue);
    const char *call = terms.call;
    if (ferry_mpi_check_comm(call, comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_mpi_stage stage = {.call = call, .queue = queue};
    stage.status = ferry_check_accumulator(call, FERRY_SUM, terms.out_type, terms.in_type);
    ferry_mpi_stage_begin(&stage, out, ferry_type_size(terms.out_type), sizeof(ferry_exact));
    if (stage.status == FERRY_OK) {
        stage.status = ferry_mpi_adopt(call, accumulate(queue, stage.values, &terms));
    }
    if (stage.status == FERRY_OK) {
        stage.status = ferry_queue_finish(queue, call);
    }
    stage.status =
        ferry_mpi_combine(call, comm, stage.status, stage.values, ferry_mpi_exact_sums(1));
    if (stage.status == FERRY_OK) {
        round_in_place(stage.values, terms.out_type);
    }
    return ferry_mpi_stage_end(&stage);
}

#define DEFINE_EXACT(suffix, type)                                                                 \
    ferry_status ferry_detail_mpi_sum_exact_##suffix(ferry_queue *queue, MPI_Comm comm, void *out, \
                                                     ferry_detail_type out_type, const type *in,   \
                                                     size_t n) {                                   \
        return reduce(queue, comm, out,                                                            \
                      (request){"ferry_mpi_sum_exact", out_type, ferry_detail_type_##suffix,       \
                                false, in, NULL, n});                                              \
    }                                                                                              \
    ferry_status ferry_detail_mpi_dot_exact_##suffix(ferry_queue *queue, MPI_Comm comm, void *out, \
                                                     ferry_detail_type out_type, const type *x,    \
                                                     const type *y, size_t n) {                    \
        return reduce(queue, comm, out,                                                            \
                      (request){"ferry_mpi_dot_exact", out_type, ferry_detail_type_##suffix, true, \
                                x, y, n});                                                         \
    }                                                                                              \
    ferry_status ferry_mpi_sum_exact_##suffix(ferry_queue *queue, MPI_Comm comm, type *out,        \
                                              const type *in, size_t n) {                          \
        return ferry_mpi_sum_exact(queue, comm, out, in, n);                                       \
    }                                                                                              \
    ferry_status ferry_mpi_dot_exact_##suffix(ferry_queue *queue, MPI_Comm comm, type *out,        \
                                              const type *x, const type *y, size_t n) {            \
        return ferry_mpi_dot_exact(queue, comm, out, x, y, n);                                     \
    }

DEFINE_EXACT(f32, float)
DEFINE_EXACT(f64, double)
