/* All-reduces and scans of arrays in any memory: of built-in types, and of exact accumulators. */
#include "combine.h"
#include "common/scalar.h"
#include "queue/queue.h"
#include "staging.h"

static void fetch(ferry_mpi_stage *stage, void *out, const void *in, size_t n, size_t elem_size) {
    if (stage->status == FERRY_OK && n > INT_MAX / elem_size) {
        stage->status = ferry_fail(FERRY_ERR_LIMIT, stage->call,
                                   "n is %zu; use at most %zu, or check for a negative size", n,
                                   INT_MAX / elem_size);
    }
    ferry_mpi_stage_begin(stage, out, n * elem_size, n * elem_size);
    ferry_mpi_stage_fetch(stage, in);
}

static ferry_status reduce(const char *call, ferry_queue *queue, MPI_Comm comm, void *out,
                           const void *in, ferry_mpi_reduction reduction) {
    FERRY_CALL_ON(queue);
    if (ferry_mpi_check_comm(call, comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_mpi_stage stage = {.call = call, .queue = queue};
    stage.status =
        reduction.type == ferry_detail_type_none
            ? ferry_fail(FERRY_ERR_ARGUMENT, call,
                         "out points to bool; use an integer type, such as uint8_t")
            : ferry_check_accumulator(call, reduction.op, reduction.type, reduction.type);
    fetch(&stage, out, in, reduction.n, ferry_type_size(reduction.type));
    stage.status = ferry_mpi_combine(call, comm, stage.status, stage.values, reduction);
    return ferry_mpi_stage_end(&stage);
}

ferry_status ferry_detail_mpi_allreduce(ferry_queue *queue, MPI_Comm comm, void *out,
                                        ferry_detail_type type, const void *in, size_t n,
                                        ferry_op op) {
    return reduce("ferry_mpi_allreduce", queue, comm, out, in,
                  (ferry_mpi_reduction){n, type, op, .is_scan = false});
}

ferry_status ferry_detail_mpi_scan_exclusive(ferry_queue *queue, MPI_Comm comm, void *out,
                                             ferry_detail_type type, const void *in, size_t n,
                                             ferry_op op) {
    return reduce("ferry_mpi_scan_exclusive", queue, comm, out, in,
                  (ferry_mpi_reduction){n, type, op, .is_scan = true});
}

#define DEFINE_ALLREDUCE(suffix, type)                                                             \
    ferry_status ferry_mpi_allreduce_##suffix(ferry_queue *queue, MPI_Comm comm, type *out,        \
                                              const type *in, size_t n, ferry_op op) {             \
        return reduce(__func__, queue, comm, out, in,                                              \
                      (ferry_mpi_reduction){n, ferry_detail_type_##suffix, op, .is_scan = false}); \
    }                                                                                              \
    ferry_status ferry_mpi_scan_exclusive_##suffix(ferry_queue *queue, MPI_Comm comm, type *out,   \
                                                   const type *in, size_t n, ferry_op op) {        \
        return reduce(__func__, queue, comm, out, in,                                              \
                      (ferry_mpi_reduction){n, ferry_detail_type_##suffix, op, .is_scan = true});  \
    }

FERRY_DETAIL_EACH_TYPE(DEFINE_ALLREDUCE)

static void normalise(const ferry_mpi_stage *stage, size_t n) {
    static const ferry_exact empty;
    for (size_t i = 0; stage->status == FERRY_OK && i < n; i++) {
        (void)ferry_exact_merge((ferry_exact *)stage->values + i, &empty);
    }
}

ferry_status ferry_mpi_allreduce_exact(ferry_queue *queue, MPI_Comm comm, ferry_exact *out,
                                       const ferry_exact *in, size_t n) {
    FERRY_CALL_ON(queue);
    if (ferry_mpi_check_comm(__func__, comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_mpi_stage stage = {.call = __func__, .queue = queue};
    fetch(&stage, out, in, n, sizeof *out);
    normalise(&stage, n);
    stage.status =
        ferry_mpi_combine(__func__, comm, stage.status, stage.values, ferry_mpi_exact_sums(n));
    normalise(&stage, n);
    return ferry_mpi_stage_end(&stage);
}
